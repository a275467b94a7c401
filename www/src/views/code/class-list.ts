// The files of a class, each with its latest marks, as they are kept in storage.

import type { Settings, TaskResult } from "../../engine/types";
import { refusal, type Sayable, words } from "../../engine/words";
import { newId, StoredCollection } from "../../store/collection";
import type { Storage } from "../../ui/storage";

const MAX_FILES = 500;

/** What came of playing an agent: marks, or an error. */
export interface ClassResult {
  /** The `key` of the games that were played. */
  games: string;
  /** What those games were made from. Earlier versions stored an English `description` instead. */
  given?: [settings: Settings, seeds: string];
  description?: string;
  marks?: Pick<TaskResult, "each" | "mean" | "capped">;
  error?: Sayable;
}

/** A file of the class. It has a `source`, or the `spec` of its weights, or else the `error` that reading it gave. */
export interface ClassFile {
  file: string;
  name: string;
  source?: string;
  spec?: string;
  warnings?: Sayable[];
  error?: Sayable;
  result?: ClassResult;
}

export type ListedFile = [id: string, classFile: ClassFile];

const isWhole = ({ name, source, spec, error }: ClassFile) =>
  typeof name === "string" && typeof (source ?? spec ?? (typeof error === "object" ? error.code : error)) === "string";

export class ClassList extends StoredCollection<ClassFile> {
  constructor(storage: Storage, onChange: () => void) {
    super(storage, "stacklab.class.", isWhole, onChange);
  }

  get byName(): ListedFile[] {
    const { compare } = new Intl.Collator("en", { numeric: true });
    return this.entries.sort(([, a], [, b]) => compare(a.name, b.name));
  }

  checkRoomFor(files: number): void {
    const total = this.entries.length + files;
    if (total > MAX_FILES)
      throw refusal("A class may have at most {limit} files. With these files it would have {total}.", {
        limit: MAX_FILES,
        total,
      });
  }

  /**
   * Returns false if the class has this very file. Two pupils may use the same file name, so a file replaces another
   * of the same name only if that one could not be read.
   */
  add(classFile: ClassFile): boolean {
    const { file, source, spec, error } = classFile;
    const namesakes = this.entries.filter(([, other]) => other.file === file);
    const isSame = ([, other]: ListedFile) =>
      other.source === source && other.spec === spec && words(other.error) === words(error);
    if (namesakes.some(isSame)) return false;
    for (const [id, other] of namesakes) if (other.error) this.remove(id);
    const taken = new Set(this.entries.map(([, { name }]) => name));
    let { name } = classFile;
    for (let copy = 2; taken.has(name); copy++) name = `${classFile.name} (${copy})`;
    this.put(newId(), { ...classFile, name });
    return true;
  }
}
