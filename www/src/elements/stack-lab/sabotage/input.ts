// Reads keys and taps as changes, written as in the `sabotage` setting but without their turn.

import type { Piece } from "../../../engine/types";
import type { BoardView } from "../../../ui/board/board-view";
import { SKY, WIDTH } from "../../../ui/board/scene";

export const PIECES: Piece[] = ["I", "O", "T", "S", "Z", "J", "L"];
export const GARBAGE_ROW = "g1";
/** The keys that paint the columns, from the left. */
const COLUMN_KEYS = [..."1234567890"];
/** These controls have their own use for letters and digits. */
const TYPED_INTO = "select, textarea, [contenteditable], input:not([type=range], [type=checkbox], [type=radio])";

/** A column's key paints its highest cell, which the engine brings down to the stack. */
export function changeOfKey(event: KeyboardEvent, rows: number): string | undefined {
  const [target] = event.composedPath();
  const isTyping =
    event.isComposing || event.keyCode === 229 || (target instanceof Element && target.matches(TYPED_INTO));
  if (isTyping || event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return undefined;
  const key = event.key.toUpperCase();
  if (COLUMN_KEYS.includes(key)) return `c${COLUMN_KEYS.indexOf(key)}${rows - 1}`;
  return key === "G" ? GARBAGE_ROW : PIECES.find((piece) => piece === key);
}

export function changeOfTap({ target, clientX, clientY }: MouseEvent): string | undefined {
  const board = target instanceof Element ? target.closest<BoardView>(".paintable stack-lab-board") : null;
  if (!board?.scene) return undefined;
  const { rows } = board.scene;
  const { left, bottom, width, height } = board.getBoundingClientRect();
  const within = (share: number, cells: number, end: number) =>
    Math.max(0, Math.min(end - 1, Math.floor(share * cells)));
  return `c${within((clientX - left) / width, WIDTH, WIDTH)}${within((bottom - clientY) / height, rows + SKY, rows)}`;
}
