// Browser storage, which may be full or forbidden.

/** The stored entries whose keys have this prefix, by the rest of their keys. */
export function stored(prefix: string): Map<string, string> {
  try {
    const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
    return new Map(entries.map(([key, value]) => [key.slice(prefix.length), value]));
  } catch {
    return new Map();
  }
}

/** Stores a value, or removes it if it is undefined. Returns whether that worked. */
export function store(key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
    return true;
  } catch {
    return false;
  }
}
