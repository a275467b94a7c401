// <stack-language>: the list that chooses the language. The articles have it too, so it needs nothing of the site.

import languages from "virtual:languages";
import { html, type PropertyDeclarations } from "lit";
import { languageOf } from "../engine/language";
import { t } from "../engine/words";
import { rememberLanguage } from "../store/language";
import { selectBox } from "../ui/forms/fields";
import { LightElement } from "../ui/light-element";

/** Each language has its own name for itself, so that a reader can find it in any other. */
const NAMES: Record<string, string> = { en: "English", ...languages };
const GLOBE = "M8 1.5a6.5 6.5 0 1 0 0 13a6.5 6.5 0 1 0 0-13c-3.5 3-3.5 10 0 13c3.5-3 3.5-10 0-13M1.5 8h13";

export class LanguageSwitch extends LightElement {
  static override properties: PropertyDeclarations = { choose: { attribute: false } };

  /** Puts a language in force. `isRemembered` is false if the browser would not store the choice. */
  declare choose: (code: string, isRemembered: boolean) => void;

  override render(): unknown {
    const code = languageOf(this);
    const choose = (code: string) => this.choose(code, rememberLanguage(code));
    return html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${GLOBE} /></svg>
      <span aria-hidden="true" translate="no">${NAMES[code]}</span>
      ${selectBox({ label: t("Language of the site") }, Object.entries(NAMES), code, choose)}`;
  }
}
