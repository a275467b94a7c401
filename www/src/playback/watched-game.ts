// One game that lives in a worker, and all that the page knows of it. It knows nothing of how it is drawn.
//
// The turn on show is the truth: every request says which turn it starts from, and the worker goes back to that turn
// if it has run ahead. So an answer that comes too late can simply be dropped.

import type { Watch } from "virtual:bindings";
import catalog from "virtual:catalog";
import { DEFAULT_SPEED } from "../elements/common/attributes";
import type { Handle } from "../engine/pool";
import { retrying } from "../engine/retry";
import type { Understood } from "../engine/settings";
import type { Settings, WatchedView } from "../engine/types";
import type { Fall } from "../ui/board/board-view";
import { nextFrame, reducedMotion } from "../ui/motion";
import { changed } from "../ui/settings";
import { fallInto, fallTime, MAX_ANIMATED_SPEED } from "./fall";
import { Pacer, Speedometer } from "./pacer";

const DISPLAY_RATE = 60;

export interface GameState {
  /** The settings in force, and what they come to. */
  readonly settings: Settings;
  readonly understanding: Understood;
  readonly watch: Handle<Watch>;
  /** The turn on show. */
  readonly turn: WatchedView;
  /** The furthest turn reached. It is the one on show, unless the reader has gone back. */
  readonly latest: WatchedView;
  /** The move that is being animated. The turn after it, `upcoming`, shows when it has landed. */
  readonly fall?: Fall | undefined;
  readonly upcoming?: WatchedView | undefined;
}

export interface GameListener {
  /** There is a new state. */
  changed(): void;
  /** Play has reached a new turn. */
  advanced(turn: WatchedView, previous: WatchedView): void;
  failed(error: unknown): void;
}

const piecesOf = (turn: WatchedView) => turn.game.state.pieces;

export class WatchedGame {
  state: GameState | undefined;
  readonly speedometer = new Speedometer();
  #isRunning = false;
  #isPlaying = false;
  /** Raised to call off whatever is under way. */
  #epoch = 0;
  /** Every call that changes the game waits its turn here. */
  #queue: Promise<unknown> = Promise.resolve();
  #steps: Promise<unknown> = Promise.resolve();
  #land: (() => void) | undefined;

  constructor(private listener: GameListener) {}

  /** Pieces a second. */
  get speed(): number {
    return this.state?.understanding.speed ?? DEFAULT_SPEED;
  }

  /** Whether pieces are being played, or will be as soon as there is a game. */
  get isRunning(): boolean {
    return this.#isRunning && !this.state?.turn.game.ending;
  }

