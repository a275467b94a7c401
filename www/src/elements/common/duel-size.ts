// How high <stack-lab-duel> is. stacklab.js has this much, to hold the tag's place.

import { SKY, WIDTH } from "../../ui/board/scene";

/** The rows of its boards, as far as can be told before the engine has read the attributes. */
export function duelRows(tag: Element): number {
  const rows = Number(tag.getAttribute("rows"));
  return rows >= 4 && rows <= 24 ? rows : 20;
}

/** `width` is the tag's own. The sizes are those of figures/duel/duel.css, within a padding of 12. */
export function duelHeight(tag: Element, width: number): string {
  const cell = (Math.min(width - 24, 560) - 12) / 2 / WIDTH;
  return `calc(min(var(--stacklab-board-height, 340px), ${cell * (duelRows(tag) + SKY)}px) + 246px)`;
}
