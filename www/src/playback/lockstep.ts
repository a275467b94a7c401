// One clock for several boards. A board that kept its own time would rest while it is off screen, and fall behind.

import type { StackLab } from "../elements/stack-lab/stack-lab";
import { reducedMotion, sleep } from "../ui/motion";

/** Pieces a second, unless an agent thinks for longer. */
export const SPEED = 5;

export interface LockstepOptions {
  /** Whether anyone can see the boards, where it is not enough that they are in the page. */
  isSeen?(): boolean;
  /** Called when the boards have reached a turn. The next round waits for it, so it can pause the clock in time. */
  onTurn?(): Promise<void>;
}

export class Lockstep {
  speed = SPEED;
  #boards: StackLab[] = [];
  #isPaused = reducedMotion.matches;
  #isTicking = false;
  /** Rounds and restarts follow each other here. */
  #queue: Promise<unknown> = Promise.resolve();
  /** Raised by a restart, to call off the rounds that were asked for before it. */
  #epoch = 0;

  constructor(
    private view: Element,
    private onChange: () => void,
    private options: LockstepOptions = {},
  ) {}

  get isPaused(): boolean {
    return this.#isPaused;
  }

  set isPaused(isPaused: boolean) {
    this.#isPaused = isPaused;
    this.onChange();
    this.wake();
  }

  get haveEnded(): boolean {
    return this.#boards.length > 0 && this.#boards.every((board) => board.ended);
  }

  /** Starts these boards together. Those that have gone may let go of their games. */
  setBoards(boards: StackLab[]): void {
    for (const board of this.#boards) if (!boards.includes(board)) board.hosting = undefined;
    this.#boards = boards;
    this.restart();
  }

  async restart(): Promise<void> {
    this.#epoch++;
    // At once, so that a long search is called off and not waited for.
    this.#queue = Promise.all([this.#queue, ...this.#boards.map((board) => board.reset())]).then(this.options.onTurn);
    await this.#queue;
    this.onChange();
    this.wake();
  }

  /** Plays one piece on each board. Settles when all have landed. */
  async step(): Promise<void> {
    const epoch = this.#epoch;
    this.#queue = this.#queue.then(() => {
      const playing = epoch === this.#epoch ? this.#boards.filter((board) => !board.ended) : [];
      // A board whose step failed is waited for.
      const least = Math.min(...playing.map((board) => board.state.pieces));
      return Promise.all(playing.filter((board) => board.state.pieces === least).map((board) => board.step()));
    });
    this.#queue = this.#queue.then(this.options.onTurn);
    await this.#queue;
    this.onChange();
  }

  /** Plays for as long as there is something to play, and the view can be seen. */
  async wake(): Promise<void> {
    if (this.#isTicking) return;
    this.#isTicking = true;
    while (this.#isDue) await Promise.all([this.step(), sleep(1000 / this.speed)]);
    this.#isTicking = false;
    if (document.hidden) document.addEventListener("visibilitychange", this.#wakeAgain, { once: true });
  }

  #wakeAgain = () => this.wake();

  get #isDue(): boolean {
    const hasGames = this.#boards.some((board) => !board.ended && !board.hasFault);
    const isSeen = this.view.isConnected && !document.hidden && (this.options.isSeen?.() ?? true);
    return hasGames && !this.#isPaused && isSeen;
  }
}
