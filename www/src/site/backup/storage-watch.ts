// Follows what is saved, by the site or by a tag in it.

import { type Storage, WRITE_EVENT, type Write } from "../../ui/storage";
import { isWork } from "./file";

export class StorageWatch {
  /** What storage refused. A backup is the one way left to keep it. */
  #unstored = new Map<string, string>();
  #hasAskedToPersist = false;

  constructor(private storage: Storage) {
    addEventListener(WRITE_EVENT, (event) => this.#note((event as CustomEvent<Write>).detail));
  }

  /** Every text that was saved, whether or not storage took it. */
  get entries(): Map<string, string> {
    return new Map([...this.storage.read(""), ...this.#unstored]);
  }

  #note({ key, value, isStored }: Write): void {
    if (isStored || value === undefined) this.#unstored.delete(key);
    else this.#unstored.set(key, value);
    if (value === undefined || !isWork(key) || this.#hasAskedToPersist) return;
    this.#hasAskedToPersist = true;
    // Firefox asks the user for permission, so this waits until there is work to lose. Plain http lacks this call.
    navigator.storage?.persist?.().catch(() => {});
  }
}
