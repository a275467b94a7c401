// A game as one picture: its board, with the held piece, the queue, its numbers and its call-outs.

import { html, nothing, svg, type TemplateResult } from "lit";
import type { Cell, GameView, Piece, PlannedPiece } from "../engine/types";
import { t, words } from "../engine/words";
import { chainWords, perfectClearWords } from "../ui/board/call-out";
import { type Scene, SKY, WIDTH, waiting } from "../ui/board/scene";
import { cellsPath } from "../ui/board/thumbnails";
import { ENDINGS, textWidth } from "../ui/format";
import { boardShape } from "./board";

/** A board, and what stands around it. */
export interface GameScene extends Scene {
  game?: GameView | undefined;
  /** The words over the board, such as "Tetris". */
  words?: string[] | undefined;
  /** The perfect clear of the move that is being made, in place of the turn's own. */
  perfectClear?: PlannedPiece[] | undefined;
  stats?: [name: string, value: string][];
  /** What sabotage has just done: in words, and the cells that it changed. */
  trouble?: { words: string[]; cells: Cell[] };
}

/** Sizes are in cells. */
const COLUMN = { width: 3.2, gap: 0.5, heading: 0.9, piece: 1.8, stat: 2 };
const ICON_SCALE = 0.66;
const CALL_OUT = { height: 1.25, letter: 0.42 };
/** Text is set at this many times its size and scaled down, since browsers round tiny fonts. */
const TEXT_SCALE = 20;

function text(words: string, x: number, y: number, size: number, colour: string, anchor = "start"): TemplateResult {
  return svg`<text transform="translate(${x} ${y}) scale(${1 / TEXT_SCALE})" font-size=${size * TEXT_SCALE}
    font-weight=${colour === "muted" ? 400 : 600} fill="var(--${colour})" text-anchor=${anchor}>${words}</text>`;
}

function pieces(heading: string, list: (Piece | null)[], x: number): TemplateResult {
  const icon = (piece: Piece | null, index: number) => {
    if (!piece) return nothing;
    const { cells } = waiting(piece, 0);
    const left = Math.min(...cells.map(([x]) => x));
    const floor = COLUMN.heading + (index + 1) * COLUMN.piece - 0.4;
    return svg`<path transform="translate(${x} ${floor}) scale(${ICON_SCALE}) translate(${-left} 0)"
      d=${cellsPath(cells)} fill="var(--${piece})" />`;
  };
  return svg`${text(heading, x, 0.6, 0.62, "muted")}${list.map(icon)}`;
}

/** Where the parts of a picture lie. It depends on the rules alone, so it is the same in every frame of a clip. */
export function gameLayout({ rows, game, stats = [] }: GameScene) {
  const { hold = false, preview = 0 } = game?.rules ?? {};
  const statsTop = hold ? COLUMN.heading + COLUMN.piece + 0.4 : 0;
  // The meter of incoming garbage stands left of the board.
  const left = hold || stats.length > 0 ? COLUMN.width + COLUMN.gap : game?.modern ? COLUMN.gap : 0;
  const columns = Math.max(statsTop + stats.length * COLUMN.stat, preview && COLUMN.heading + preview * COLUMN.piece);
  return {
    left,
    statsTop,
    width: left + WIDTH + (preview > 0 ? COLUMN.width : 0),
    height: SKY + Math.max(rows, columns),
  };
}

function callOuts({ rows, game, words: called = [], trouble }: GameScene): TemplateResult[] {
  const lines = [
    ...(trouble?.words.length ? [[t("Sabotage!"), "text"]] : []),
    ...(trouble?.words ?? []).map((line) => [line, "danger"]),
    ...called.map((line) => [line, "accent"]),
    ...(game?.ending ? [[words(ENDINGS[game.ending]), "text"]] : []),
  ];
  return lines.map(([line = "", colour], index) => {
    const width = Math.min(WIDTH, 1 + CALL_OUT.letter * textWidth(line));
    const top = (game?.modern ? 0.12 : 0.08) * rows + index * (CALL_OUT.height + 0.2);
    return svg`<rect x=${(WIDTH - width) / 2} y=${top} width=${width} height=${CALL_OUT.height} rx="0.35"
        fill="var(--${colour})" />${text(line, WIDTH / 2, top + 0.87, 0.7, "background", "middle")}`;
  });
}

/** The words that stay: the chain above the call-outs, and a perfect clear just above its pieces. */
function standingWords({ rows, game, perfectClear }: GameScene): TemplateResult[] {
  if (!game?.modern) return [];
  const line = (words: string[], y: number) => text(words.join(" · "), WIDTH / 2, y, 0.66, "accent", "middle");
  return [
    line(chainWords(game.modern), 1.9),
    line(perfectClearWords((perfectClear ?? game.modern.perfect_clear).length), rows - 6.6),
  ];
}

/** In units of a cell, from the top left corner of `gameLayout`. */
export function gameShape(scene: GameScene): TemplateResult {
  const { rows, game, stats = [], trouble } = scene;
  const { left, statsTop } = gameLayout(scene);
  const pending = Math.min(rows, game?.modern?.pending ?? 0);
  const stat = ([name, value]: [string, string], index: number) => {
    const top = statsTop + index * COLUMN.stat;
    return svg`${text(name, 0, top + 0.6, textWidth(name) > 8 ? 0.52 : 0.62, "muted")}${text(value, 0, top + 1.5, value.length > 6 ? 0.6 : 0.85, "text")}`;
  };
  return svg`<g transform="translate(0 ${SKY})">
    ${game?.rules.hold ? pieces(t("queue::Hold"), [game.held], 0) : nothing}${stats.map(stat)}
    ${game?.rules.preview ? pieces(t("queue::Next"), game.preview, left + WIDTH + COLUMN.gap) : nothing}
    <g transform="translate(${left} 0)">
      ${boardShape(scene, { x: 0, y: 0, width: WIDTH })}
      <rect x="-0.35" y=${rows - pending} width="0.25" height=${pending} rx="0.12" fill="var(--danger)" />
      <path transform="translate(0 ${rows})" d=${cellsPath(trouble?.cells ?? [])} fill="none" stroke="var(--danger)"
        stroke-width="0.12" />
      ${standingWords(scene)}${callOuts(scene)}
    </g>
  </g>`;
}

export function gamePicture(scene: GameScene): TemplateResult {
  const { width, height } = gameLayout(scene);
  return html`<svg class="picture" viewBox="0 0 ${width} ${height}">${gameShape(scene)}</svg>`;
}
