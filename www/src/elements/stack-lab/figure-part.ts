// What the parts that draw in a <stack-lab> have in common.

import { useLanguageOf } from "../../engine/language";
import { language } from "../../engine/words";
import figureStyles from "../../figures/figures.css";
import type { GameScene } from "../../figures/game";
import type { BoardView } from "../../ui/board/board-view";
import type { GameElement } from "./context";

export function addFigureStyles(element: GameElement, styles: string): void {
  addStyles(element, figureStyles + styles);
}

export function addStyles(element: GameElement, styles: string): void {
  const root = element.renderRoot as ShadowRoot;
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
}

/** What a figure's text depends on, besides its game. The text is then in the element's language. */
export function textSources(element: GameElement): unknown[] {
  useLanguageOf(element);
  return [language(), element.getAttribute("figure-title"), element.getAttribute("figure-caption")];
}

/** The element's board, to be saved beside a figure, unless it is hidden. */
export function boardsOnShow(element: GameElement): GameScene[] {
  const board = element.renderRoot.querySelector<BoardView>("stack-lab-board");
  const words = [...element.renderRoot.querySelectorAll(".call-out span")].map((word) => word.textContent ?? "");
  return board?.scene && board.offsetWidth > 0 ? [{ ...board.scene, game: element.frame, words }] : [];
}

/** Follows the size in pixels of the `.sheet` that a figure is drawn on. */
export class SheetSize {
  #sheet: Element | undefined;
  #resizes = new ResizeObserver(() => {
    const { clientWidth = 0, clientHeight = 0 } = this.#sheet ?? {};
    if (clientWidth > 0 && clientHeight > 0) this.size = [clientWidth, clientHeight];
    this.onResize();
  });

  constructor(
    public size: [number, number],
    private onResize: () => void,
  ) {}

  /** Call this after each drawing of the figure in `place`, which may have made a new sheet. */
  follow(place: Element | null): void {
    const sheet = (place?.isConnected && place.querySelector(".sheet")) || undefined;
    if (sheet === this.#sheet) return;
    this.#sheet = sheet;
    this.#resizes.disconnect();
    if (sheet) this.#resizes.observe(sheet);
  }
}
