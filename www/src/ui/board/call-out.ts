// What a modern game shows over its board: incoming garbage, and words such as "T-spin double".

import { html } from "lit";
import type { Clear, GameView } from "../../engine/types";
import { counted } from "../format";
import { SKY } from "./scene";

const SIZES = ["", "single", "double", "triple"];
/** For how many pieces a call-out stays while a game runs. */
const LINGER = 3;

/** The words for a clear. An ordinary single, double or triple has none. */
export function callOut({ lines, spin, back_to_back, combo, perfect }: Clear): string[] {
  const name = spin === "none" ? "" : `${spin === "mini" ? "Mini " : ""}T-spin ${SIZES[lines] ?? ""}`.trim();
  const words = [back_to_back && "Back-to-back", lines === 4 ? "Tetris" : name, combo > 0 && `Combo ${combo}`];
  return [...words, perfect && "Perfect clear"].filter((word) => typeof word === "string" && word !== "") as string[];
}

/** The words for the move that led to a turn. */
export function wordsAt(turn: GameView | undefined): string[] {
  const clear = turn?.modern?.arrival?.clear;
  return clear ? callOut(clear) : [];
}

/** Remembers the last special clear for a few pieces, so that its words can be read. */
export class CallOuts {
  #last: GameView | undefined;

  note(turn: GameView): void {
    if (wordsAt(turn).length > 0) this.#last = turn;
  }

  forget(): void {
    this.#last = undefined;
  }

  /** A paused game has only the words for its turn's own move. */
  words(turn: GameView | undefined, isPaused: boolean): string[] {
    const age = (turn?.state.pieces ?? 0) - (this.#last?.state.pieces ?? Infinity);
    return wordsAt(!isPaused && age >= 0 && age < LINGER ? this.#last : turn);
  }
}

/** The garbage meter and the words, to be put in a `.well`. A research game has neither. */
export function modernMarks(turn: GameView | undefined, words: string[]): unknown {
  if (!turn?.modern) return "";
  const { pending } = turn.modern;
  const { rows } = turn.rules;
  const height = (100 * Math.min(pending, rows)) / (rows + SKY);
  const label = `${counted(pending, "garbage row")} waiting`;
  return html`<div class="pending" role="img" aria-label=${label} .style=${`height: ${height}%`}></div>
    <div class="call-out">${words.map((word) => html`<span>${word}</span>`)}</div>`;
}
