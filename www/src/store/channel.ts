/** A channel to the site's other tabs. A browser that forbids storage may forbid this too, and its tabs share nothing. */
export function openChannel(name: string): BroadcastChannel | undefined {
  try {
    return new BroadcastChannel(name);
  } catch {
    return undefined;
  }
}
