// The user's runs and named weights. Each is one file in browser storage, under a key of its own, so that
// tabs do not overwrite each other.

import { engine } from "../engine/local";
import { messageOf } from "../engine/protocol";
import type { Opened } from "../engine/types";
import { withDistinctNames } from "./names";
import { newId, type Players, type SavedFile, type Storage } from "./site";

const PREFIX = "stacklab.file.";

export class SavedPlayers extends EventTarget implements Players {
  #entries = new Map<string, SavedFile>();
  #listed: SavedFile[] = [];
  /** What this tab last saw or put in storage under each id. */
  #seen = new Map<string, string>();
  /** Why each stored file that could not be opened was refused. The files are left alone. */
  readonly refused = new Map<string, string>();

  /** Reads storage, and from then on follows what other tabs do to it. */
  constructor(private storage: Storage) {
    super();
    addEventListener("storage", () => this.#read());
    this.#read();
  }

  get entries(): SavedFile[] {
    return this.#listed;
  }

  get(id: string | undefined): SavedFile | undefined {
    return this.#listed.find((entry) => entry.id === id);
  }

  /** Keeps a file, as the next version of `previous` unless another tab has changed that one meanwhile. */
  put(opened: Opened, previous?: SavedFile): SavedFile {
    const inStorage = previous && this.storage.read(PREFIX + previous.id).get("");
    const isOurs = previous && (inStorage === undefined || inStorage === previous.text || !previous.isStored);
    const id = isOurs ? previous.id : newId();
    const entry = { ...opened, id, isStored: this.storage.write(PREFIX + id, opened.text) };
    if (entry.isStored) this.#seen.set(id, opened.text);
    this.#entries.set(id, entry);
    this.#announce();
    return this.get(id) ?? entry;
  }

  remove(id: string): void {
    this.storage.write(PREFIX + id, undefined);
    this.#forget(id);
    this.#announce();
  }

  #announce(): void {
    this.#listed = withDistinctNames([...this.#entries.values()].sort((a, b) => (a.id < b.id ? 1 : -1)));
    this.dispatchEvent(new Event("change"));
  }

  #forget(id: string): void {
    for (const map of [this.#entries, this.#seen, this.refused]) map.delete(id);
  }

  #read(): void {
    const files = this.storage.read(PREFIX);
    for (const id of this.#seen.keys()) if (!files.has(id) && this.get(id)?.isStored !== false) this.#forget(id);
    for (const [id, text] of files) {
      if (this.#seen.get(id) === text) continue;
      this.#seen.set(id, text);
      try {
        const opened = engine.openFile(new TextEncoder().encode(text));
        this.#entries.set(id, { ...opened, text, id, isStored: true });
      } catch (error) {
        this.refused.set(id, messageOf(error));
      }
    }
    this.#announce();
  }
}
