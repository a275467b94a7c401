// The agents that the user has written or imported, and the code that they have let run.

import { engine } from "../engine/local";
import { CrashLog } from "./crashes";
import type { OwnScript, Scripts, Storage } from "./site";

const PREFIX = "stacklab.code.";
const TRUST_KEY = "stacklab.trusted";
const FORMAT_VERSION = 1;
/** A link may hold an earlier version of the user's own code, or a stranger's that they have agreed to. */
const KEPT_TRUST = 30;

function withSpec(script: Omit<OwnScript, "spec">): OwnScript {
  try {
    return { ...script, spec: engine.packCode(script.name, script.source) };
  } catch {
    // It is too long to play, but no less the user's work.
    return { ...script, spec: undefined };
  }
}

export class SavedScripts extends EventTarget implements Scripts {
  #entries = new Map<string, OwnScript>();
  #trusted = new Set<string>();
  #crashes: CrashLog;

  /** Reads storage, and from then on follows what other tabs do to it. */
  constructor(private storage: Storage) {
    super();
    this.#crashes = new CrashLog(storage);
    addEventListener("storage", ({ key }) => (key === null || key.startsWith(PREFIX)) && this.#read());
    this.#read();
  }

  get entries(): OwnScript[] {
    return [...this.#entries.values()].sort((a, b) => (a.id < b.id ? 1 : -1));
  }

  put({ id, name, source, isForeign }: Pick<OwnScript, "id" | "name" | "source" | "isForeign">): OwnScript {
    const isStored = this.storage.write(
      PREFIX + id,
      JSON.stringify({ version: FORMAT_VERSION, name, source, isForeign }),
    );
    const entry = withSpec({ id, name, source, isForeign, isStored });
    this.#entries.set(id, entry);
    this.dispatchEvent(new Event("change"));
    return entry;
  }

  remove(id: string): void {
    this.storage.write(PREFIX + id, undefined);
    this.#entries.delete(id);
    this.dispatchEvent(new Event("change"));
  }

  isTrusted(source: string): boolean {
    const isOwn = this.entries.some((entry) => entry.source === source && !entry.isForeign);
    return isOwn || this.#trusted.has(source) || this.#storedTrust().includes(source);
  }

  hasCrashed(source: string): Promise<boolean> {
    return this.#crashes.hasCrashed(source);
  }

  trust(source: string, span?: "now"): void {
    this.#crashes.noteRunning(source);
    if (this.#trusted.has(source)) return;
    this.#trusted.add(source);
    if (span) return;
    const others = this.#storedTrust().filter((other) => other !== source);
    this.storage.write(TRUST_KEY, JSON.stringify([source, ...others].slice(0, KEPT_TRUST)));
  }

  #storedTrust(): string[] {
    try {
      return [...JSON.parse(this.storage.read(TRUST_KEY).get("") ?? "[]")];
    } catch {
      return [];
    }
  }

  /** What cannot be read is left alone. */
  #read(): void {
    for (const { id, isStored } of this.entries) if (isStored) this.#entries.delete(id);
    for (const [id, text] of this.storage.read(PREFIX)) {
      try {
        const { version, name, source, isForeign } = JSON.parse(text);
        if (version !== FORMAT_VERSION || this.#entries.has(id)) continue;
        this.#entries.set(id, withSpec({ id, name: `${name}`, source: `${source}`, isForeign, isStored: true }));
      } catch {
        console.warn(`Stacklab: ${PREFIX}${id} in storage is damaged`);
      }
    }
    this.dispatchEvent(new Event("change"));
  }
}
