// Plays through the steps of a training run. It fires `change`.
//
// The playhead is the step on show. That step comes from the history if it is there. Otherwise it is trained, if the
// run has not reached it yet, or computed again, if the run came from a file.

import { modelSources } from "../../engine/own-models";
import type { Pool } from "../../engine/pool";
import type { Message, OpenedFile, TrainingStep } from "../../engine/types";
import { Delay } from "../../ui/motion";
import { ActiveRun, type RunFile } from "./active-run";
import { lastFreeStep, RunReplay } from "./run-replay";
import { StepHistory } from "./step-history";

/** Steps that come faster than this are shown several at a time. */
const MIN_STEP_MS = 80;
/** At full speed, replaying a whole run takes about this long. A short run takes less. */
export const TOUR = { seconds: 20, leastSpeed: 2 };

/** What the user can see of the run. */
export interface RunVisibility {
  isVisible: boolean;
  /** Whether any picture of a step is on show. */
  wantsSteps: boolean;
}

export class RunPlayback extends EventTarget {
  readonly history = new StepHistory();
  #file: RunFile;
  #visibility: RunVisibility = { isVisible: false, wantsSteps: false };
  #training: { run: ActiveRun; goesOnUnseen: boolean } | undefined;
  #replay: RunReplay | undefined;
  /** The step that the playhead is at, or waits for. `Infinity` keeps up with the run. */
  #wanted = Infinity;
  /** Whether the user chose that step. Only then is a long replay worth its cost. */
  #isChosen = false;
  #isPlaying = false;
  #speed = Infinity;
  #delay = new Delay();

