// Plays several boards together, piece by piece. With a clock each, a board that is off screen would fall behind.

import type { Report } from "../engine/types";
import { Playback, type PlaybackListener } from "./playback";

/** Pieces a second, unless an agent thinks for longer. */
export const SPEED = 5;

/** A <stack-lab> that plays only when it is told to. */
export interface DrivenBoard {
  readonly state: Report;
  readonly ended: boolean;
  readonly hasFault: boolean;
  hosting: object | undefined;
  step(): Promise<boolean>;
  reset(): Promise<void>;
}

export interface LockstepListener extends Pick<PlaybackListener, "changed"> {
  /** The boards have reached a new turn. The next step waits for this, so that it can pause them in time. */
  arrived?(): Promise<void>;
}

export class Lockstep extends Playback {
  speed = SPEED;
  #boards: DrivenBoard[] = [];

  /** Each board reports its own failures. */
  constructor(private observer: LockstepListener) {
    super({ changed: observer.changed, failed: () => {} });
  }

  get hasEnded(): boolean {
    return this.#boards.length > 0 && this.#boards.every((board) => board.ended);
  }

  /** Starts these boards together. A board that is no longer among them may release its worker. */
  setBoards(boards: DrivenBoard[]): void {
    for (const board of this.#boards) if (!boards.includes(board)) board.hosting = undefined;
    this.#boards = boards;
    this.restart();
  }

  restart(): Promise<void> {
    this.interrupt();
    // The boards reset at once, outside the queue, so that a long search is aborted and not waited for.
    const resets = this.#boards.map((board) => board.reset());
    return this.queue.add(() => this.#arrive(resets));
  }

  protected get canAdvance(): boolean {
    return this.#boards.some((board) => !board.ended && !board.hasFault);
  }

  protected advance(_count: number, signal: AbortSignal): Promise<number> {
    return this.queue.add(async () => {
      if (signal.aborted) return 0;
      const playing = this.#boards.filter((board) => !board.ended);
      // If one board's step has failed, the others wait for it.
      const least = Math.min(...playing.map((board) => board.state.pieces));
      await this.#arrive(playing.filter((board) => board.state.pieces === least).map((board) => board.step()));
      return 1;
    });
  }

  async #arrive(moves: Promise<unknown>[]): Promise<void> {
    await Promise.all(moves);
    await this.observer.arrived?.();
    this.changed();
  }
}
