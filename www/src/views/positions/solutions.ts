// What the solver has found, in words and pictures.

import { html, nothing, svg } from "lit";
import type { Answer, Grid, SolveProgress } from "../../engine/types";
import { filledCells, WIDTH } from "../../ui/board/scene";
import { cellsPath } from "../../ui/board/thumbnails";
import { counted, fixed, whole } from "../../ui/format";
import { isFilled } from "./cells";

const REQUIREMENTS = "The empty cells of the cleared lines must be a multiple of four, with a piece for every four.";

/** A chance is never rounded to 0% or 100% unless it is that. */
function percentage(chance: number): string {
  if (chance > 0 && chance < 0.001) return "under 0.1%";
  return chance < 1 && chance > 0.999 ? "over 99.9%" : `${fixed(100 * chance, 1)}%`;
}

/** The answer of a search that has ended. */
export function answerInWords({ queues, solved, chance, solutions, has_more }: Answer): string {
  if (queues > 1) return `A perfect clear for ${whole(solved)} of ${whole(queues)} queues, ${percentage(chance)}.`;
  if (solved === 0) return "These pieces make no perfect clear.";
  return has_more
    ? `The first ${whole(solutions.length)} solutions. There are more.`
    : `${counted(solutions.length, "solution")}.`;
}

/** How far a search has got that has not ended. */
export function progressInWords({ answer: { queues, solved, solutions }, share_done }: SolveProgress): string {
  const found =
    queues > 1 ? `${whole(solved)} of ${whole(queues)} queues solved` : counted(solutions.length, "solution");
  return `About ${Math.floor(100 * share_done)}% searched, with ${found} so far.`;
}

/** The stack that was there is grey, and the solution's pieces are in their colours. */
function picture(solution: Grid, board: Grid, order: string): unknown {
  const square = ([x, y, colour]: [number, number, string]) => {
    const isStack = isFilled(board, [x, y]);
    return svg`<path d=${cellsPath([[x, y]])} fill="var(--${isStack ? "X" : colour})" opacity=${isStack ? 0.4 : 1} />`;
  };
  return html`<li>
    <svg class="thumbnail" viewBox="0 ${-solution.length} ${WIDTH} ${solution.length}" role="img"
      aria-label="Rows from the top: ${solution.join(", ")}">${filledCells(solution).map(square)}</svg>
    <span class="hint">${[...order].join(" ")}</span>
  </li>`;
}

/** The solutions of a single queue so far. If a search ends with none, it says what one needs. */
export function solutionList({ answer: { solutions, solved }, orders, is_done }: SolveProgress, board: Grid): unknown {
  if (is_done && solved === 0) return html`<p class="hint">${REQUIREMENTS}</p>`;
  if (solutions.length === 0) return nothing;
  return html`<ol class="solutions" aria-label="Solutions, each with the order of its pieces">
      ${solutions.map((solution, index) => picture(solution, board, orders[index] ?? ""))}
    </ol>
    <p class="hint">The letters give the order of play. A piece is split where a line was cleared before it.</p>`;
}