  constructor(file: RunFile) {
    super();
    this.#file = file;
    modelSources.add(this.#model);
  }

  /** The last save. */
  get file(): RunFile {
    return this.#file;
  }

  /** Set this to a later save of the same run. */
  set file(file: RunFile) {
    this.#file = file;
    this.#steer();
  }

  set visibility(visibility: RunVisibility) {
    this.#visibility = visibility;
    this.#steer();
  }

  /** Steps a second, or `Infinity`. */
  get speed(): number {
    return this.#speed;
  }

  set speed(speed: number) {
    this.#speed = speed;
    if (this.#isPlaying && this.#training) this.play();
    this.#restartTimer();
  }

  get isPlaying(): boolean {
    return this.#isPlaying;
  }

  /** Whether the run is still being trained. That includes being paused. */
  get isTraining(): boolean {
    return this.#training !== undefined;
  }

  get secondsLeft(): number | undefined {
    return this.#training?.run.secondsLeft;
  }

  /** The steps that the run has taken. */
  get length(): number {
    return this.#training?.run.step ?? this.#file.run?.step ?? 0;
  }

  /** The number of the step at the playhead. */
  get position(): number {
    return Math.min(this.#wanted, this.length);
  }

  /** The step at the playhead or, until that is available, the nearest earlier one. */
  get step(): TrainingStep | undefined {
    return this.history.at(this.position);
  }

  /** Whether the step at the playhead must be computed again before it can be shown. */
  get lacksStep(): boolean {
    return this.position > (this.#replay?.step ?? 0) && !this.history.covers(this.position);
  }

  get isReplaying(): boolean {
    return this.#replayTarget > (this.#replay?.step ?? 0) && !this.failure;
  }

  get failure(): Message | undefined {
    return this.#replay?.failure;
  }

  /** Trains the run, as far as the playhead asks. Settles when the run has ended or was stopped. */
  async train(pool: Pool, { goesOnUnseen = false, onSave = (_: OpenedFile) => {} } = {}): Promise<void> {
    const saved = (file: OpenedFile) => {
      this.file = file;
      onSave(file);
    };
    const run = new ActiveRun(this.#file, pool, { stepped: (steps) => this.#keep(steps), saved });
    this.#training = { run, goesOnUnseen };
    this.#moveTo(this.length, false);
    try {
      await run.train();
    } finally {
      if (this.#training?.run === run) this.stop();
    }
  }

  /** Ends the training, and shows its last save. */
  stop(): void {
    this.#training?.run.stop();
    this.#training = undefined;
    this.#moveTo(Infinity, false);
  }

  /** Releases every worker. */
  close(): void {
    modelSources.delete(this.#model);
    this.#visibility = { isVisible: false, wantsSteps: false };
    this.stop();
    this.#replay?.close();
    this.#replay = undefined;
  }

  /** If a finished run is at its last step, this starts again from the first. */
  play(): void {
    // A step that was asked for may have yet to be trained.
    const from = this.#wanted < Infinity ? this.#wanted : this.length;
    if (this.#training) this.#wanted = this.#speed === Infinity ? Infinity : Math.max(1, from);
    else if (this.position >= this.length) this.#wanted = 1;
    this.#isChosen = !this.#training || this.#wanted < this.length;
    this.#isPlaying = true;
    this.#restartTimer();
  }

  pause(): void {
    this.#moveTo(this.position, this.#isChosen);
  }

  /** Pauses at a step. While the run is being trained, that may be a future step. */
  seek(number: number): void {
    this.#moveTo(Math.max(1, number), true);
  }

  stepBy(way: 1 | -1): void {
    // Several quick clicks on Next all count, even if the training has not caught up.
    const isAhead = way > 0 && this.#training && this.#wanted > this.length && this.#wanted < Infinity;
    this.seek(isAhead ? this.#wanted + 1 : this.history.neighbour(this.position, way));
  }

  #model = (name: string): string | undefined =>
    [this.#file, ...this.history.upTo(Infinity)].find(({ models }) => Object.hasOwn(models, name))?.models[name];

  #moveTo(number: number, isChosen: boolean): void {
    this.#wanted = number;
    this.#isChosen = isChosen;
    this.#isPlaying = false;
    this.#restartTimer();
  }

  #keep(steps: TrainingStep[]): void {
    for (const step of steps) this.history.add(step);
    this.#steer();
  }

  get #isAwake(): boolean {
    return this.#visibility.isVisible || Boolean(this.#training?.goesOnUnseen);
  }

  get #replayTarget(): number {
    const { run } = this.#file;
    if (!run || !this.#visibility.isVisible || !this.lacksStep) return 0;
    if (this.#isChosen) return this.position;
    return this.#visibility.wantsSteps && !this.#isPlaying ? Math.min(this.position, lastFreeStep(run)) : 0;
  }

  /** Tells the training and the replay how far to go. */
  #steer(): void {
    this.#training?.run.allow(this.#isAwake ? this.#wanted : 0);
    const target = this.#replayTarget;
    if (target > (this.#replay?.last ?? 0) && !this.failure) {
      this.#replay?.close();
      this.#replay = new RunReplay(this.#file, (steps) => this.#keep(steps));
    }
    this.#replay?.allow(target);
    this.#planTick();
    this.dispatchEvent(new Event("change"));
  }

  #restartTimer(): void {
    this.#delay.cancel();
    this.#steer();
  }

  #planTick(): void {
    const speed = this.#speed < Infinity ? this.#speed : Math.max(TOUR.leastSpeed, this.length / TOUR.seconds);
    const steps = Math.ceil((speed * MIN_STEP_MS) / 1000);
    const isDue = this.#isPlaying && this.#isAwake && this.#wanted < Infinity;
    this.#delay.follow(isDue, (1000 * steps) / speed, () => this.#tick(steps));
  }

  #tick(steps: number): void {
    const hasArrived = this.#wanted <= this.length && !this.isReplaying;
    if (this.#wanted >= this.length && !this.#training) this.#isPlaying = false;
    else if (hasArrived) this.#wanted = this.history.neighbour(this.#wanted + steps - 1, 1);
    this.#restartTimer();
  }
}
