// The recent past of a game: its danger as a line, and a slider to go back through it.

import { html, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { StackLab } from "../elements/stack-lab/stack-lab";
import type { WatchedView } from "../engine/types";
import { count, counted } from "../ui/format";
import { inputValue } from "../ui/forms/fields";
import { sleep } from "../ui/motion";
import type { GameState, WatchedGame } from "./watched-game";

const REFRESH_MS = 200;

/** The points of a line in a unit square. */
export function dangerPoints(dangers: ArrayLike<number>): string {
  const point = (danger: number, index: number) =>
    `${(index / (dangers.length - 1 || 1)).toFixed(3)},${(1 - danger).toFixed(2)}`;
  return Array.from(dangers, point).join(" ");
}

/** The danger of every turn that is kept, fetched a few times a second. */
export class DangerLine {
  points = "";
  #drawnFor: WatchedView | undefined;
  #isWaiting = false;

  constructor(private onChange: () => void) {}

  async follow(state: GameState | undefined): Promise<void> {
    if (!state || this.#isWaiting || this.#drawnFor === state.latest) return;
    this.#isWaiting = true;
    this.#drawnFor = state.latest;
    const { earliest, state: last } = state.latest.game;
    // A failure here is a failure of the game too, which reports it.
    const dangers = await state.watch.call("dangers", earliest, last.pieces).catch(() => []);
    this.points = dangerPoints(dangers);
    this.onChange();
    await sleep(REFRESH_MS);
    this.#isWaiting = false;
    this.onChange();
  }
}

export function timeline(element: StackLab, game: WatchedGame, line: DangerLine): TemplateResult {
  const first = game.state?.latest.game.earliest ?? 0;
  const last = game.state?.latest.game.state.pieces ?? 0;
  const shown = element.state.pieces;
  const seek = (event: Event) => {
    const pieces = first + Number(inputValue(event));
    element.pause();
    game.seek(pieces);
  };
  return html`<div class="slider">
    <label for="timeline">Timeline</label>
    <div>
      <svg class="danger-line" viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label="Danger over time">
        <polyline points=${line.points} />
      </svg>
      <input id="timeline" type="range" max=${last - first} .value=${live(String(shown - first))}
        aria-valuetext="after ${counted(shown, "piece")}" @pointerdown=${() => element.pause()} @input=${seek} />
    </div>
    <span class="hint">Piece ${count(shown + 1)}</span>
  </div>`;
}
