// A match that lives in a worker, and the step of it that is on show. It knows nothing of how it is drawn.
//
// The worker keeps every step, so an answer that comes too late can simply be dropped.

import type { WatchedMatch as Remote } from "virtual:bindings";
import type { MatchSetup } from "../elements/stack-lab-duel/match/setup";
import type { Handle } from "../engine/pool";
import { reopening } from "../engine/reopening";
import type { MatchView } from "../engine/types";
import type { Fall } from "../ui/board/board-view";
import { nextFrame, reducedMotion } from "../ui/motion";
import { fallInto, fallTime, MAX_ANIMATED_SPEED } from "./fall";
import { Pacer } from "./pacer";

export interface MatchListener {
  /** Steps a second. */
  speed(): number;
  changed(): void;
  failed(error: unknown): void;
}

export class WatchedMatch {
  readonly remote: Handle<Remote>;
  readonly opened: Promise<unknown>;
  view: MatchView | undefined;
  /** The furthest step that has been on show, or the last if that is known. */
  steps = 0;
  /** The moves that are being animated, by side. The step after them shows when they have landed. */
  falls: (Fall | undefined)[] = [];
  #isRunning = false;
  #isPlaying = false;
  #isClosed = false;
  /** Raised to call off whatever is under way. */
  #epoch = 0;
  #queue: Promise<unknown>;
  #land: (() => void) | undefined;

  constructor(
    { pool, record, at }: MatchSetup,
    private listener: MatchListener,
  ) {
    this.remote = reopening(() => pool.open("WatchedMatch", record));
    this.opened = this.#reach(at, () => !this.#isClosed);
    this.#queue = this.opened;
  }

  get speed(): number {
    return this.listener.speed();
  }

  get isRunning(): boolean {
    return this.#isRunning && !this.view?.outcome;
  }

  set isRunning(isRunning: boolean) {
    if (this.#isRunning && !isRunning) this.#interrupt();
    this.#isRunning = isRunning;
    this.#play();
  }

  /** Settles when the next step is on show, with whether there was one. */
  step(): Promise<boolean> {
    return this.#enqueue((from) => from + 1).then((played) => played > 0);
  }

  async seek(step: number): Promise<void> {
    this.#interrupt();
    await this.#enqueue(() => step, false);
    this.#play();
  }

  close(): void {
    this.#isClosed = true;
    this.#isRunning = false;
    this.#interrupt();
    this.remote.close();
  }

  #interrupt(): void {
    this.#land?.();
    this.#epoch++;
  }

  /** Goes to another step, once all that was asked for before is done. Answers how many steps on that is. */
  #enqueue(targetFrom: (step: number) => number, mayAnimate = true): Promise<number> {
    const epoch = this.#epoch;
    const done = this.#queue.then(async () => {
      const from = this.view?.step ?? 0;
      await this.#reach(targetFrom(from), () => epoch === this.#epoch, mayAnimate);
      return (this.view?.step ?? 0) - from;
    });
    this.#queue = done;
    return done;
  }

  /** Shows each step that the worker comes to on its way. */
  async #reach(target: number, isWanted: () => boolean, mayAnimate = false): Promise<void> {
    try {
      for (let isThere = false; !isThere && isWanted(); ) {
        const [view, steps, isPlayedOut] = await this.remote.call("advance", target);
        isThere = view.step === target || isPlayedOut;
        if (isPlayedOut) this.steps = steps;
        if (!isWanted() || view.step === this.view?.step) continue;
        const isSeenToFall = mayAnimate && this.speed <= MAX_ANIMATED_SPEED && !reducedMotion.matches;
        if (isSeenToFall && view.step === target) await this.#animate(view);
        else this.#show(view);
      }
    } catch (error) {
      this.#isRunning = false;
      if (!this.#isClosed) this.listener.failed(error);
    }
  }

  async #play(): Promise<void> {
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    const pacer = new Pacer();
    while (this.isRunning) {
      const { speed } = this;
      const due = speed === Infinity ? speed : pacer.due(performance.now(), speed);
      const count = speed <= MAX_ANIMATED_SPEED ? Math.min(due, 1) : due;
      const played = count > 0 ? await this.#enqueue((from) => from + count) : 0;
      if (due !== Infinity) pacer.spend(played);
      if (played === 0 || speed > MAX_ANIMATED_SPEED) await nextFrame();
    }
    this.#isPlaying = false;
  }

  #animate(next: MatchView): Promise<void> {
    const duration = fallTime(next.sides[0].game, this.speed, this.#isRunning);
    this.falls = next.sides.map(({ game }, side) =>
      game.state.pieces === this.view?.sides[side]?.game.state.pieces ? undefined : fallInto(game, duration),
    );
    this.listener.changed();
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#land?.(), duration);
      this.#land = () => {
        clearTimeout(timer);
        this.#land = undefined;
        this.#show(next);
        resolve();
      };
    });
  }

  #show(view: MatchView): void {
    this.view = view;
    this.steps = Math.max(this.steps, view.step);
    this.falls = [];
    this.listener.changed();
  }
}
