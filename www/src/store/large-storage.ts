// Storage for networks, which are too large for local storage. They are kept in IndexedDB, with a copy in memory, so
// that they are read and written like all other entries.

import { createStore, del, entries, set, type UseStore } from "idb-keyval";
import { announceWrite, type Storage } from "../ui/storage";
import { openChannel } from "./channel";

export const NETWORK_PREFIX = "stacklab.network.";

type Change = [key: string, value: string | undefined];

export class LargeStorage implements Storage {
  /** Settles when the networks have been read, or could not be. */
  readonly ready = this.#load();
  #networks = new Map<string, string>();
  #database: UseStore | undefined;
  /** False while the database refuses writes. */
  #isWorking = true;
  #otherTabs = openChannel("stacklab.networks");

  /** `small` keeps every entry that is not a network. */
  constructor(private small: Storage) {
    this.#otherTabs?.addEventListener("message", ({ data }: MessageEvent<Change>) => this.#follow([data]));
  }

  read(prefix: string): Map<string, string> {
    const networks = [...this.#networks].filter(([key]) => key.startsWith(prefix));
    return new Map([
      ...this.small.read(prefix),
      ...networks.map(([key, text]) => [key.slice(prefix.length), text] as const),
    ]);
  }

  /** The database answers later. If it refuses, a second write event says so. */
  write(key: string, value: string | undefined): boolean {
    if (!key.startsWith(NETWORK_PREFIX)) return this.small.write(key, value);
    this.#keep([key, value]);
    this.#store(key, value);
    announceWrite({ key, value, isStored: this.#isWorking });
    return this.#isWorking;
  }

  get #opened(): UseStore {
    this.#database ??= createStore("stacklab", "networks");
    return this.#database;
  }

  async #load(): Promise<void> {
    // The other fields are set by the time this goes on.
    await null;
    try {
      this.#follow(await entries<string, string>(this.#opened));
    } catch {
      this.#isWorking = false;
    }
  }

  async #store(key: string, value: string | undefined): Promise<void> {
    const wasWorking = this.#isWorking;
    try {
      await (value === undefined ? del(key, this.#opened) : set(key, value, this.#opened));
      this.#isWorking = true;
      this.#otherTabs?.postMessage([key, value]);
    } catch {
      this.#isWorking = false;
    }
    const isNews = !this.#isWorking || !wasWorking;
    if (isNews && this.#networks.get(key) === value) announceWrite({ key, value, isStored: this.#isWorking });
  }

  #keep([key, value]: Change): void {
    if (value === undefined) this.#networks.delete(key);
    else this.#networks.set(key, value);
  }

  /** Takes changes from outside, and reports them as the browser reports those of local storage. */
  #follow(changes: Change[]): void {
    for (const change of changes) this.#keep(change);
    if (changes.length > 0) dispatchEvent(new StorageEvent("storage", { key: NETWORK_PREFIX }));
  }
}
