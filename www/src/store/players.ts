// The user's runs, networks and named weights. Each is one file in browser storage, under a key of its own, so that
// tabs do not overwrite each other.

import { LANGUAGE_EVENT, useLanguageOf } from "../engine/language";
import { engine } from "../engine/local";
import { modelSources } from "../engine/own-models";
import { causeOf } from "../engine/protocol";
import type { OpenedFile } from "../engine/types";
import { type Sayable, words } from "../engine/words";
import { WRITE_EVENT, type Write } from "../ui/storage";
import { newId } from "./collection";
import { type LargeStorage, NETWORK_PREFIX } from "./large-storage";
import { withDistinctNames } from "./names";

const WEIGHTS_PREFIX = "stacklab.file.";

function keyOf(id: string, file: Pick<OpenedFile, "spec"> | undefined): string {
  return (file?.spec ? NETWORK_PREFIX : WEIGHTS_PREFIX) + id;
}

/** A file that the user keeps. */
export interface SavedFile extends Omit<OpenedFile, "name"> {
  /** Its name in the site's language, with a number if another player has that name. */
  name: string;
  /** The name that its file gives. */
  title: Sayable;
  id: string;
  /** False if storage refused the file, which then lasts only until the page is closed. */
  isStored: boolean;
}

/** Fires `change`. */
export class SavedPlayers extends EventTarget {
  #files = new Map<string, Omit<SavedFile, "name">>();
  /** Newest first. No two have the same name. */
  entries: SavedFile[] = [];
  /** What this tab last saw or put in storage under each id. */
  #seen = new Map<string, string>();
  /** Why each stored file that could not be opened was refused. The files are left alone. */
  readonly refused = new Map<string, Sayable>();

  /** Reads storage, and from then on follows what other tabs do to it. */
  constructor(private storage: LargeStorage) {
    super();
    addEventListener("storage", () => this.#read());
    addEventListener(WRITE_EVENT, (event) => this.#noteWrite((event as CustomEvent<Write>).detail));
    document.addEventListener(LANGUAGE_EVENT, () => {
      useLanguageOf(document.documentElement);
      this.#announce();
    });
    modelSources.add((name) => storage.ready.then(() => this.model(name)));
    this.#read();
  }

  /** The network that a spec names, as the workers and the snippets take it. */
  model(name: string): string | undefined {
    return this.entries.find(({ models }) => Object.hasOwn(models, name))?.models[name];
  }

  get(id: string | undefined): SavedFile | undefined {
    return this.entries.find((entry) => entry.id === id);
  }

  /** Keeps a file, as the next version of `previous` unless another tab has changed that one meanwhile. */
  put(opened: OpenedFile | SavedFile, previous?: SavedFile): SavedFile {
    const inStorage = previous && this.storage.read(keyOf(previous.id, previous)).get("");
    const isOurs = previous && (inStorage === undefined || inStorage === previous.text || !previous.isStored);
    const id = isOurs ? previous.id : newId();
    const title = "title" in opened ? opened.title : opened.name;
    const entry = { ...opened, title, id, isStored: this.storage.write(keyOf(id, opened), opened.text) };
    if (entry.isStored || opened.spec) this.#seen.set(id, opened.text);
    this.#files.set(id, entry);
    this.#announce();
    return this.get(id) as SavedFile;
  }

  remove(id: string): void {
    this.storage.write(keyOf(id, this.get(id)), undefined);
    this.#forget(id);
    this.#announce();
  }

  #announce(): void {
    const named = [...this.#files.values()].map((file) => ({ ...file, name: words(file.title) }));
    this.entries = withDistinctNames(named.sort((a, b) => (a.id < b.id ? 1 : -1)));
    this.dispatchEvent(new Event("change"));
  }

  /** The database reports only later whether it has taken a network. */
  #noteWrite({ key, value, isStored }: Write): void {
    const entry = this.#files.get(key.slice(NETWORK_PREFIX.length));
    if (!entry || entry.text !== value || entry.isStored === isStored) return;
    this.#files.set(entry.id, { ...entry, isStored });
    this.#announce();
  }

  #forget(id: string): void {
    for (const map of [this.#files, this.#seen, this.refused]) map.delete(id);
  }

  #read(): void {
    const files = new Map([...this.storage.read(WEIGHTS_PREFIX), ...this.storage.read(NETWORK_PREFIX)]);
    for (const id of this.#seen.keys()) if (!files.has(id) && this.get(id)?.isStored !== false) this.#forget(id);
    for (const [id, text] of files) {
      if (this.#seen.get(id) === text) continue;
      this.#seen.set(id, text);
      try {
        const opened = engine.openFile(text);
        this.#files.set(id, { ...opened, title: opened.name, text, id, isStored: true });
      } catch (error) {
        this.refused.set(id, causeOf(error));
      }
    }
    this.#announce();
  }
}
