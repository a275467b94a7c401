// What the parts that draw in a <stack-lab> have in common.

import figureStyles from "../../figures/figures.css";
import type { BoardView } from "../../ui/board/board-view";
import type { Scene } from "../../ui/board/scene";
import type { StackLab } from "./stack-lab";

export function addFigureStyles(element: StackLab, styles: string): void {
  const root = element.renderRoot as ShadowRoot;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(figureStyles + styles);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

/** The element's board, to be saved beside a figure, unless it is hidden. */
export function boardsOnShow(element: StackLab): Scene[] {
  const board = element.renderRoot.querySelector<BoardView>("stack-lab-board");
  return board?.scene && board.offsetWidth > 0 ? [board.scene] : [];
}
