// A board that is painted with the pointer or the keyboard.

import { html } from "lit";
import type { Cell, Grid, Piece } from "../../engine/types";
import { t } from "../../engine/words";
import { boardView, boardWidth } from "../../ui/board/board-view";
import { WIDTH, waiting } from "../../ui/board/scene";
import { cellsBetween, isFilled, painted } from "./cells";

const ARROWS: Record<string, Cell> = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

export interface EditorHost {
  /** What is being edited, as of this instant. A click may follow another before the view is drawn again. */
  current(): { rows: number; board: Grid };
  paint(board: Grid): void;
  undo(): void;
  redraw(): void;
}

/** What one pointer that is down does, and where it was last. */
interface Stroke {
  fills: boolean;
  at: Cell;
}

export class BoardEditor {
  /** By pointer, since a quick tap may land before the last finger has lifted. */
  #strokes = new Map<number, Stroke>();
  /** The board that the strokes under way have made. They are one change once the last has ended. */
  #draft: Grid | undefined;
  #cursor: Cell = [0, 0];
  #showsCursor = false;

  constructor(private host: EditorHost) {}

  get #board(): Grid {
    return this.#draft ?? this.host.current().board;
  }

  #isInside([x, y]: Cell): boolean {
    return x >= 0 && x < WIDTH && y >= 0 && y < this.host.current().rows;
  }

  #cellAt({ currentTarget, clientX, clientY }: PointerEvent): Cell {
    const { left, bottom, width } = (currentTarget as Element).getBoundingClientRect();
    const size = width / WIDTH;
    return [Math.floor((clientX - left) / size), Math.floor((bottom - clientY) / size)];
  }

  #press = (event: PointerEvent): void => {
    const at = this.#cellAt(event);
    if (event.button !== 0 || !this.#isInside(at)) return;
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    this.#strokes.set(event.pointerId, { fills: !isFilled(this.#board, at), at });
    this.#showsCursor = false;
    this.#drag(event);
  };

  #drag = (event: PointerEvent): void => {
    const stroke = this.#strokes.get(event.pointerId);
    if (!stroke) return;
    const at = this.#cellAt(event);
    const cells = cellsBetween(stroke.at, at).filter((cell) => this.#isInside(cell));
    this.#draft = cells.reduce((board, cell) => painted(board, cell, stroke.fills), this.#board);
    stroke.at = at;
    this.host.redraw();
  };

  #lift = (event: PointerEvent): void => {
    if (event.type === "pointerup") this.#drag(event);
    this.#strokes.delete(event.pointerId);
    const draft = this.#draft;
    if (!draft || this.#strokes.size > 0) return;
    this.#draft = undefined;
    this.host.paint(draft);
  };

  #type = (event: KeyboardEvent): void => {
    if (event.isComposing || event.keyCode === 229) return;
    const step = ARROWS[event.key];
    if (step) {
      const next: Cell = [this.#cursor[0] + step[0], this.#cursor[1] + step[1]];
      if (this.#isInside(next)) this.#cursor = next;
    } else if (event.key === " " || event.key === "Enter") {
      this.host.paint(painted(this.#board, this.#cursor, !isFilled(this.#board, this.#cursor)));
    } else if ((event.ctrlKey || event.metaKey) && event.key === "z") this.host.undo();
    else return;
    event.preventDefault();
    this.#showsCursor ||= event.key !== "z";
    this.host.redraw();
  };

  render(piece: Piece | undefined): unknown {
    const { rows } = this.host.current();
    const board = this.#board;
    // The board may have become lower.
    this.#cursor[1] = Math.min(this.#cursor[1], rows - 1);
    const [x, y] = this.#cursor;
    const ghosts = this.#showsCursor ? [{ piece: "O" as const, cells: [this.#cursor], emphasised: true }] : [];
    const place = { column: x + 1, row: y + 1 };
    const spoken = isFilled(board, this.#cursor)
      ? t("Column {column}, row {row}: filled", place)
      : t("Column {column}, row {row}: empty", place);
    return html`<div class="canvas-editor" tabindex="0" role="application"
      .style=${boardWidth(rows, "var(--editor-height)")}
      aria-label=${t("The board. The arrow keys choose a cell. Space fills or empties that cell.")}
      @pointerdown=${this.#press} @pointermove=${this.#drag} @pointerup=${this.#lift} @pointercancel=${this.#lift}
      @keydown=${this.#type}>
      ${boardView({ rows, board, active: piece && waiting(piece, rows), ghosts })}
      <span class="unseen" aria-live="polite">${this.#showsCursor ? spoken : ""}</span>
    </div>`;
  }
}
