// One game that an agent plays in a worker, and all that the page knows of it.
//
// Every request names the turn that it starts from, and the worker goes back to that turn if it has run ahead.
// So an answer that comes too late can simply be dropped.

import type { Watch } from "virtual:bindings";
import catalog from "virtual:catalog";
import type { Handle } from "../engine/pool";
import { retrying } from "../engine/retry";
import type { Understood } from "../engine/settings";
import type { Settings, WatchedView } from "../engine/types";
import { changed } from "../ui/settings";
import { Speedometer } from "./pacer";
import { DEFAULT_SPEED, Playback, type PlaybackListener } from "./playback";

export interface GameState {
  /** The settings in force, and the engine's reading of them. */
  readonly settings: Settings;
  readonly understanding: Understood;
  readonly watch: Handle<Watch>;
  /** The turn on show. */
  readonly turn: WatchedView;
  /** The furthest turn reached. It is the one on show, unless the reader has gone back. */
  readonly latest: WatchedView;
  /** The next turn, while the piece that leads to it is falling. */
  readonly upcoming?: WatchedView | undefined;
}

export interface GameListener extends PlaybackListener {
  /** Play has reached a new turn. */
  advanced?(turn: WatchedView, previous: WatchedView): void;
}

const piecesOf = (turn: WatchedView) => turn.game.state.pieces;

export class WatchedGame extends Playback {
  state: GameState | undefined;
  readonly speedometer = new Speedometer();

  constructor(protected override listener: GameListener) {
    super(listener);
  }

  get speed(): number {
    return this.state?.understanding.speed ?? DEFAULT_SPEED;
  }

  get hasEnded(): boolean {
    return Boolean(this.state?.turn.game.ending);
  }

  protected get canAdvance(): boolean {
    return this.state !== undefined && !this.hasEnded;
  }

  /** The settings that give this game: from the turn on show, or else from where its agent took over. */
  record(isFromTurn: boolean): Settings | undefined {
    if (!this.state) return undefined;
    const { understanding, turn } = this.state;
    const from = isFromTurn ? turn.game.snapshot : turn.handover;
    const progress = { from: from ?? undefined, moves: undefined, sabotage: turn.sabotage ?? undefined };
    return changed(understanding.record, { agent: turn.agent, ...progress });
  }

  /** Puts settings in force. With a `record` that game begins; without one, this game goes on. */
  adopt(settings: Settings, understanding: Understood, record?: Settings): Promise<void> {
    if (record) this.interrupt();
    else this.land?.();
    return this.#enqueue(async () => {
      if (record || !this.state) return this.#open(settings, understanding, record ?? understanding.record);
      const { watch, turn, latest } = this.state;
      const { agent = "" } = understanding.record;
      if (understanding.pool !== this.state.understanding.pool) {
        // The new agent or figure needs another build of the engine, which continues from the turn on show.
        return this.#open(settings, understanding, { ...this.record(true), agent });
      }
      if (agent === turn.agent) return this.#set({ settings, understanding });
      await watch.call("setAgent", agent);
      const shown = await watch.call("view", piecesOf(turn));
      this.#set({ settings, understanding, turn: shown, latest: turn === latest ? shown : latest });
    });
  }

  /** Makes a change at the turn on show, once any falling piece has landed. Settles with whether it was made. */
  async sabotage(change: string, method: "sabotage" | "sabotageOnRations" = "sabotage"): Promise<boolean> {
    let isMade = false;
    this.land?.();
    await this.#enqueue(async () => {
      const { watch, turn: before } = this.state ?? {};
      const turn = before && (await watch?.call(method, `${piecesOf(before)}${change}`));
      if (!turn) return;
      isMade = true;
      this.#set({ turn, latest: turn });
      if (turn.game.ending) this.listener.advanced?.(turn, before);
    });
    return isMade;
  }

  /** Computes the next turn without showing it. It uses this game, since a copy would lack a code agent's memory. */
  async peek(signal: AbortSignal): Promise<WatchedView | undefined> {
    const turn = this.state?.turn;
    const isDue = () => !signal.aborted && this.state?.turn.game.snapshot === turn?.game.snapshot;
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
    const signal = this.interrupt();
    return this.#change(async ({ watch, latest }) => {
      if (signal.aborted) return;
      const turn = await watch.call("view", Math.min(Math.max(pieces, latest.game.earliest), piecesOf(latest)));
      this.#set(piecesOf(turn) === piecesOf(latest) ? { turn, latest: turn } : { turn });
    });
  }

  /** Closes the game and releases its worker. */
  close(): void {
    this.interrupt();
    this.#enqueue(async () => {
      this.state?.watch.close();
      this.state = undefined;
    });
  }

  /** Asks the worker for one slice of work, which may play fewer pieces than `count`, or none. */
  protected async advance(count: number, signal: AbortSignal): Promise<number> {
    let played = 0;
    await this.#change(async ({ watch, turn, latest }) => {
      if (signal.aborted) return;
      const next = await watch.call("advance", piecesOf(turn), piecesOf(turn) + count);
      const ahead = piecesOf(next) - piecesOf(turn);
      // The worker has now forgotten any turns that followed this one.
      if (turn !== latest) this.#set({ latest: turn });
      // A late answer is dropped, unless the worker has run too far ahead to go back to the turn on show.
      const isDropped = signal.aborted && ahead <= catalog.run_ahead;
      if (isDropped || (ahead === 0 && !next.game.ending)) return;
      played = ahead;
      if (ahead !== 1 || !this.isAnimated) return this.#show(next, turn);
      this.#set({ upcoming: next });
      await this.animate([next.game], () => this.#show(next, turn));
    });
    return played;
  }

  protected override interrupt(): AbortSignal {
    this.speedometer.clear();
    return super.interrupt();
  }

  #set(changes: Partial<GameState>): void {
    this.state = { ...(this.state as GameState), ...changes };
    this.changed();
  }

  /** If the worker dies during a task, the game is opened again from its record, and the task runs again. */
  #enqueue(task: () => Promise<void>): Promise<void> {
    const attempt = async (isRetry: boolean) => {
      const { state } = this;
      if (isRetry && state) await this.#open(state.settings, state.understanding, this.record(!this.shouldRun) ?? {});
      await task();
    };
    return this.queue.add(() => retrying(attempt));
  }

  /** Queues a task whose failure goes to the listener, not to the caller. */
  #change(task: (state: GameState) => Promise<void>): Promise<void> {
    return this.#enqueue(async () => this.state && task(this.state)).catch((error) => this.fail(error));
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
  }

  #show(turn: WatchedView, previous: WatchedView): void {
    if (this.shouldRun) this.speedometer.add(performance.now(), piecesOf(turn));
    this.#set({ turn, latest: turn, upcoming: undefined });
    this.listener.advanced?.(turn, previous);
  }
}
