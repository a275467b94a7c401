// Brings a position in from pasted text or a file.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import { createRef, ref } from "lit/directives/ref.js";
import { engine } from "../../engine/local";
import type { PositionSettings } from "../../engine/types";
import { type Sayable, t, tHtml } from "../../engine/words";
import { boardPicture } from "../../ui/board/thumbnails";
import { actionButton, fileButton } from "../../ui/forms/buttons";
import { choiceField } from "../../ui/forms/fields";
import { warningNotes } from "../../ui/forms/guarded";
import { readText } from "../../ui/read-text";
import type { PositionDraft } from "./draft";

/** A text with one position or several, and which of them was taken. */
interface Source {
  text: string;
  page: number;
  pages: number;
  warnings: Sayable[];
}

export class Importer {
  #box = createRef<HTMLTextAreaElement>();
  /** The last import, with the board that it gave. Its notice shows until the board changes. */
  #last: (Source & { board: string }) | undefined;

  constructor(private draft: PositionDraft) {}

  #import(text: string, page?: number): void {
    const rules = this.draft.position?.rules;
    const rows = rules?.mode === "research" ? rules.rows : undefined;
    const { changes, pages, warnings } = engine.importPosition(text, rows, page);
    this.#last = { text, page: page ?? 1, pages, warnings, board: changes.board ?? "" };
    this.draft.edit(changes);
  }

  #pageChoice({ text, page, pages }: Source): unknown {
    if (pages === 1) return nothing;
    const numbers = Array.from({ length: pages }, (_, index) => String(index + 1));
    const turn = (number: string) => this.#import(text, Number(number));
    return choiceField("page", t("Page of the fumen, out of {pages}", { pages }), numbers, String(page), turn);
  }

  /** `linked` is the board as the address spells it, which may be a fumen too. */
  render({ board, game, page, pages }: PositionSettings, linked = ""): unknown {
    const last = pages === 1 && this.#last?.board === (game.board ?? "") ? this.#last : undefined;
    const source = last ?? { text: linked, page, pages, warnings: [] };
    const paste = () => this.#import(this.#box.value?.value ?? "");
    return html`<div class="field">
        <label for="pasted">${t("Paste a board: rows of text, a TETR.IO map, a fumen code or a fumen link")}</label>
        <textarea id="pasted" class="whole code" rows="4" spellcheck="false" ${ref(this.#box)}></textarea>
      </div>
      <div class="row">
        ${actionButton(t("Import"), paste)}
        ${fileButton(t("Open a file"), catalog.max_board_bytes, async (file) => this.#import(await readText(file)))}
        ${last ? html`<span class="row" role="status">${tHtml("Imported {board}", { board: boardPicture(board) })}</span>` : nothing}
      </div>
      ${this.#pageChoice(source)} ${warningNotes(source.warnings)}`;
  }
}
