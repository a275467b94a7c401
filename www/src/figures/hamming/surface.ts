// The top of the stack, with the piece's template on it.

import { nothing, svg, type TemplateResult } from "lit";
import type { Cell } from "../../engine/types";
import { filledCells, WIDTH } from "../../ui/board/scene";
import { cellsPath } from "../../ui/board/thumbnails";
import { costsOf, type Decision, type NetworkState, type PlacedNeuron, tidy } from "./decision";

/** How many rows of the board are shown. */
export const SURFACE_ROWS = 7;

/** The first row on show: just under the lowest column, unless that would hide the top of `unit`. */
function lowestRow({ board }: Decision, unit: PlacedNeuron | undefined): number {
  const heights = Array.from({ length: WIDTH }, () => 0);
  for (const [x, y] of filledCells(board)) heights[x] = Math.max(heights[x] ?? 0, y + 1);
  return Math.max(0, Math.min(...heights) - 1, (unit?.top ?? 0) - SURFACE_ROWS);
}

/** It is drawn from its own top left corner, so that it slides there as a whole. */
function template({ piece }: Decision, unit: PlacedNeuron, floor: number): TemplateResult {
  const own = ([x, y]: Cell): Cell => [x - unit.left, y - unit.top];
  const costs = costsOf(unit).filter(({ cell: [, y] }) => y >= floor);
  const bottom = Math.min(unit.bias, ...costs.map(({ cell: [, y] }) => y));
  const marks = costs.map(({ cell, amount, isHole }) => {
    const [x, y] = own(cell);
    return svg`<g class=${isHole ? "hole" : "open"}>
      <path d=${cellsPath([[x, y]])} /><text class="cell-label" x=${x + 0.5} y=${-y - 0.34}>${tidy(amount)}</text>
    </g>`;
  });
  return svg`<g class="template" transform="translate(${unit.left} ${floor - unit.top})">
    <path d=${cellsPath(unit.cells.map(own))} fill="var(--${piece})" />${marks}
    <rect class="box" width=${unit.layer.width} height=${unit.top - bottom} rx="0.12" />
  </g>`;
}

/** In units of a cell, with the bottom left corner at the origin. With no `unit`, the moves that are left show. */
export function surface(decision: Decision, { levels }: NetworkState, unit: PlacedNeuron | undefined): TemplateResult {
  const floor = lowestRow(decision, unit);
  const shown = (cells: Cell[]) =>
    cellsPath(cells.map(([x, y]): Cell => [x, y - floor]).filter(([, y]) => y >= 0 && y < SURFACE_ROWS));
  const survivor = ({ cells }: PlacedNeuron, index: number) =>
    svg`<path d=${shown(cells)} fill="var(--${decision.piece})" fill-opacity=${0.45 * (levels[index] ?? 0) ** 2} />`;
  return svg`<rect y=${-SURFACE_ROWS} width=${WIDTH} height=${SURFACE_ROWS} rx="0.2" fill="var(--surface)" />
    <path d=${shown(filledCells(decision.board).map(([x, y]) => [x, y]))} fill="var(--X)" fill-opacity="0.6" />
    ${unit ? nothing : decision.units.map(survivor)} ${unit ? template(decision, unit, floor) : nothing}`;
}
