// A run that is being trained: one worker holds the optimiser, and its jobs go to every worker of the pool.

import type { Pool } from "../../engine/pool";
import { retrying } from "../../engine/retry";
import { runTasks } from "../../engine/tasks";
import type { GameResult, OpenedFile, TrainingStep } from "../../engine/types";
import { Explorers } from "./explorers";

/** A run needs no name, and the site gives its files names of its own. */
export type RunFile = Omit<OpenedFile, "name">;

const SAVE_EVERY_MS = 400;
/** The time left is estimated only after this much training. */
const ESTIMATE_AFTER_MS = 1000;

export interface RunListener {
  /** After a crash, the steps since the last save are reported again. */
  stepped(steps: TrainingStep[]): void;
  saved(file: OpenedFile): void;
}

export class ActiveRun {
  /** The steps taken. */
  step: number;
  #until = 0;
  #isStopped = false;
  #hold: { since: number; over: Promise<void>; end(): void } | undefined;
  #startedAt = performance.now();
  #firstProgress: number;

  /** `file` is the last save, and is replaced by each new one. */
  constructor(
    private file: RunFile,
    private pool: Pool,
    private listener: RunListener,
  ) {
    this.step = file.run?.step ?? 0;
    this.#firstProgress = this.#progress;
  }

  /** Lets the run continue up to step `until`. If it is there already, its games pause at once. */
  allow(until: number): void {
    this.#until = until;
    if (!this.#hold || (this.#isHeld && !this.#isStopped)) return;
    this.#startedAt += performance.now() - this.#hold.since;
    this.#hold.end();
    this.#hold = undefined;
  }

  /** The time left at full speed, without the final test. Undefined until it can be estimated. */
  get secondsLeft(): number | undefined {
    const done = this.#progress - this.#firstProgress;
    const elapsed = performance.now() - this.#startedAt;
    const isKnown = done > 0 && elapsed > ESTIMATE_AFTER_MS && this.file.run?.stage === "training";
    if (!isKnown || this.#until < Infinity) return undefined;
    return Math.ceil(((1 - this.#progress) * elapsed) / done / 1000);
  }

  /** Releases the workers. The run can be resumed from its last save. */
  stop(): void {
    this.#isStopped = true;
    this.allow(0);
  }

  /** Settles when the run has ended or was stopped. */
  async train(): Promise<void> {
    try {
      await retrying((_, progressed) => this.#trainFromLastSave(progressed));
    } catch (error) {
      if (!this.#isStopped) throw error;
    }
  }

  get #progress(): number {
    return this.file.run?.progress ?? 1;
  }

  get #isHeld(): boolean {
    return this.step >= this.#until;
  }

  #gate = async (): Promise<void> => {
    if (this.#isHeld && !this.#isStopped && !this.#hold) {
      let end = () => {};
      const over = new Promise<void>((resolve) => {
        end = resolve;
      });
      this.#hold = { since: performance.now(), over, end };
    }
    await this.#hold?.over;
    if (this.#isStopped) throw new Error("the run was stopped");
  };

  async #trainFromLastSave(progressed: () => void): Promise<void> {
    if (this.#isStopped) return;
    const trainer = this.pool.open("Trainer", this.file.text);
    const explorers = this.file.run?.network ? new Explorers(this.pool, trainer) : undefined;
    let games: GameResult[] = [];
    let savedAt = -Infinity;
    try {
      while (this.file.run?.stage !== "finished") {
        await this.#gate();
        const { jobs, explores, stage, steps } = await trainer.call("next", games, this.#until);
        if (this.#isStopped) return;
        this.step = Math.max(this.step, steps.at(-1)?.number ?? 0);
        if (steps.length > 0) this.listener.stepped(steps);
        // A new stage is saved at once, since the final test is one long job with no save inside it.
        if (stage !== this.file.run?.stage || this.#isHeld || performance.now() - savedAt > SAVE_EVERY_MS) {
          const file = await trainer.call("save");
          if (this.#isStopped) return;
          if (file.text !== this.file.text) {
            this.file = file;
            savedAt = performance.now();
            progressed();
            this.listener.saved(file);
          }
        }
        games = (await runTasks<GameResult[]>(this.pool, "JobTask", jobs, { gate: this.#gate })).flat();
        if (explores) await explorers?.takeStep(this.#gate);
      }
    } finally {
      explorers?.close();
      trainer.close();
    }
  }
}
