// The figures whose snippets an author has taken. One script must serve them all, also in a later visit, since a
// new download replaces the file that older posts load.

import type { Storage } from "../../ui/storage";

const PREFIX = "stacklab.figure.";

export class ChosenFigures {
  /** Kept here too, since storage may be full or forbidden. */
  #unstored = new Map<string, string>();

  constructor(private storage: Storage) {}

  /** The parts that were needed, by the kind of figure. */
  get all(): Map<string, string[]> {
    const texts = new Map([...this.storage.read(PREFIX), ...this.#unstored]);
    return new Map([...texts].map(([kind, text]) => [kind, text.split(" ").filter(Boolean)]));
  }

  /** The parts of them all, and those of one more figure. */
  partsWith(parts: string[]): string[] {
    return [...new Set([...parts, ...[...this.all.values()].flat()])].sort();
  }

  add(kind: string, parts: string[]): void {
    const text = [...new Set([...(this.all.get(kind) ?? []), ...parts])].sort().join(" ");
    if (this.storage.write(PREFIX + kind, text)) this.#unstored.delete(kind);
    else this.#unstored.set(kind, text);
  }

  remove(kind: string): void {
    this.#unstored.delete(kind);
    this.storage.write(PREFIX + kind, undefined);
  }
}
