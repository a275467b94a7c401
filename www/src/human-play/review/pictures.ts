// What a review draws: the cost of every move, and a faulted move beside the coach's line.

import { html, svg } from "lit";
import type { CoachFeedback, LineMove } from "../../engine/types";
import { t, words } from "../../engine/words";
import { rowsFor, thumbnail } from "../../ui/board/thumbnails";
import { type FaultedMove, isFaulted } from "./faulted-moves";

/** A short game's bars are no wider than those of a game this long. */
const FEWEST_BARS = 40;
/** The height of a move that cost nothing, as a share of the strip's. */
const STUB = 0.06;

/** A bar for each judged move. Its height is the square root of the cost, so that one huge cost hides no others. */
export function costStrip(appraisals: (CoachFeedback | undefined)[]): unknown {
  const critiques = appraisals.map((appraisal) => appraisal?.critique);
  const highest = Math.max(...critiques.map((critique) => (critique && isFaulted(critique) ? critique.cost : 0)));
  const bars = critiques.map((critique, index) => {
    if (!critique) return "";
    const height = STUB + (1 - STUB) * (highest > 0 ? Math.min(1, Math.sqrt(critique.cost / highest)) : 0);
    return svg`<rect class=${critique.grade} x=${index + 0.1} y=${1 - height} width="0.8" height=${height} />`;
  });
  return html`<figure class="costs">
    <svg viewBox="0 0 ${Math.max(FEWEST_BARS, bars.length)} 1" preserveAspectRatio="none" aria-hidden="true">${bars}</svg>
    <figcaption>${t("Each bar is one move, from first to last. A taller bar is a worse move.")}</figcaption>
  </figure>`;
}

export function lines({ critique, better }: FaultedMove): unknown {
  const played = critique.line.slice(0, 1);
  const rows = rowsFor([...played, ...better.line]);
  const picture = (move: LineMove, name: string, style = "") => {
    const caption = html`<b>${name}</b> ${move.hold ? t("(hold)") : ""}<br />${words(move.clear)}`;
    return html`<figure class=${style}>${thumbnail(move, rows)}<figcaption>${caption}</figcaption></figure>`;
  };
  return html`<div class="lines">
    ${played.map((move) => picture(move, t("move::Yours"), "played"))}
    ${better.line.map((move, index) => (index === 0 ? picture(move, t("move::Better"), "better") : picture(move, `+${index}`)))}
  </div>`;
}
