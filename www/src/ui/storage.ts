// Browser storage, which may be full or forbidden.

export interface Storage {
  /** The entries whose keys have this prefix, by the rest of their keys. */
  read(prefix: string): Map<string, string>;
  /** Stores a value, or removes it if it is undefined. Returns whether that worked. */
  write(key: string, value: string | undefined): boolean;
}

/** Each write fires this event on the window, so that the site also knows of writes by its tags. */
export const WRITE_EVENT = "stacklab-write";

export interface Write {
  key: string;
  value: string | undefined;
  isStored: boolean;
}

export function announceWrite(detail: Write): void {
  dispatchEvent(new CustomEvent<Write>(WRITE_EVENT, { detail }));
}

export const storage: Storage = {
  read(prefix) {
    try {
      const entries = Object.entries(localStorage).filter(([key]) => key.startsWith(prefix));
      return new Map(entries.map(([key, value]) => [key.slice(prefix.length), value]));
    } catch {
      return new Map();
    }
  },

  write(key, value) {
    let isStored = true;
    try {
      if (value === undefined) localStorage.removeItem(key);
      else localStorage.setItem(key, value);
    } catch {
      isStored = false;
    }
    announceWrite({ key, value, isStored });
    return isStored;
  },
};
