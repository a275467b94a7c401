// The agents that the user has written or imported, and the code that they have let run.

import { checked } from "../engine/checked";
import { engine } from "../engine/local";
import type { Script } from "../engine/types";
import type { Storage } from "../ui/storage";
import { StoredCollection } from "./collection";
import { CrashLog } from "./crashes";

const PREFIX = "stacklab.code.";
const TRUST_KEY = "stacklab.trusted";
/** How many versions of code stay trusted. A link may hold an earlier version of the user's own code. */
const KEPT_TRUST = 30;

interface StoredScript extends Script {
  /** The code came in a link or a file, and the user has not agreed to run it yet. */
  isForeign: boolean;
}

/** An agent in JavaScript that the user keeps. */
export interface OwnScript extends StoredScript {
  id: string;
  isStored: boolean;
  /** Undefined if the code is too long to play. Such code is still saved. */
  spec: string | undefined;
}

/** Fires `change`. */
export class SavedScripts extends EventTarget {
  #stored: StoredCollection<StoredScript>;
  /** Packing code into a spec takes time, so each version is packed once. */
  #packed = new WeakMap<StoredScript, OwnScript>();
  #trusted = new Set<string>();
  #crashes: CrashLog;

  constructor(private storage: Storage) {
    super();
    this.#crashes = new CrashLog(storage);
    const isWhole = ({ source }: StoredScript) => typeof source === "string";
    this.#stored = new StoredCollection(storage, PREFIX, isWhole, () => this.dispatchEvent(new Event("change")));
  }

  /** Newest first. */
  get entries(): OwnScript[] {
    return this.#stored.newestFirst.map(([id, script]) => this.#withSpec(id, script));
  }

  get(id: string | undefined): OwnScript | undefined {
    return this.entries.find((entry) => entry.id === id);
  }

  put({ id, name, source, isForeign }: StoredScript & { id: string }): OwnScript {
    const script = { name, source, isForeign };
    this.#stored.put(id, script);
    return this.#withSpec(id, script);
  }

  remove(id: string): void {
    this.#stored.remove(id);
  }

  /** Whether the code may run without asking the user. */
  isTrusted(source: string): boolean {
    const isOwn = this.entries.some((entry) => entry.source === source && !entry.isForeign);
    return isOwn || this.#trusted.has(source) || this.#storedTrust().includes(source);
  }

  /** Whether a tab crashed while this code was running, and the user has not agreed to run it since. */
  hasCrashed(source: string): Promise<boolean> {
    return this.#crashes.hasCrashed(source);
  }

  /** Notes that the user lets the code run. With "now", that lasts only until the page is closed. */
  trust(source: string, span?: "now"): void {
    this.#crashes.noteRunning(source);
    if (this.#trusted.has(source)) return;
    this.#trusted.add(source);
    if (span) return;
    const others = this.#storedTrust().filter((other) => other !== source);
    this.storage.write(TRUST_KEY, JSON.stringify([source, ...others].slice(0, KEPT_TRUST)));
  }

  #storedTrust(): string[] {
    return checked(() => [...JSON.parse(this.storage.read(TRUST_KEY).get("") ?? "[]")]).value ?? [];
  }

  #withSpec(id: string, script: StoredScript): OwnScript {
    const known = this.#packed.get(script);
    if (known) return known;
    const name = `${script.name}`;
    const spec = checked(() => engine.packCode(name, script.source)).value;
    const own = { ...script, id, name, spec, isStored: !this.#stored.unstored.has(id) };
    this.#packed.set(script, own);
    return own;
  }
}
