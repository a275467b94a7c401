// What the solver has found, in words and pictures.

import { html, nothing, svg } from "lit";
import type { Answer, Grid, SolveProgress } from "../../engine/types";
import { t } from "../../engine/words";
import { filledCells, WIDTH } from "../../ui/board/scene";
import { cellsPath } from "../../ui/board/thumbnails";
import { fixed } from "../../ui/format";
import { isFilled } from "./cells";

/** A chance is never rounded to 0% or 100% unless it is that. */
function percentage(chance: number): string {
  if (chance > 0 && chance < 0.001) return t("under 0.1%");
  return chance < 1 && chance > 0.999 ? t("over 99.9%") : `${fixed(100 * chance, 1)}%`;
}

/** The answer of a search that has ended. */
export function answerInWords({ queues, solved, chance, solutions, has_more }: Answer): string {
  if (queues > 1) {
    return t("A perfect clear is possible for {solved} of {queues} queues ({chance}).", {
      solved,
      queues,
      chance: percentage(chance),
    });
  }
  if (solved === 0) return t("These pieces make no perfect clear.");
  const count = solutions.length;
  return has_more
    ? t("These are the first {count} solutions. There are more.", { count })
    : t("{count|# solution|# solutions}.", { count });
}

/** How far a search has got that has not ended. */
export function progressInWords({ answer: { queues, solved, solutions }, share_done }: SolveProgress): string {
  const percent = Math.floor(100 * share_done);
  return queues > 1
    ? t("About {percent}% searched, with {solved} of {queues} queues solved so far.", { percent, solved, queues })
    : t("About {percent}% searched, with {count|# solution|# solutions} so far.", { percent, count: solutions.length });
}

/** The stack that was there is grey, and the solution's pieces are in their colours. */
function picture(solution: Grid, board: Grid, order: string): unknown {
  const square = ([x, y, colour]: [number, number, string]) => {
    const isStack = isFilled(board, [x, y]);
    return svg`<path d=${cellsPath([[x, y]])} fill="var(--${isStack ? "X" : colour})" opacity=${isStack ? 0.4 : 1} />`;
  };
  return html`<li>
    <svg class="thumbnail" viewBox="0 ${-solution.length} ${WIDTH} ${solution.length}" role="img"
      aria-label=${t("Rows from the top: {rows}", { rows: solution })}>${filledCells(solution).map(square)}</svg>
    <span class="hint">${[...order].join(" ")}</span>
  </li>`;
}

/** The solutions of a single queue so far. If a search ends with none, it says what one needs. */
export function solutionList({ answer: { solutions, solved }, orders, is_done }: SolveProgress, board: Grid): unknown {
  if (is_done && solved === 0) {
    const needs = t(
      "A perfect clear fills every empty cell in the lines that it clears. Each piece fills four cells. So the number of empty cells must be a multiple of four, and there must be enough pieces.",
    );
    return html`<p class="hint">${needs}</p>`;
  }
  if (solutions.length === 0) return nothing;
  return html`<ol class="solutions" aria-label=${t("Solutions, each with the order of its pieces")}>
      ${solutions.map((solution, index) => picture(solution, board, orders[index] ?? ""))}
    </ol>
    <p class="hint">${t("The letters show the order of the pieces. A piece looks split if a line between its parts was cleared earlier.")}</p>`;
}
