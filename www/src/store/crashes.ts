// Finds out which code was running when a tab crashed. Each tab lists its running code in storage, and removes the
// list when it closes normally. So a list without a live tab means a crash.

import { checked } from "../engine/checked";
import type { Storage } from "../ui/storage";
import { newId } from "./collection";

const PREFIX = "stacklab.running.";
const FORMAT_VERSION = 1;

/** An FNV-1a hash. Whole sources would fill storage, and a collision only costs the user one click. */
function fingerprint(source: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < source.length; at++) hash = Math.imul(hash ^ source.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}

function readList(text: string): number[] {
  const stored = checked(() => JSON.parse(text)).value;
  return stored?.version === FORMAT_VERSION && Array.isArray(stored.fingerprints) ? stored.fingerprints : [];
}

/** Without a secure origin there are no locks, and then another window on screen is taken for a crashed one. */
async function heldLocks(): Promise<(string | undefined)[]> {
  try {
    return ((await navigator.locks.query()).held ?? []).map(({ name }) => name);
  } catch {
    return [];
  }
}

export class CrashLog {
  #key = PREFIX + newId();
  #running = new Set<number>();

  constructor(private storage: Storage) {
    // Phones discard hidden tabs without telling them, and that is no crash.
    document.addEventListener("visibilitychange", () => this.#publish());
    addEventListener("pageshow", () => this.#publish());
    addEventListener("pagehide", () => this.#write(this.#key, []));
  }

  async hasCrashed(source: string): Promise<boolean> {
    const code = fingerprint(source);
    return !this.#running.has(code) && (await this.#crashedLists(code)).length > 0;
  }

  /** This tab is about to run the code, which clears it of earlier crashes. */
  async noteRunning(source: string): Promise<void> {
    const code = fingerprint(source);
    if (this.#running.has(code)) return;
    // The browser frees a lock however its tab ends, so the lock tells other tabs that this one lives.
    if (this.#running.size === 0) navigator.locks?.request(this.#key, () => new Promise(() => {})).catch(() => {});
    this.#running.add(code);
    this.#publish();
    for (const key of await this.#crashedLists(code)) {
      const others = readList(this.storage.read(key).get("") ?? "").filter((other) => other !== code);
      this.#write(key, others);
    }
  }

  /** The keys of the lists that have this code, and whose tabs are gone. */
  async #crashedLists(code: number): Promise<string[]> {
    const keys = () =>
      [...this.storage.read(PREFIX)].flatMap(([id, text]) => (readList(text).includes(code) ? PREFIX + id : []));
    if (keys().every((key) => key === this.#key)) return [];
    const living = [this.#key, ...(await heldLocks())];
    return keys().filter((key) => !living.includes(key));
  }

  #publish(): void {
    this.#write(this.#key, document.hidden ? [] : [...this.#running]);
  }

  #write(key: string, fingerprints: number[]): void {
    const text = JSON.stringify({ version: FORMAT_VERSION, fingerprints });
    this.storage.write(key, fingerprints.length > 0 ? text : undefined);
  }
}
