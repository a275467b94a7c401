// An author's own title and caption for a figure. An empty one hides those of all the tag's figures.

import { html } from "lit";
import type { Settings } from "../../engine/types";
import { refusal, t } from "../../engine/words";
import { checkbox, fold, textField } from "../../ui/forms/fields";
import { changed } from "../../ui/settings";
import type { EmbedChoices } from "./embedding";

/** The text must fit in a link. */
const MAX_LENGTH = 500;

/** Throws if a text is too long. */
export function textAttributes({ title, caption }: Settings): Settings {
  if ([title, caption].some((text = "") => text.length > MAX_LENGTH)) {
    throw refusal("A title or a caption can have at most {limit} characters.", { limit: MAX_LENGTH });
  }
  return changed({}, { "figure-title": title?.trim(), "figure-caption": caption?.trim() });
}

export function textFold({ own, change }: EmbedChoices): unknown {
  const fields = (key: string, label: string, hiding: string) => {
    const text = own[key]?.trim();
    return html`${textField(`embed-${key}`, label, text ?? "", (text) => change({ [key]: text.trim() || undefined }))}
      ${checkbox(`embed-hide-${key}`, hiding, text === "", (on) => change({ [key]: on ? "" : undefined }))}`;
  };
  const help = t("Your text replaces the first figure's text. Leave a box empty to keep the usual text.");
  const content = html`<p class="hint">${help}</p>
    ${fields("title", t("figure::Title"), t("Hide all titles"))}
    ${fields("caption", t("figure::Caption"), t("Hide all captions"))}`;
  return fold(t("Title and caption"), content);
}
