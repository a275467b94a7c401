// The menu that saves a figure, as SVG or as PNG.

import { html } from "lit";
import { t } from "../engine/words";
import type { Scene } from "../ui/board/scene";
import { guarded } from "../ui/forms/guarded";
import { saveSlide } from "./export";

const menuOf = (event: Event) => (event.currentTarget as Element).closest("details") as HTMLDetailsElement;

/** The focus goes back to the summary, since the buttons are about to be hidden. */
function close(menu: HTMLDetailsElement): void {
  menu.querySelector("summary")?.focus();
  menu.open = false;
}

function closeOnEscape(event: KeyboardEvent): void {
  const menu = menuOf(event);
  if (event.key !== "Escape" || event.isComposing || event.keyCode === 229 || !menu.open) return;
  event.stopPropagation();
  close(menu);
}

function closeOnLeaving(event: FocusEvent): void {
  const menu = menuOf(event);
  if (!menu.contains(event.relatedTarget as Node | null)) menu.open = false;
}

/** To be put in the `figure` that it saves. */
export function saveMenu(title: string, boards: () => Scene[]): unknown {
  return guarded("", (attempt, note) => {
    const button = (type: "svg" | "png") => {
      const save = (event: Event) => {
        const menu = menuOf(event);
        close(menu);
        attempt(() => saveSlide(title, type, menu.closest("figure") as Element, boards()));
      };
      const format = type.toUpperCase();
      return html`<button aria-label=${t("Save as {format}: {title}", { format, title })}
        @click=${save}>${t("Save as {format}", { format })}</button>`;
    };
    // Safari gives a pressed button no focus, so the menu would close before the click if the focus moved.
    return html`<details class="save-menu" @keydown=${closeOnEscape} @focusout=${closeOnLeaving}>
        <summary class="link hint" aria-label=${t("Save: {title}", { title })}>${t("Save")}</summary>
        <div @mousedown=${(event: Event) => event.preventDefault()}>${button("svg")}${button("png")}</div>
      </details>
      ${note}`;
  });
}
