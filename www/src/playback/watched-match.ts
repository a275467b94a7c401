// A match that is played or replayed in a worker. The worker keeps every step, so a late answer can simply be dropped.

import type { WatchedMatch as Remote } from "virtual:bindings";
import type { Handle, Pool } from "../engine/pool";
import { reopening } from "../engine/reopening";
import type { MatchView, Settings } from "../engine/types";
import { Playback, type PlaybackListener } from "./playback";

export interface MatchListener extends PlaybackListener {
  /** Steps a second. */
  speed(): number;
}

export class WatchedMatch extends Playback {
  readonly remote: Handle<Remote>;
  /** Settles when the step `at` is on show. */
  readonly opened: Promise<unknown>;
  view: MatchView | undefined;
  /** The furthest step that has been on show, or the last step once that is known. */
  steps = 0;
  #closing = new AbortController();

  constructor(
    { pool, record, at }: { pool: Pool; record: Settings; at: number },
    protected override listener: MatchListener,
  ) {
    super(listener);
    this.remote = reopening(() => pool.open("WatchedMatch", record));
    this.opened = this.queue.add(() => this.#reach(at, this.#closing.signal));
  }

  get speed(): number {
    return this.listener.speed();
  }

  get hasEnded(): boolean {
    return Boolean(this.view?.outcome);
  }

  seek(step: number): Promise<void> {
    const signal = this.interrupt();
    return this.queue.add(() => this.#reach(step, signal));
  }

  close(): void {
    this.#closing.abort();
    this.isRunning = false;
    this.interrupt();
    this.remote.close();
  }

  protected get canAdvance(): boolean {
    return !this.hasEnded && !this.#closing.signal.aborted;
  }

  protected advance(count: number, signal: AbortSignal): Promise<number> {
    return this.queue.add(async () => {
      const from = this.view?.step ?? 0;
      await this.#reach(from + count, signal, true);
      return (this.view?.step ?? 0) - from;
    });
  }

  /** Goes to a step, and shows the progress of the worker on the way. */
  async #reach(target: number, signal: AbortSignal, mayAnimate = false): Promise<void> {
    try {
      for (let isThere = false; !isThere && !signal.aborted; ) {
        const [view, steps, isPlayedOut] = await this.remote.call("advance", target);
        isThere = view.step === target || isPlayedOut;
        if (isPlayedOut) this.steps = steps;
        if (signal.aborted || view.step === this.view?.step) continue;
        const moved = view.sides.map(({ game }, side) =>
          game.state.pieces === this.view?.sides[side]?.game.state.pieces ? undefined : game,
        );
        if (mayAnimate && this.isAnimated && view.step === target) await this.animate(moved, () => this.#show(view));
        else this.#show(view);
      }
    } catch (error) {
      if (!this.#closing.signal.aborted) this.fail(error);
    }
  }

  #show(view: MatchView): void {
    this.view = view;
    this.steps = Math.max(this.steps, view.step);
    this.changed();
  }
}
