// Brings back the steps of a saved run. A file keeps none, but the same seed takes the same steps again.

import { partPool } from "../../engine/parts";
import { messageOf } from "../../engine/protocol";
import { retrying } from "../../engine/retry";
import type { Opened, RunView, TrainingStep } from "../../engine/types";
import { whole } from "../../ui/format";
import { TRAINER_ENGINE } from "../common/parts";
import { ActiveRun } from "./active-run";

/** The pieces that are played again without being asked for: about a second's work. */
const FREE_PIECES = { research: 1_000_000, modern: 100_000 };

/** The last step that takes so little work to come to. */
export function lastFreeStep({ history, ruleset }: RunView): number {
  const limit = FREE_PIECES[ruleset.mode === "research" ? "research" : "modern"];
  return history.points.findLast(({ pieces }) => pieces <= limit)?.step ?? 0;
}

export class RunReplay {
  /** Why the steps cannot be had. */
  failure: string | undefined;
  #run: ActiveRun | undefined;
  #until = 0;
  #isClosed = false;

  /** `onSteps` is also called, with none, when it fails. */
  constructor(
    private file: Opened,
    private onSteps: (steps: TrainingStep[]) => void,
  ) {
    this.#play().catch((error) => this.#fail(messageOf(error)));
  }

  get step(): number {
    return this.#run?.step ?? 0;
  }

  /** The step with which it ends. */
  get last(): number {
    return this.file.run?.step ?? 0;
  }

  allow(until: number): void {
    this.#until = Math.min(until, this.last);
    this.#run?.allow(this.#until);
  }

  close(): void {
    this.#isClosed = true;
    this.#run?.stop();
  }

  async #play(): Promise<void> {
    const pool = await partPool(TRAINER_ENGINE);
    const start = await retrying(() => pool.call("rewindRun", this.file.text));
    if (this.#isClosed) return;
    this.#run = new ActiveRun(start, pool, { stepped: (steps) => this.#take(steps), saved: () => {} });
    this.#run.allow(this.#until);
    await this.#run.train();
    if (!this.#isClosed) this.#fail("it ends sooner than its file says");
  }

  /** A file may have been edited. Pictures of some other run must not stand beside its curve. */
  #take(steps: TrainingStep[]): void {
    const onRecord = new Map(this.file.run?.history.points.map(({ step, pieces }) => [step, pieces]));
    const stray = steps.find(({ number, pieces }) => (onRecord.get(number) ?? pieces) !== pieces);
    if (stray) {
      this.#fail(`its settings give another step ${whole(stray.number)} than its file records`);
      return;
    }
    if (this.step >= this.last) this.close();
    this.onSteps(steps);
  }

  #fail(cause: string): void {
    this.failure = `The steps of this run cannot be shown: ${cause}.`;
    this.close();
    this.onSteps([]);
  }
}