  set isRunning(isRunning: boolean) {
    if (isRunning === this.#isRunning) return;
    this.#isRunning = isRunning;
    this.speedometer.clear();
    if (isRunning) this.#play();
    else this.#interrupt();
  }

  /** The settings that give this game: from the turn on show, or else from where its agent took over. */
  record(isFromTurn: boolean): Settings | undefined {
    if (!this.state) return undefined;
    const { understanding, turn } = this.state;
    const from = isFromTurn ? turn.game.snapshot : turn.handover;
    return changed(understanding.record, { agent: turn.agent, from: from ?? undefined, moves: undefined });
  }

  /** Puts settings in force. With a `record` that game begins; without one, this game goes on. */
  adopt(settings: Settings, understanding: Understood, record?: Settings): Promise<void> {
    if (record) this.#interrupt();
    else this.#land?.();
    return this.#enqueue(async () => {
      if (record || !this.state) return this.#open(settings, understanding, record ?? understanding.record);
      const { watch, turn, latest } = this.state;
      const { agent = "" } = understanding.record;
      if (understanding.pool !== this.state.understanding.pool) {
        // The new agent or figure is in another build of the engine, which takes the game up from the turn on show.
        return this.#open(settings, understanding, { ...this.record(true), agent });
      }
      if (agent === turn.agent) return this.#set({ settings, understanding });
      await watch.call("setAgent", agent);
      const shown = await watch.call("view", piecesOf(turn));
      this.#set({ settings, understanding, turn: shown, latest: turn === latest ? shown : latest });
    });
  }

  /** Plays one piece, after any steps asked for before. Settles when it has landed, with whether there was one. */
  step(): Promise<boolean> {
    const epoch = this.#epoch;
    const step = this.#steps.then(async () => {
      await this.#queue;
      const first = this.state?.turn;
      const isDue = () => first && this.state && piecesOf(this.state.turn) === piecesOf(first);
      while (epoch === this.#epoch && isDue() && !this.state?.turn.game.ending) await this.#advance(1);
      return first !== undefined && !isDue();
    });
    this.#steps = step;
    return step;
  }

  /** Lets the worker run one piece ahead, and shows nothing. A copy of the game would lack what its code remembers. */
  async peek(isWanted: () => boolean): Promise<WatchedView | undefined> {
    const turn = this.state?.turn;
    const isDue = () => isWanted() && this.state?.turn.game.snapshot === turn?.game.snapshot;
    let next = turn;
    while (turn && next && piecesOf(next) === piecesOf(turn)) {
      if (next.game.ending || !isDue()) return undefined;
      await this.#enqueue(async () => {
        if (isDue()) next = await this.state?.watch.call("advance", piecesOf(turn), piecesOf(turn) + 1);
      });
    }
    return next;
  }

  /** Shows an earlier or later turn of those that are kept. */
  seek(pieces: number): Promise<void> {
    const epoch = this.#interrupt();
    return this.#change(async ({ watch, latest }) => {
      if (epoch !== this.#epoch) return;
      const turn = await watch.call("view", Math.min(Math.max(pieces, latest.game.earliest), piecesOf(latest)));
      this.#set(piecesOf(turn) === piecesOf(latest) ? { turn, latest: turn } : { turn });
    });
  }

  /** Lets go of the game and its worker. */
  close(): void {
    this.#interrupt();
    this.#enqueue(async () => {
      this.state?.watch.close();
      this.state = undefined;
    });
  }

  #set(changes: Partial<GameState>): void {
    this.state = { ...(this.state as GameState), ...changes };
    this.listener.changed();
  }

  #interrupt(): number {
    this.#land?.();
    return ++this.#epoch;
  }

  /** A task whose worker dies is run again, on the game as its record gives it. */
  #enqueue(task: () => Promise<void>): Promise<void> {
    const attempt = async (isRetry: boolean) => {
      const { state } = this;
      if (isRetry && state) await this.#open(state.settings, state.understanding, this.record(!this.#isRunning) ?? {});
      await task();
    };
    const done = this.#queue.then(() => retrying(attempt));
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Queues a task that nobody is there to hear the failure of. */
  async #change(task: (state: GameState) => Promise<void>): Promise<void> {
    try {
      await this.#enqueue(async () => this.state && task(this.state));
    } catch (error) {
      this.#isRunning = false;
      this.#interrupt();
      this.listener.failed(error);
    }
  }

  async #open(settings: Settings, understanding: Understood, record: Settings): Promise<void> {
    const watch = understanding.pool.open("Watch", record);
    const turn = await watch.call("view").catch((error) => {
      watch.close();
      throw error;
    });
    this.state?.watch.close();
    this.speedometer.clear();
    this.#set({ settings, understanding, watch, turn, latest: turn });
    this.#play();
  }

  async #play(): Promise<void> {
    if (this.#isPlaying) return;
    this.#isPlaying = true;
    const pacer = new Pacer();
    while (this.isRunning && this.state) {
      const { speed } = this;
      const due = speed === Infinity ? speed : pacer.due(performance.now(), speed);
      const played = due > 0 ? await this.#advance(speed <= MAX_ANIMATED_SPEED ? 1 : due) : 0;
      if (due !== Infinity) pacer.spend(played);
      if (played === due && (due === 0 || speed > DISPLAY_RATE)) await nextFrame();
    }
    this.#isPlaying = false;
  }

  /** Asks for one slice of work towards `count` more pieces, shows what comes of it, and says how many came. */
  async #advance(count: number): Promise<number> {
    const epoch = this.#epoch;
    let played = 0;
    await this.#change(async ({ watch, turn, latest }) => {
      if (epoch !== this.#epoch) return;
      const next = await watch.call("advance", piecesOf(turn), piecesOf(turn) + count);
      const ahead = piecesOf(next) - piecesOf(turn);
      // An answer so far ahead that the worker has forgotten some of this turn's past is shown even if it is late.
      const isLate = epoch !== this.#epoch && ahead <= catalog.run_ahead;
      // Either way, the worker has forgotten the turns after this one.
      if (turn !== latest) this.#set({ latest: turn });
      if (isLate || (ahead === 0 && !next.game.ending)) return;
      played = ahead;
      if (ahead === 1 && this.speed <= MAX_ANIMATED_SPEED && !reducedMotion.matches) await this.#animate(next, turn);
      else this.#show(next, turn);
    });
    return played;
  }

  #animate(next: WatchedView, previous: WatchedView): Promise<void> {
    const duration = fallTime(next.game, this.speed, this.#isRunning);
    this.#set({ fall: fallInto(next.game, duration), upcoming: next });
    return new Promise((resolve) => {
      const timer = setTimeout(() => this.#land?.(), duration);
      this.#land = () => {
        clearTimeout(timer);
        this.#land = undefined;
        this.#show(next, previous);
        resolve();
      };
    });
  }

  #show(turn: WatchedView, previous: WatchedView): void {
    if (this.#isRunning) this.speedometer.add(performance.now(), piecesOf(turn));
    this.#set({ turn, latest: turn, fall: undefined, upcoming: undefined });
    this.listener.advanced(turn, previous);
  }
}
