// The numbers, the next pieces and the held piece beside a board.

import { html, type TemplateResult } from "lit";
import type { Piece, Rules } from "../../engine/types";
import { pieceIcon } from "./thumbnails";

export function stat(name: string, value: unknown, style = ""): TemplateResult {
  return html`<div class=${style}><dt>${name}</dt><dd>${value}</dd></div>`;
}

export function queueStats(rules: Pick<Rules, "preview" | "hold">, preview: Piece[], held: Piece | null): unknown[] {
  const upcoming = Array.from({ length: rules.preview }, (_, index) => pieceIcon(preview[index]));
  return [
    rules.preview > 0 ? stat("Next", upcoming, "next") : "",
    rules.hold ? stat("Hold", pieceIcon(held), "held") : "",
  ];
}

export function dangerStat(danger: number): TemplateResult {
  const level = Math.round(danger * 100);
  const help = "The risk network's view of the board, from 0 (as safe as an empty one) to 100 (lost). Not a chance.";
  return stat(
    "Danger",
    html`${level}<div class="meter" role="meter" aria-label="Danger" aria-valuenow=${level} title=${help}>
        <div .style=${`width: ${level}%`}></div>
      </div>`,
  );
}
