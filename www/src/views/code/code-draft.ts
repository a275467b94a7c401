// The agent that is being written: its text, which is saved at every key, and the last version of it that ran.

import type { Declarations, SandboxFunctions } from "../../code/protocol";
import type { CodeReport } from "../../code/sandboxes";
import { codePart } from "../../engine/code";
import { engine } from "../../engine/local";
import type { Remote } from "../../engine/pool";
import { causeOf } from "../../engine/protocol";
import { retrying } from "../../engine/retry";
import type { Script } from "../../engine/types";
import { type Sayable, words } from "../../engine/words";
import { newId } from "../../store/collection";
import type { OwnScript, SavedScripts } from "../../store/scripts";
import { CodeEditor } from "./editor";
import type { Example } from "./examples";
import { declaredIn, type Weights, type WeightTexts, weightEdits } from "./weights";

type Part = typeof import("../../code/part");

/** The code is run when the user has not typed for this long. */
const TYPING_REST_MS = 600;
const KEPT_LOG_LINES = 201;

/** A version of the code that has loaded. `weights` has only those that a slider can rewrite in the text. */
export interface Runnable extends Declarations {
  source: string;
  spec: string;
}

export class CodeDraft {
  readonly editor = new CodeEditor((source) => this.#save({ source }));
  script: OwnScript | undefined;
  runnable: Runnable | undefined;
  /** What is wrong with the text as it stands. */
  problem: Sayable | undefined;
  log: Sayable[] = [];
  /** A tab crashed while this agent was running. Until the user lets it run, edits do not run either. */
  hasCrashed = false;
  /** Weights that were written into the text, until the version that has them has loaded. */
  #written: { from: Runnable | undefined; weights: Weights } | undefined;
  #part = codePart<Part>();
  #rest: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private scripts: SavedScripts,
    private onChange: () => void,
  ) {
    scripts.addEventListener("change", () => this.#followStorage());
    // If the part is missing, trying the code says so.
    this.#part.then(
      ({ reports }) => {
        for (const type of ["log", "fault"]) reports.addEventListener(type, (event) => this.#hear(event as CodeReport));
      },
      () => {},
    );
  }

  /** The version that plays, if it is the one in the editor. */
  get loaded(): Runnable | undefined {
    return this.runnable?.source === this.script?.source ? this.runnable : undefined;
  }

  /** The loaded version, unless it has failed since. */
  get current(): Runnable | undefined {
    return this.problem ? undefined : this.loaded;
  }

  /** The weights in the text that the version which plays does not have yet. */
  get pendingWeights(): Weights {
    const { runnable } = this;
    return runnable && this.#written?.from === runnable ? declaredIn(runnable, this.#written.weights) : {};
  }

  get weights(): Weights {
    return { ...this.runnable?.weights, ...this.pendingWeights };
  }

  open(script: OwnScript): void {
    this.script = script;
    this.runnable = undefined;
    this.hasCrashed = false;
    this.editor.open(script.source);
    this.#try();
  }

  /** Opens code as a new agent, unless the user has it already. Code that is not foreign is saved when first edited. */
  adopt({ name, source }: Script, isForeign: boolean): void {
    const script = { id: newId(), name, source, isForeign: isForeign && !this.scripts.isTrusted(source) };
    const same = this.scripts.entries.find((entry) => entry.source === source && (!isForeign || entry.name === name));
    this.open(same ?? (isForeign ? this.scripts.put(script) : { ...script, isStored: true, spec: undefined }));
  }

  openExample({ title, source }: Example): void {
    this.adopt({ name: words(title), source }, false);
  }

  rename(name: string): void {
    engine.packCode(name, "");
    this.#save({ name: name.trim() });
  }

  /** Saves an agent that has not been changed yet, and so is not in the list. */
  keep(): void {
    const { script } = this;
    if (script && !this.scripts.get(script.id)) this.script = this.scripts.put(script);
  }

  /** The user lets code run that came in a link or a file, or that was running at a crash. */
  letRun(): void {
    if (!this.script) return;
    this.hasCrashed = false;
    this.scripts.trust(this.script.source);
    if (this.script.isForeign) this.#save({ isForeign: false });
    this.#try();
  }

  /** Writes weights into the text, as numbers unless `texts` has other spellings. */
  async setWeights(weights: Weights, texts: WeightTexts = weights): Promise<void> {
    const edits = await weightEdits(this.editor.text, texts);
    this.#written = { from: this.runnable, weights: { ...this.pendingWeights, ...weights } };
    this.editor.change(edits);
  }

  #save(changes: Partial<OwnScript>): void {
    if (!this.script) return;
    // `put` fires `change`. If `script` were still the old one, that would look like another tab's edit.
    this.script = { ...this.script, ...changes };
    this.script = this.scripts.put(this.script);
    clearTimeout(this.#rest);
    this.#rest = setTimeout(() => this.#try(), TYPING_REST_MS);
    this.onChange();
  }

  #followStorage(): void {
    const stored = this.scripts.get(this.script?.id);
    if (stored && (stored.source !== this.script?.source || stored.name !== this.script.name)) this.open(stored);
  }

  async #try(): Promise<void> {
    clearTimeout(this.#rest);
    const { script } = this;
    this.log = [];
    this.#tell(undefined);
    if (!script || script.isForeign || this.hasCrashed) return;
    try {
      const { name, source } = script;
      const hasCrashed = await this.scripts.hasCrashed(source);
      if (script.id === this.script?.id) this.hasCrashed ||= hasCrashed;
      if (hasCrashed) return this.onChange();
      const spec = engine.packCode(name, source);
      const { sandboxFor, Syntax } = await this.#part;
      this.scripts.trust(source);
      const sandbox = (await sandboxFor([spec])) as unknown as Remote<SandboxFunctions>;
      const { weights, hasTune } = await retrying(() => sandbox.call("declarations"));
      const written = new Syntax(source).weights;
      const changeable = Object.fromEntries(Object.entries(weights).filter(([name]) => written.has(name)));
      if (script === this.script) this.runnable = { source, spec, hasTune, weights: changeable };
      this.onChange();
    } catch (error) {
      if (script === this.script) this.#tell(error);
    }
  }

  #hear(report: CodeReport): void {
    const { source, lines, error } = report.detail;
    if (source !== this.script?.source) return;
    report.preventDefault();
    if (error) this.#tell(error);
    if (lines && this.log.length < KEPT_LOG_LINES) this.log = [...this.log, ...lines].slice(0, KEPT_LOG_LINES);
    this.onChange();
  }

  #tell(error: unknown): void {
    this.problem = error === undefined ? undefined : causeOf(error);
    this.editor.mark((error as { line?: number } | undefined)?.line, this.problem);
    this.onChange();
  }
}
