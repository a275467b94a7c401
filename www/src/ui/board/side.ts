// The numbers, the next pieces and the held piece beside a board.

import { html, type TemplateResult } from "lit";
import type { Piece, Rules } from "../../engine/types";
import { t } from "../../engine/words";
import { pieceIcon } from "./thumbnails";

export function stat(name: string, value: unknown, style = ""): TemplateResult {
  return html`<div class=${style}><dt>${name}</dt><dd>${value}</dd></div>`;
}

export function queueStats(rules: Pick<Rules, "preview" | "hold">, preview: Piece[], held: Piece | null): unknown[] {
  const upcoming = Array.from({ length: rules.preview }, (_, index) => pieceIcon(preview[index]));
  return [
    rules.preview > 0 ? stat(t("queue::Next"), upcoming, "next") : "",
    rules.hold ? stat(t("queue::Hold"), pieceIcon(held), "held") : "",
  ];
}

export function dangerStat(danger: number): TemplateResult {
  const level = Math.round(danger * 100);
  const help = t("How dangerous the board looks to the AI, from 0 (empty) to 100 (lost). It is not a probability.");
  return stat(
    t("Danger"),
    html`${level}<div class="meter" role="meter" aria-label=${t("Danger")} aria-valuenow=${level} title=${help}>
        <div .style=${`width: ${level}%`}></div>
      </div>`,
  );
}
