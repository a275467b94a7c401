// What a modern game shows over its board: incoming garbage, words such as "T-spin double", and what is building up.

import { html } from "lit";
import type { Clear, GameView, ModernView } from "../../engine/types";
import { msg, t } from "../../engine/words";
import { SKY } from "./scene";

const SIZES = ["", msg("clear::single"), msg("clear::double"), msg("clear::triple"), msg("clear::tetris")];
/** For how many pieces a call-out stays while a game runs. */
const LINGER = 3;

/** The words for a clear. An ordinary single, double or triple has none. */
export function callOut({ lines, spin, spun, back_to_back, combo, perfect, surge }: Clear): string[] {
  // Only a T can make a full spin, so the other pieces' spins are not called minis.
  const name = spun === "T" && spin === "mini" ? t("Mini T-spin") : t("{spun}-spin", { spun });
  return [
    back_to_back && t("Back-to-back"),
    spun ? t("{spin} {size}", { spin: name, size: SIZES[lines] }).trim() : lines === 4 && t("Tetris"),
    combo > 0 && t("Combo {combo}", { combo }),
    surge > 0 && t("Surge sends {surge}", { surge }),
    perfect && t("Perfect clear"),
  ].filter(Boolean) as string[];
}

/** The words that stay while a chain stands. Its first clear is not back-to-back, so it is not counted. */
export function chainWords({ chain, surge }: ModernView): string[] {
  return [
    chain > 1 && t("Back-to-back ×{count}", { count: chain - 1 }),
    surge > 0 && t("Surge {surge}", { surge }),
  ].filter(Boolean) as string[];
}

export function perfectClearWords(pieces: number): string[] {
  return pieces > 0 ? [t("Perfect clear in {pieces}", { pieces })] : [];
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

/**
 * The garbage meter and the words, to be put in a `.well`. A research game has neither.
 * `perfectClearIn` is given once the turn's own move is known, since that may begin a perfect clear or give it up.
 */
export function modernMarks(turn: GameView | undefined, words: string[], perfectClearIn?: number): unknown {
  if (!turn?.modern) return "";
  const { pending } = turn.modern;
  const { rows } = turn.rules;
  const height = (100 * Math.min(pending, rows)) / (rows + SKY);
  const label = t("{pending|# garbage row|# garbage rows} waiting", { pending });
  const line = (style: string, words: string[]) =>
    html`<div class=${style}>${words.map((word) => html`<span>${word}</span>`)}</div>`;
  return html`<div class="pending" role="img" aria-label=${label} .style=${`height: ${height}%`}></div>
    ${line("lasting chain", chainWords(turn.modern))}${line("call-out", words)}
    ${line("lasting", perfectClearWords(perfectClearIn ?? turn.modern.perfect_clear.length))}`;
}
