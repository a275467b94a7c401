// Plays a game forward at a chosen speed, or one step at a time, and times the fall of its pieces. It uses no DOM.
//
// A subclass says where the steps come from: one game, a match, or several games in lockstep. All work on the game
// waits in one queue. So a change to a running game is a task in that queue, and takes effect between two steps.

import { LatestRequest } from "../engine/latest-request";
import type { GameView } from "../engine/types";
import type { Fall } from "../ui/board/board-view";
import { reducedMotion } from "../ui/motion";
import { FrameClock } from "./frame-clock";
import { Pacer } from "./pacer";
import { TaskQueue } from "./task-queue";

/** Pieces a second. */
export const DEFAULT_SPEED = 3;
/** Above this speed there are too few frames to show a piece falling. */
export const MAX_ANIMATED_SPEED = 15;
/** A fall takes this share of a piece's time, up to a limit. It is shorter for a step, which answers a click. */
const DROP = { share: 0.7, longestMs: 450, stepMs: 140 };
/** In the modern game the fall also shows the keys that steer the piece, so it is longer. */
const STEERED_DROP = { share: 0.92, longestMs: 900, stepMs: 450 };

/** How long a piece takes to fall, in a game that runs at `speed` or for a single step. */
export function fallMs(isModern: boolean, speed: number, isRunning: boolean): number {
  const { share, longestMs, stepMs } = isModern ? STEERED_DROP : DROP;
  return Math.min(isRunning ? longestMs : stepMs, (1000 * share) / speed);
}

export interface PlaybackListener {
  /** There is something new to draw. */
  changed(): void;
  failed(error: unknown): void;
}

export abstract class Playback {
  /** The piece that is falling on each board. The step that follows is shown when they have landed. */
  falls: (Fall | undefined)[] = [];
  /** The value that `isRunning` was last set to. It stays true after the game has ended. */
  protected shouldRun = false;
  protected readonly queue = new TaskQueue();
  #steps = new TaskQueue();
  #work = new LatestRequest();
  #pacer = new Pacer();
  #clock = new FrameClock((_, stopped) => this.#playDueSteps(stopped));
  /** Ends the fall that is under way, and shows the step after it. */
  protected land: (() => void) | undefined;

  constructor(protected listener: PlaybackListener) {}

  /** Steps a second, or `Infinity`. */
  abstract get speed(): number;
  abstract get hasEnded(): boolean;
  /** Whether there is a game that has a next step. */
  protected abstract get canAdvance(): boolean;
  /** Works towards `count` more steps, shows the result, and returns how many were played. It never rejects. */
  protected abstract advance(count: number, signal: AbortSignal): Promise<number>;

  /** Whether steps are being played, or will be as soon as there is a game. */
  get isRunning(): boolean {
    return this.shouldRun && !this.hasEnded;
  }

  set isRunning(isRunning: boolean) {
    const isStopping = this.shouldRun && !isRunning;
    this.shouldRun = isRunning;
    if (isStopping) this.interrupt();
    this.#updateClock();
  }

  /** Plays one step, after any that were asked for before. Settles when it has landed, with whether there was one. */
  step(): Promise<boolean> {
    const { signal } = this.#work;
    return this.#steps.add(async () => {
      await this.queue.settled;
      let played = 0;
      while (played === 0 && this.canAdvance && !signal.aborted) played = await this.advance(1, signal);
      return played > 0;
    });
  }

  /** Lands any falling piece and aborts the steps that are under way. Returns the signal for the work that follows. */
  protected interrupt(): AbortSignal {
    this.land?.();
    return this.#work.renew();
  }

  protected changed(): void {
    this.#updateClock();
    this.listener.changed();
  }

  protected fail(error: unknown): void {
    this.isRunning = false;
    this.interrupt();
    this.listener.failed(error);
  }

  protected get isAnimated(): boolean {
    return this.speed <= MAX_ANIMATED_SPEED && !reducedMotion.matches;
  }

  /** Shows the move that led to each of these turns, and then calls `show`. A board with no turn stays still. */
  protected animate(turns: (GameView | undefined)[], show: () => void): Promise<void> {
    const isModern = turns.some((turn) => turn?.modern);
    const duration = fallMs(isModern, this.speed, this.shouldRun);
    const start = performance.now();
    this.falls = turns.map((turn) =>
      turn?.landing ? { landing: turn.landing, arrival: turn.modern?.arrival, start, duration } : undefined,
    );
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.land?.(), duration);
      this.land = () => {
        clearTimeout(timer);
        this.land = undefined;
        this.falls = [];
        show();
        resolve();
      };
      this.changed();
    });
  }

  #updateClock(): void {
    if (!this.#clock.isRunning) this.#pacer = new Pacer();
    this.#clock.isRunning = this.shouldRun && this.canAdvance;
  }

  /** While it is behind, it goes on without waiting for the next frame. */
  async #playDueSteps(stopped: AbortSignal): Promise<void> {
    const pacer = this.#pacer;
    while (!stopped.aborted && this.canAdvance) {
      const { speed } = this;
      const due = speed === Infinity ? speed : pacer.due(performance.now(), speed);
      if (due === 0) return;
      const played = await this.advance(speed <= MAX_ANIMATED_SPEED ? 1 : due, this.#work.signal);
      if (due !== Infinity) pacer.spend(played);
      if (played === due) return;
    }
  }
}
