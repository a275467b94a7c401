// The turns of one game, in the order in which a clip needs them. Turns to come are played in a game of its own.

import type { Watch } from "virtual:bindings";
import type { Handle } from "../../engine/pool";
import type { Understood } from "../../engine/settings";
import type { Cell, GameView, Settings, WatchedView } from "../../engine/types";
import type { GameScene } from "../../figures/game";
import { fallMs, MAX_ANIMATED_SPEED } from "../../playback/playback";
import type { GameState } from "../../playback/watched-game";
import { CallOuts } from "../../ui/board/call-out";
import { landingScene, lineGhosts, turnScene } from "../../ui/board/scene";
import { changed } from "../../ui/settings";
import { closeAfter, type Take } from "./storyboard";
import { troubleAt } from "./trouble";

/** For how long the words for a change by sabotage stay. */
const TROUBLE_SECONDS = 1.2;

export const piecesOf = (turn: WatchedView) => turn.game.state.pieces;

/** The settings that start a game at this turn. */
export function recordAt({ record }: Understood, turn: WatchedView, agent = turn.agent): Settings {
  const progress = { from: turn.game.snapshot ?? undefined, moves: undefined, sabotage: turn.sabotage ?? undefined };
  return changed(record, { agent, ...progress });
}

/** A board, `share` of the way through the time of one piece: the piece waits, and then falls as it does on the page. */
export function movingScene(game: GameView, next: GameView | undefined, share: number, speed: number): GameScene {
  const { rows } = game.rules;
  const falling = (speed * fallMs(Boolean(game.modern), speed, true)) / 1000;
  const progress = 1 - (1 - share) / falling;
  const arrival = next?.modern?.arrival;
  const perfectClear = (arrival ?? game.modern)?.perfect_clear;
  const isFalling = progress > 0 && speed <= MAX_ANIMATED_SPEED;
  const scene =
    isFalling && next?.landing ? landingScene(rows, next.landing, progress, arrival?.poses) : turnScene(game, rows);
  return { ...scene, game, perfectClear, ghosts: lineGhosts(perfectClear) };
}

/** The turns from `first` to the one on show, as far as the figure's own game still has them. */
export async function pastTurns({ watch, turn }: Pick<GameState, "watch" | "turn">, first: number) {
  const from = Math.max(turn.game.earliest, Math.floor(first));
  const length = Math.max(0, piecesOf(turn) - from);
  const asked = Array.from({ length }, (_, index) => watch.call("view", from + index).catch(() => undefined));
  // A fast game may have forgotten the oldest by now.
  const turns = await Promise.all(asked);
  const lost = turns.findLastIndex((past, index) => !past || piecesOf(past) !== from + index);
  return [...(turns.slice(lost + 1) as WatchedView[]), turn];
}

export class GameTrack {
  /** The turn that was last asked for, and those after it that are known. */
  #turns: WatchedView[];
  #watch: Handle<Watch> | undefined;
  #callOuts = new CallOuts();
  /** The last changes by sabotage, and their turn. */
  #trouble = { pieces: -1, words: [] as string[], cells: [] as Cell[] };

  /** `turns` follow each other. With an `understanding`, its agent plays on from the last of them. */
  constructor(
    turns: WatchedView[],
    private speed: number,
    private take: Take,
    understanding?: Understood,
  ) {
    this.#turns = [...turns];
    this.#watch = understanding?.pool.open("Watch", recordAt(understanding, turns.at(-1) as WatchedView));
    closeAfter(take, this);
    this.#note();
  }

  get turn(): WatchedView {
    return this.#turns[0] as WatchedView;
  }

  /** The spec of the agent that makes the move of `turn`. */
  get mover(): string {
    return this.#turns[1]?.played_by ?? this.turn.agent;
  }

  close(): void {
    this.#watch?.close();
    this.#watch = undefined;
  }

  /** Another agent takes over after the moves that are known. */
  async setAgent(spec: string): Promise<void> {
    await this.#watch?.call("setAgent", spec);
  }

  /** The board after so many pieces. A fraction is within the next move. The last turn stays for ever. */
  async sceneAt(position: number): Promise<GameScene> {
    while (piecesOf(this.turn) + 1 <= position && (await this.#next())) {
      this.#turns.shift();
      this.#note();
    }
    const { game } = this.turn;
    const share = position - game.state.pieces;
    const next = share > 0 ? await this.#next() : undefined;
    this.take.useLanguage();
    const scene = movingScene(game, next?.game, share, this.speed);
    const { pieces, words, cells } = this.#trouble;
    const isNow = pieces === game.state.pieces;
    const lingers = isNow || position - pieces < TROUBLE_SECONDS * this.speed;
    const trouble = { words: lingers ? words : [], cells: isNow && !scene.clearing ? cells : [] };
    return { ...scene, trouble, words: this.#callOuts.words(game, false) };
  }

  /** Remembers the call-outs of the turn that was reached. */
  #note(): void {
    const { game, sabotage } = this.turn;
    this.take.useLanguage();
    this.#callOuts.note(game);
    const trouble = troubleAt(sabotage ?? "", game.state);
    if (trouble.words.length > 0) this.#trouble = { ...trouble, pieces: game.state.pieces };
  }

  async #next(): Promise<WatchedView | undefined> {
    const pieces = piecesOf(this.turn);
    // Each call is one slice of a search, which may not reach a move.
    while (this.#turns.length === 1 && this.#watch && !this.turn.game.ending) {
      const next = await this.#watch.call("advance", pieces, pieces + 1);
      if (piecesOf(next) > pieces) this.#turns.push(next);
      else if (next.game.ending) this.#turns = [next];
    }
    this.take.signal.throwIfAborted();
    return this.#turns[1];
  }
}
