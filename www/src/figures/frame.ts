// What every figure has around its picture: a caption, a text form, and a way to save it.

import { html, nothing, type TemplateResult } from "lit";
import type { Scene } from "../ui/board/scene";
import { saveMenu } from "./save-menu";

export interface Figure {
  /** Its name, for its file and for a screen reader. */
  title: string;
  /** The title on show, if an author has replaced or hidden it. */
  shownTitle?: string | undefined;
  /** Each `picture` in here is saved. */
  content: unknown;
  /** What it shows, in words or as a table, for a screen reader. */
  textForm?: unknown;
  /** Boards that belong with it, and are saved beside it as they stand. */
  boards?: () => Scene[];
}

/** An SVG of this size. Use the role `group` if its shapes can be reached by keyboard. */
export function picture(
  label: string,
  [width, height]: [number, number],
  shapes: unknown,
  role = "img",
): TemplateResult {
  return html`<svg class="picture" viewBox="0 0 ${width} ${height}" role=${role} aria-label=${label}>${shapes}</svg>`;
}

export function figureFrame({
  title,
  shownTitle = title,
  content,
  textForm,
  boards = () => [],
}: Figure): TemplateResult {
  return html`<figure class="figure" aria-label=${shownTitle ? nothing : title}>
    <figcaption class="row"><span>${shownTitle}</span>${saveMenu(title, boards)}</figcaption>
    ${content}
    <div class="unseen">${textForm}</div>
  </figure>`;
}
