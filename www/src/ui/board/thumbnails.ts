// Small pictures in SVG: pieces, and boards with one move on them.

import { html, svg, type TemplateResult } from "lit";
import type { Cell, Grid, Piece, Step } from "../../engine/types";
import { t } from "../../engine/words";
import { moveLabel } from "../format";
import { filledCells, type Shape, WIDTH, waiting } from "./scene";

/** An SVG path of cells, each one unit wide, with the floor at 0 and the stack above it. */
export function cellsPath(cells: Cell[]): string {
  return cells.map(([x, y]) => `M${x + 0.05} ${-y - 0.95}h.9v.9h-.9z`).join("");
}

function squares(cells: Cell[], colour: string): TemplateResult {
  return svg`<path d=${cellsPath(cells)} fill="var(--${colour})" />`;
}

export function pieceIcon(piece: Piece | null | undefined): TemplateResult {
  const cells = piece ? waiting(piece, 0).cells : [];
  return html`<svg class="piece" viewBox="${cells[0]?.[0] ?? 0} -2 4 2" role="img" aria-label=${piece ?? t("none")}>
    ${piece && squares(cells, piece)}
  </svg>`;
}

/** A piece in the pose in which it lands. */
export function poseIcon({ piece, cells }: Shape): TemplateResult {
  const middle = (axis: 0 | 1) => {
    const values = cells.map((cell) => cell[axis]);
    return (Math.min(...values) + Math.max(...values) + 1) / 2;
  };
  return html`<svg class="icon" viewBox="${middle(0) - 2} ${-middle(1) - 2} 4 4" aria-hidden="true">
    ${squares(cells, piece)}
  </svg>`;
}

function smallBoard(board: Grid, rows: number, label: string, move?: TemplateResult): TemplateResult {
  const stack = filledCells(board).map(([x, y]): Cell => [x, y]);
  return html`<svg class="thumbnail" viewBox="0 ${-rows} ${WIDTH} ${rows}" role="img" aria-label=${label}>
    <g opacity="0.55">${squares(stack, "X")}</g>
    <g stroke="var(--text)" stroke-width="0.14">${move}</g>
  </svg>`;
}

/** The lowest `rows` rows of a board in grey, with a move in colour and outlined. */
export function thumbnail(step: Step, rows: number): TemplateResult {
  return smallBoard(step.board, rows, moveLabel(step), squares(step.cells, step.piece));
}

export function boardPicture(board: Grid): TemplateResult {
  return smallBoard(board, board.length + 1, t("A stack {height} high", { height: board.length }));
}

/** How many rows show all of these steps. */
export function rowsFor(steps: Step[]): number {
  return Math.max(6, ...steps.flatMap(({ board, cells }) => [board.length, ...cells.map(([, y]) => y + 1)]));
}
