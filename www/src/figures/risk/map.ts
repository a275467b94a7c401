// What the risk network fears on a board: the cells and columns that raise its risk, and the piece that it dreads.

import { html, nothing, svg, type TemplateResult } from "lit";
import type { BestReply, RiskMap, RiskyCell } from "../../engine/types";
import { msg, t } from "../../engine/words";
import { type Heat, WIDTH, waiting } from "../../ui/board/scene";
import { cellsPath } from "../../ui/board/thumbnails";
import { figure } from "../../ui/format";
import { textTable } from "../../ui/table";
import { boardShape } from "../board";
import { replyInWords, riskInWords, worstReply } from "./wording";

/** A cell or a column that multiplies the risk by this much is drawn at full strength, unless another does more. */
const STRONG_FACTOR = 8;
/** So many of the worst cells get their number. */
const NUMBERED_CELLS = 5;
const BAR_HEIGHT = 30;
const HEADING = 16;
const MAX_CELL = 30;

export const TITLE = msg("What the network fears");
export const METHOD = msg(
  "×3 marks a cell or column that makes the risk 3 times as high. To find this, we change it and ask the network again (occlusion).",
);

function strengthOf(factor: number, all: number[]): number {
  return Math.max(0, Math.log(factor)) / Math.log(Math.max(STRONG_FACTOR, ...all));
}

function times(factor: number): string {
  return `×${factor < 10 ? factor.toFixed(1) : factor < 1000 ? Math.round(factor) : "999+"}`;
}

export function heatOf({ cells }: RiskMap): Heat[] {
  const factors = cells.map(({ factor }) => factor);
  return cells.map(({ cell: [x, y], factor }) => [x, y, 0.15 + 0.8 * strengthOf(factor, factors)]);
}

export function riskSentence({ risk, replies, columns }: RiskMap): string {
  const { piece } = worstReply(replies);
  const worst = Math.max(...columns);
  const column = columns.indexOf(worst) + 1;
  const args = { risk: riskInWords(risk), piece, column };
  const sentence = t("The network puts the risk of losing at {risk}. The worst next piece is {piece}.", args);
  return worst >= 1.1 ? `${sentence} ${t("Column {column} adds the most risk.", args)}` : sentence;
}

function text(words: string, x: number, y: number, style = ""): TemplateResult {
  return svg`<text class="words ${style}" x=${x} y=${y}>${words}</text>`;
}

function boardWithColumns(map: RiskMap, width: number, height: number): { shapes: TemplateResult; width: number } {
  const top = HEADING + BAR_HEIGHT + 14;
  // A tall board is cut off above its stack, so that its cells can be large.
  const needed = Math.min(map.rows, Math.max(8, map.board.length + 2));
  const cell = Math.min(MAX_CELL, width / WIDTH, (height - top) / needed);
  const rows = Math.min(map.rows, Math.floor((height - top) / cell + 0.01));
  const worst = Math.max(...map.columns);
  const bar = (factor: number, x: number) => {
    const length = Math.max(1, BAR_HEIGHT * strengthOf(factor, map.columns));
    const middle = Math.min(cell * WIDTH - 14, Math.max(14, (x + 0.5) * cell));
    return svg`<rect class="risk-bar" x=${(x + 0.15) * cell} y=${top - 3 - length} width=${0.7 * cell} height=${length} />
      ${factor === worst && factor >= 1.1 ? text(times(factor), middle, top - 6 - length, "middle strong") : nothing}`;
  };
  const number = ({ cell: [x, y], factor }: RiskyCell) =>
    svg`<text class="factor" x=${(x + 0.5) * cell} y=${top + (rows - y - 0.36) * cell} font-size=${0.34 * cell}>${times(factor)}</text>`;
  const scene = { rows, board: map.board, heat: heatOf(map) };
  const shapes = svg`${text(t("Columns and cells"), 0, 11, "strong")}${map.columns.map(bar)}
    ${boardShape(scene, { x: 0, y: top, width: cell * WIDTH })}${map.cells.slice(0, NUMBERED_CELLS).map(number)}`;
  return { shapes, width: cell * WIDTH };
}

function pieceBars({ replies }: RiskMap, left: number, width: number, height: number): TemplateResult {
  const worst = worstReply(replies);
  const pitch = Math.min(46, (height - HEADING) / replies.length);
  const row = (reply: BestReply, index: number) => {
    const y = HEADING + (index + 0.5) * pitch;
    const { cells } = waiting(reply.piece, 0);
    const length = Math.max(1, ((width - 38) * reply.risk) / worst.risk);
    return svg`<path transform="translate(${left} ${y + 8}) scale(7.5) translate(${-Math.min(...cells.map(([x]) => x))} 0)"
        d=${cellsPath(cells)} fill="var(--${reply.piece})" />
      <rect class="risk-bar ${reply === worst ? "" : "mild"}" x=${left + 38} y=${y + 3} width=${length} height="6" />
      ${text(replyInWords(reply, width < 170), left + 38, y - 1, reply === worst ? "strong" : "")}`;
  };
  return svg`${text(t("Risk by next piece"), left, 11, "strong")}${replies.map(row)}`;
}

export function riskShapes(map: RiskMap, [width, height]: [number, number]): TemplateResult {
  const board = boardWithColumns(map, Math.min(0.62 * width, width - 140), height);
  const left = Math.max(board.width, 110) + 16;
  return svg`<g class="risk-map">${board.shapes}${pieceBars(map, left, Math.min(260, width - left), height)}</g>`;
}

export function riskTables({ cells, columns, replies }: RiskMap): TemplateResult {
  const cellRow = ({ cell: [x, y], factor }: RiskyCell) => [`${x + 1}`, `${y + 1}`, figure(factor)];
  return html`${textTable(
    [t("Piece"), t("Risk")],
    replies.map((reply) => [reply.piece, replyInWords(reply)]),
  )}
    ${textTable(
      [t("Column"), t("Multiplies the risk by")],
      columns.map((factor, x) => [`${x + 1}`, figure(factor)]),
    )}
    ${textTable([t("Column"), t("Row"), t("Multiplies the risk by")], cells.slice(0, NUMBERED_CELLS).map(cellRow))}`;
}
