// Draws a scene on a canvas.

import type { Cell } from "../../engine/types";
import { filledCells, type Ghost, inSight, type Scene, SKY, WIDTH } from "./scene";

/** The document fires this when theme colours may have changed, since a canvas must then be painted again. */
export const THEME_EVENT = "stacklab-theme";

/** Looks a theme colour up by its name, such as `surface` or `T`. */
export type Palette = (name: string) => string;

export function paletteOf(element: Element): Palette {
  const style = getComputedStyle(element);
  const known: Record<string, string> = {};
  return (name) => {
    known[name] ??= style.getPropertyValue(`--${name}`);
    return known[name];
  };
}

/** Fills the canvas's width with the scene, from its top edge. */
export function paint(context: CanvasRenderingContext2D, scene: Scene, palette: Palette): void {
  const size = context.canvas.width / WIDTH;
  const gap = Math.max(1, Math.round(size / 22));
  // Edges are put on whole device pixels, to keep them sharp.
  const left = (x: number) => Math.round(x * size);
  const top = (y: number) => Math.round((scene.rows + SKY - y) * size);

  const box = (x: number, y: number, height = 1, inset = gap) => {
    const [width, tall] = [left(x + 1) - left(x) - 2 * inset, top(y) - top(y + height) - 2 * inset];
    if (tall > 0) context.roundRect(left(x) + inset, top(y + height) + inset, width, tall, size / 8);
  };
  const fill = (colour: string, alpha: number, trace: () => void) => {
    Object.assign(context, { fillStyle: palette(colour), globalAlpha: alpha });
    context.beginPath();
    trace();
    context.fill();
    context.globalAlpha = 1;
  };
  const label = (text: string, [x, y]: Cell, colour: string) => {
    Object.assign(context, { fillStyle: palette(colour), textAlign: "center", textBaseline: "middle" });
    context.font = `600 ${size * (text.length > 2 || text[0] === "+" ? 0.36 : 0.5)}px system-ui, sans-serif`;
    context.fillText(text, left(x + 0.5), top(y + 0.48));
  };

  const block = (x: number, y: number, colour: string) => {
    const { rows = [], progress = 0 } = scene.clearing ?? {};
    const sunk = y - progress * rows.filter((row) => row < y).length;
    fill(colour, scene.marks ? 0.45 : 1, () => box(x, sunk, rows.includes(y) ? 1 - progress : 1));
  };

  const outline = ({ cells, piece, emphasised, isPlanned }: Ghost) => {
    const has = (x: number, y: number) => cells.some((cell) => cell[0] === x && cell[1] === y);
    fill(piece, emphasised ? 0.45 : isPlanned ? 0.22 : 0.1, () => {
      for (const [x, y] of cells) box(x, y);
    });
    if (isPlanned) return;
    context.beginPath();
    const edge = (x1: number, y1: number, x2: number, y2: number) => {
      context.moveTo(left(x1), top(y1));
      context.lineTo(left(x2), top(y2));
    };
    for (const [x, y] of cells) {
      if (!has(x - 1, y)) edge(x, y, x, y + 1);
      if (!has(x + 1, y)) edge(x + 1, y, x + 1, y + 1);
      if (!has(x, y - 1)) edge(x, y, x + 1, y);
      if (!has(x, y + 1)) edge(x, y + 1, x + 1, y + 1);
    }
    Object.assign(context, { strokeStyle: palette(emphasised ? "text" : "muted"), lineCap: "round" });
    context.lineWidth = Math.max(1, size / (emphasised ? 16 : 30));
    context.setLineDash(emphasised ? [] : [size / 8, size / 8]);
    context.stroke();
  };

  context.clearRect(0, 0, context.canvas.width, top(0));
  fill("surface", 1, () => context.roundRect(0, top(scene.rows), left(WIDTH), top(0) - top(scene.rows), size / 6));
  fill("line", 0.5, () => {
    for (let x = 1; x < WIDTH; x++) context.rect(left(x), top(scene.rows), 1, top(0) - top(scene.rows));
    for (let y = 1; y < scene.rows; y++) context.rect(0, top(y), left(WIDTH), 1);
  });
  for (const [x, y, colour] of filledCells(scene.board)) block(x, y, colour);
  for (const [x, y, strength] of (!scene.clearing && scene.heat) || []) fill("danger", strength, () => box(x, y));

  const ghosts = scene.clearing ? [] : (scene.ghosts ?? []);
  for (const ghost of [...ghosts].reverse()) outline(ghost);
  const labelled = new Set<string>();
  for (const ghost of ghosts) {
    // Ghosts overlap, so each label goes on the cell that the fewest others share.
    const sharers = (cell: Cell) =>
      ghosts.filter(({ cells }) => cells.some((other) => `${other}` === `${cell}`)).length;
    const [cell] = ghost.cells.filter((cell) => !labelled.has(`${cell}`)).sort((a, b) => sharers(a) - sharers(b));
    if (cell && ghost.label) label(ghost.label, cell, "text");
    labelled.add(`${cell}`);
  }
  if (scene.active) for (const [x, y] of inSight(scene.active.cells, scene.rows)) block(x, y, scene.active.piece);
  for (const { x, y, amount } of scene.marks ?? []) {
    fill("text", 1, () => box(x, y, 1, size / 7));
    label(String(amount), [x, y], "background");
  }
}
