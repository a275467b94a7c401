// Each agent's latest tuning run: starting, pausing and storing it, and writing its weights if they win their test.

import { cores, Pool } from "../../engine/pool";
import { causeOf } from "../../engine/protocol";
import type { Settings } from "../../engine/types";
import type { Sayable } from "../../engine/words";
import { StoredCollection } from "../../store/collection";
import type { Storage } from "../../ui/storage";
import type { CodeDraft, Runnable } from "./code-draft";
import { playSteps, type TuningResult, type TuningRun, testChampion } from "./tuning";
import { declaredIn, type Weights } from "./weights";

/** A run is stored, and its champion is shown, at most this often. */
const PUBLISH_EVERY_MS = 1000;

/** The run that is being played, which is always the open agent's. */
interface Work {
  id: string;
  run: TuningRun;
  pool: Pool;
  publishedAt: number;
  shown: Weights;
  /** Set while its test waits for the text in the editor to load. */
  onLoaded?: (code: Runnable) => void;
}

function isWhole({ spec, start, method, course, steps, champion, result }: TuningRun): boolean {
  const parts = result ? [result.test, result.old.texts, result.old.weights, result.new.weights] : [];
  return [spec, start, method, course, champion, ...parts].every(Boolean) && steps.every(({ fitness }) => fitness);
}

export class Tuner {
  #runs: StoredCollection<TuningRun>;
  #work: Work | undefined;
  #failure: { id: string; message: Sayable } | undefined;

  constructor(
    storage: Storage,
    private draft: CodeDraft,
    private onChange: () => void,
  ) {
    this.#runs = new StoredCollection(storage, "stacklab.tuning.", isWhole, onChange);
    addEventListener("pagehide", () => this.#work && this.#publish(this.#work));
  }

  /** The open agent's run. It is paused if it has no result and is not being played. */
  get run(): TuningRun | undefined {
    return this.#work?.run ?? this.#runs.get(this.#id);
  }

  get isWorking(): boolean {
    return this.#work !== undefined;
  }

  get isStored(): boolean {
    return !this.#runs.unstored.has(this.#id);
  }

  get failure(): Sayable | undefined {
    return this.#failure?.id === this.#id ? this.#failure.message : undefined;
  }

  /** While a run is being played, the weights that are shown in place of the code's own. */
  get shownWeights(): Weights {
    const { runnable } = this.draft;
    return this.#work && runnable ? declaredIn(runnable, this.#work.shown) : {};
  }

  get #id(): string {
    return this.draft.script?.id ?? "";
  }

  /** Call this whenever the draft changes. */
  follow(): void {
    const { loaded } = this.draft;
    if (this.#work?.id !== this.#id) this.pause();
    else if (loaded) this.#work.onLoaded?.(loaded);
  }

  start({ spec, weights }: Runnable, method: string, course: Settings): void {
    // A reload finds a run by its agent, and an example is not stored until it is changed.
    this.draft.keep();
    this.#play({ spec, start: weights, method, course, steps: [], champion: weights, hasEnded: false });
  }

  resume(): void {
    if (this.run) this.#play(structuredClone(this.run));
  }

  /** Ends the steps, and goes on to the test. */
  finish(): void {
    if (this.run?.steps.length) this.#play({ ...structuredClone(this.run), hasEnded: true });
    else this.forget(this.#id);
  }

  pause(): void {
    const work = this.#work;
    if (!work) return;
    this.#work = undefined;
    work.pool.close();
    this.#publish(work);
  }

  forget(id: string): void {
    if (this.#work?.id === id) this.pause();
    this.#runs.remove(id);
  }

  /** Whether the code has the weights that a run found. */
  isInUse({ new: { weights } }: TuningResult): boolean {
    const inCode = this.draft.weights;
    return Object.entries(weights).every(([name, value]) => inCode[name] === value);
  }

  use(result: TuningResult): Promise<void> {
    return this.draft.setWeights(result.new.weights);
  }

  undo({ old }: TuningResult): Promise<void> {
    return this.draft.setWeights(old.weights, old.texts);
  }

  async #play(run: TuningRun): Promise<void> {
    this.pause();
    const work: Work = { id: this.#id, run, pool: new Pool(cores), publishedAt: 0, shown: run.champion };
    this.#work = work;
    this.#failure = undefined;
    this.#publish(work);
    try {
      if (!run.hasEnded) await playSteps(work.pool, run, () => this.#noteStep(work));
      await this.#test(work);
    } catch (error) {
      // Pausing fails the games that are under way.
      if (work === this.#work) this.#failure = { id: work.id, message: causeOf(error) };
    }
    if (work !== this.#work) return;
    if (this.#failure && run.steps.length === 0) this.forget(work.id);
    else this.pause();
  }

  /** Tests the code in the editor. If the user edits it meanwhile, the test starts again. */
  async #test(work: Work): Promise<void> {
    const { run } = work;
    while (work === this.#work && !run.result) {
      run.hasEnded = true;
      this.#publish(work);
      const code = this.draft.loaded ?? (await new Promise<Runnable>((resolve) => (work.onLoaded = resolve)));
      const result = await testChampion(work.pool, run, code);
      if (work !== this.#work || code.source !== this.draft.script?.source) continue;
      if (result.test.verdict === "better") await this.use(result);
      run.result = result;
      // A finished run is never resumed, so it does not need the fitness values, which are most of its size.
      for (const step of run.steps) step.fitness = [];
    }
  }

  #noteStep(work: Work): void {
    const isDue = work.run.steps.length === 1 || performance.now() - work.publishedAt > PUBLISH_EVERY_MS;
    if (isDue && work === this.#work) this.#publish(work);
    this.onChange();
  }

  #publish(work: Work): void {
    work.publishedAt = performance.now();
    work.shown = work.run.champion;
    this.#runs.put(work.id, work.run);
  }
}
