// Computes the steps of a saved run again. A file does not store them, but the same seed gives the same steps.

import { partPool } from "../../engine/parts";
import { causeOf } from "../../engine/protocol";
import { retrying } from "../../engine/retry";
import type { Message, RunView, TrainingStep } from "../../engine/types";
import { msg, type Sayable } from "../../engine/words";
import { TRAINER_ENGINE } from "../common/parts";
import type { RunFile } from "./active-run";
import { ActiveRun } from "./active-run";

/** So many pieces are replayed without the user asking. That is about a second's work. */
const FREE_PIECES = { research: 1_000_000, modern: 100_000 };
/** The same for a network, whose steps are alike in every run. */
const FREE_NETWORK_STEPS = 8;

/** The last step that can be reached within `FREE_PIECES`. */
export function lastFreeStep({ history, network, training_rules: rules }: RunView): number {
  if (network) return FREE_NETWORK_STEPS;
  const limit = FREE_PIECES[rules.mode === "research" ? "research" : "modern"];
  return history.points.findLast(({ pieces }) => pieces <= limit)?.step ?? 0;
}

export class RunReplay {
  /** Why the replay failed. */
  failure: Message | undefined;
  #run: ActiveRun | undefined;
  #until = 0;
  #isClosed = false;

  /** After a failure, `onSteps` is called with an empty list. */
  constructor(
    private file: RunFile,
    private onSteps: (steps: TrainingStep[]) => void,
  ) {
    this.#play().catch((error) => this.#fail(causeOf(error)));
  }

  get step(): number {
    return this.#run?.step ?? 0;
  }

  /** The number of the run's last step. */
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
    if (!this.#isClosed) this.#fail(msg("the replay ended sooner than the saved run did"));
  }

  /** Checks each step against the file, which may have been edited. The pictures must match the stored curve. */
  #take(steps: TrainingStep[]): void {
    const onRecord = new Map(this.file.run?.history.points.map(({ step, pieces }) => [step, pieces]));
    const stray = steps.find(({ number, pieces }) => (onRecord.get(number) ?? pieces) !== pieces);
    if (stray) {
      this.#fail(msg("step {number} of the replay differs from the saved run", { number: stray.number }));
      return;
    }
    if (this.step >= this.last) this.close();
    this.onSteps(steps);
  }

  #fail(cause: Sayable): void {
    this.failure = msg("The steps of this run cannot be shown: {cause}.", { cause });
    this.close();
    this.onSteps([]);
  }
}
