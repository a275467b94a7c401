// The height of <stack-lab-duel>. stacklab.js includes this, to reserve the space before the tag's part loads.

import { SKY, WIDTH } from "../../ui/board/scene";

/** The boards' height in rows, guessed from the attributes before the engine has checked them. */
export function duelRows(tag: Element): number {
  const rows = Number(tag.getAttribute("rows"));
  return rows >= 4 && rows <= 24 ? rows : 20;
}

/** `width` is the tag's own. The sizes are those of figures/duel/duel.css, within a padding of 12. */
export function duelHeight(tag: Element, width: number): string {
  const cell = (Math.min(width - 24, 560) - 12) / 2 / WIDTH;
  return `calc(min(var(--stacklab-board-height, 340px), ${cell * (duelRows(tag) + SKY)}px) + 246px)`;
}
