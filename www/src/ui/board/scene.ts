// What a board shows at one instant, and how a move plays out over time.

import catalog from "virtual:catalog";
import type { Cell, GameView, Grid, Landing, Mark, Piece } from "../../engine/types";

export const WIDTH = 10;
/** Rows drawn above the ceiling, where the piece in hand waits. */
export const SKY = 2;

/** The time to fall one row, and that of a key after a fall, relative to that of a key at the top. */
const ROW_TIME = 0.25;
const TUCK_TIME = 4;

export interface Shape {
  piece: Piece;
  /** Fractions are allowed, for a piece on its way. */
  cells: Cell[];
}

export interface Ghost extends Shape {
  label?: string;
  emphasised?: boolean;
  /** A later piece of a plan, which has no outline. */
  isPlanned?: boolean;
}

/** A cell that is tinted red, with a strength from 0 to 1. */
export type Heat = [x: number, y: number, strength: number];

export interface Scene {
  rows: number;
  board: Grid;
  active?: Shape | undefined;
  ghosts?: Ghost[] | undefined;
  marks?: Mark[] | undefined;
  heat?: Heat[] | undefined;
  /** Rows that are shrinking away, and how far they have got, from 0 to 1. */
  clearing?: { rows: number[]; progress: number };
}

/** A piece as it spawns over a board `rows` high. */
export function waiting(piece: Piece, rows: number): Shape {
  return { piece, cells: (catalog.shapes[piece] ?? []).map(([x, y]) => [x, y + rows]) };
}

/** A piece that is above the sky, as one that spawns under TETR.IO's rules is, is drawn at the top of the sky. */
export function inSight(cells: Cell[], rows: number): Cell[] {
  const excess = Math.max(0, ...cells.map(([, y]) => y + 1 - rows - SKY));
  return cells.map(([x, y]) => [x, y - excess]);
}

/** A turn's stack, its piece where that spawns, and any perfect clear that is under way. */
export function turnScene(game: GameView | undefined, rows: number): Scene {
  const isLower = game?.modern && game.rules.ruleset === "guideline";
  const active = game?.piece && !game.ending ? waiting(game.piece, isLower ? rows - 1 : rows) : undefined;
  return { rows, board: game?.state.board ?? [], active, ghosts: lineGhosts(game?.modern?.perfect_clear) };
}

/** A move and the plan that follows it, if there is one. */
export function lineGhosts([move, ...plan]: Shape[] = []): Ghost[] | undefined {
  return move && [{ ...move, emphasised: true }, ...planGhosts(plan)];
}

/** The later pieces of a plan, numbered from +1. */
export function planGhosts(plan: Shape[]): Ghost[] {
  return plan.map((shape, index) => ({ ...shape, label: `+${index + 1}`, isPlanned: true }));
}

/** Every filled cell, with the letter that names its colour. */
export function filledCells(board: Grid): [x: number, y: number, colour: string][] {
  return board.flatMap((row, index) =>
    [...row].flatMap((symbol, x): [number, number, string][] =>
      symbol === "." ? [] : [[x, board.length - 1 - index, symbol === "#" ? "X" : symbol]],
    ),
  );
}

/** The piece slides to its column, then falls. `way` goes from 0 to 1. */
function droppedCells(rows: number, cells: Cell[], way: number): Cell[] {
  const left = Math.min(...cells.map(([x]) => x));
  const bottom = Math.min(...cells.map(([, y]) => y));
  const top = Math.max(...cells.map(([, y]) => y)) + 1;
  const dx = (3.5 - left) * (1 - phase(way, 0, 0.4)) ** 2;
  const dy = Math.min(rows - bottom, rows + SKY - top) * (1 - phase(way, 0.35, 1) ** 2);
  return cells.map(([x, y]) => [x + dx, y + dy]);
}

/** The piece goes through the pose after each of its keys, then drops. Keys after a fall get time to be seen. */
function steeredCells(poses: Cell[][], last: Cell[], way: number): Cell[] {
  const path = [...poses, last];
  let hasFallen = false;
  const legs = poses.map((from, index) => {
    const to = path[index + 1] ?? last;
    const rows = (from[0]?.[1] ?? 0) - (to[0]?.[1] ?? 0);
    const isFall = rows >= 0 && from.every(([x, y], cell) => `${[x, y - rows]}` === `${to[cell]}`);
    hasFallen ||= isFall;
    return { from, rows: isFall ? rows : 0, time: isFall ? rows * ROW_TIME : hasFallen ? TUCK_TIME : 1 };
  });
  let left = way * legs.reduce((sum, { time }) => sum + time, 0);
  for (const { from, rows, time } of legs) {
    if (left < time) return from.map(([x, y]) => [x, y - (rows * left) / time]);
    left -= time;
  }
  return last;
}

function phase(progress: number, from: number, to: number): number {
  return Math.min(1, Math.max(0, (progress - from) / (to - from)));
}

/** A move, `progress` of the way from 0 to 1: the piece comes to its place, and full rows shrink. */
export function landingScene(rows: number, landing: Landing, progress: number, poses?: Cell[][]): Scene {
  const { board, piece, cells, cleared } = landing;
  const landsAt = cleared.length > 0 ? 0.7 : 1;
  const way = phase(progress, 0, landsAt);
  const active: Shape = { piece, cells: poses ? steeredCells(poses, cells, way) : droppedCells(rows, cells, way) };
  return progress > landsAt
    ? { rows, board, active, clearing: { rows: cleared, progress: phase(progress, landsAt, 1) } }
    : { rows, board, active };
}
