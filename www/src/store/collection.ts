// Records of one kind in browser storage. Each has a key of its own, so that tabs do not overwrite each other.

import type { Storage } from "../ui/storage";

const FORMAT_VERSION = 1;

/** An id that sorts by age. */
export function newId(): string {
  return `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36)}`;
}

export class StoredCollection<T extends object> {
  #records = new Map<string, T>();
  /** The ids of those that storage would not take, which last only as long as the page. */
  readonly unstored = new Set<string>();

  /** Reads storage, and from then on follows what other tabs do to it. */
  constructor(
    private storage: Storage,
    private prefix: string,
    private isWhole: (record: T) => boolean,
    private onChange: () => void,
  ) {
    addEventListener("storage", ({ key }) => {
      if (key !== null && !key.startsWith(prefix)) return;
      this.#read();
      onChange();
    });
    this.#read();
  }

  get entries(): [id: string, record: T][] {
    return [...this.#records];
  }

  get newestFirst(): [id: string, record: T][] {
    return this.entries.sort(([a], [b]) => (a < b ? 1 : -1));
  }

  get(id: string): T | undefined {
    return this.#records.get(id);
  }

  put(id: string, record: T): void {
    const isStored = this.storage.write(this.prefix + id, JSON.stringify({ version: FORMAT_VERSION, ...record }));
    if (isStored) this.unstored.delete(id);
    else this.unstored.add(id);
    this.#records.set(id, record);
    this.onChange();
  }

  remove(id: string): void {
    this.storage.write(this.prefix + id, undefined);
    this.unstored.delete(id);
    this.#records.delete(id);
    this.onChange();
  }

  /** A damaged record is skipped, and stays in storage. */
  #read(): void {
    this.#records = new Map(this.entries.filter(([id]) => this.unstored.has(id)));
    for (const [id, text] of this.storage.read(this.prefix)) {
      try {
        const { version, ...record } = JSON.parse(text);
        if (version !== FORMAT_VERSION || this.unstored.has(id)) continue;
        if (!this.isWhole(record)) throw new Error("a field is missing");
        this.#records.set(id, record);
      } catch {
        console.warn(`Stacklab: ${this.prefix}${id} in storage is damaged`);
      }
    }
  }
}
