// A board as shapes within a figure.

import { nothing, svg, type TemplateResult } from "lit";
import type { Cell } from "../engine/types";
import { filledCells, type Ghost, inSight, type Scene, WIDTH } from "../ui/board/scene";
import { cellsPath } from "../ui/board/thumbnails";

/** Where a board's top left corner lies, and how wide it is, in the figure's units. */
export interface Place {
  x: number;
  y: number;
  width: number;
}

function stack({ rows: ceiling, board, active, clearing }: Scene): TemplateResult[] {
  const { rows = [], progress = 0 } = clearing ?? {};
  const byColour = new Map<string, string>();
  const inHand = active ? inSight(active.cells, ceiling).map(([x, y]) => [x, y, active.piece] as const) : [];
  for (const [x, y, colour] of [...filledCells(board), ...inHand]) {
    // Full rows shrink, and those above them sink.
    const sunk = y - progress * rows.filter((row) => row < y).length;
    const height = 0.9 * (1 - progress);
    const path = rows.includes(y) ? `M${x + 0.05} ${-sunk - 0.05}h.9v${-height}h-.9z` : cellsPath([[x, sunk]]);
    byColour.set(colour, (byColour.get(colour) ?? "") + path);
  }
  return [...byColour].map(([colour, path]) => svg`<path d=${path} fill="var(--${colour})" />`);
}

function label(text: string, [x, y]: Cell, colour: string): TemplateResult {
  return svg`<text class="cell-label" x=${x + 0.5} y=${-y - 0.33} fill="var(--${colour})">${text}</text>`;
}

function ghost({ piece, cells, label: text, emphasised, isPlanned }: Ghost, index: number): TemplateResult {
  const cell = cells[index % cells.length];
  return svg`<path d=${cellsPath(cells)} fill="var(--${piece})" fill-opacity=${emphasised ? 0.6 : 0.25}
    stroke=${isPlanned ? "none" : "var(--text)"} stroke-width=${emphasised ? 0.07 : 0.02} />
    ${text && cell ? label(text, cell, "text") : nothing}`;
}

/** The scene's `rows` rows. A piece that waits above them is drawn above the place. */
export function boardShape(scene: Scene, { x, y, width }: Place): TemplateResult {
  const marks = (scene.marks ?? []).map(
    ({ x, y, amount }) =>
      svg`<path d=${cellsPath([[x, y]])} fill="var(--text)" />${label(`${amount}`, [x, y], "background")}`,
  );
  const heat = scene.heat?.map(
    ([x, y, strength]) =>
      svg`<path d=${cellsPath([[x, y]])} fill="var(--danger)" fill-opacity=${strength.toFixed(2)} />`,
  );
  return svg`<g transform="translate(${x} ${y}) scale(${width / WIDTH}) translate(0 ${scene.rows})">
    <rect y=${-scene.rows} width=${WIDTH} height=${scene.rows} rx="0.2" fill="var(--surface)" />
    ${stack(scene)}${scene.clearing ? nothing : [heat, scene.ghosts?.map(ghost)]}${marks}
  </g>`;
}
