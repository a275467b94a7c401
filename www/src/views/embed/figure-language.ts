// The language of an embedded figure, which may differ from that of the site around it.

import languages from "virtual:languages";
import { keyIn } from "../../elements/common/tags";
import { languagePart, useLanguageOf } from "../../engine/language";
import type { Settings } from "../../engine/types";
import { language, t } from "../../engine/words";
import { choiceField, type Option } from "../../ui/forms/fields";
import type { EmbedChoices, Embedding } from "./embedding";

/** Each language by its own name. */
const NAMES: Record<string, string> = { en: "English", ...languages };

/** The language that the author chose, or else the one in use. Throws if the choice is refused. */
export function readLanguage({ lang }: Settings): NonNullable<Embedding["language"]> {
  const isChosen = lang !== undefined;
  return { code: isChosen ? keyIn(NAMES, "embed.lang", lang) : language(), isChosen };
}

export function languageParts(code: string): string[] {
  return code === "en" ? [] : [languagePart(code)];
}

/** An article's figure names no language, and has the article's. */
export function figureLanguage(embedding: Embedding): string {
  return embedding.language?.code ?? language();
}

/** Without `lang`, a tag follows the author's page. */
export function tagLanguage({ language }: Embedding): Settings {
  return language?.isChosen ? { lang: language.code } : {};
}

/** Without `lang`, a frame or a link follows the reader's browser. */
export function linkLanguage(embedding: Embedding): Settings {
  const lang = figureLanguage(embedding);
  return lang === "en" ? tagLanguage(embedding) : { lang };
}

/** Calls `write` in the figure's language, or in English if that has not loaded. */
export function inFigureLanguage<T>(embedding: Embedding, write: () => T): T {
  const use = (lang: string) => useLanguageOf(Object.assign(document.createElement("span"), { lang }));
  const before = language();
  use(figureLanguage(embedding));
  try {
    return write();
  } finally {
    use(before);
  }
}

export function languageField({ change }: EmbedChoices, embedding: Embedding): unknown {
  const options: Option[] = [["", t("Follow my page")], ...Object.entries(NAMES)];
  const { lang = "" } = tagLanguage(embedding);
  const help = t("The download includes this language: {name}.", { name: NAMES[figureLanguage(embedding)] });
  const choose = (lang: string) => change({ lang: lang || undefined });
  return choiceField("embed-lang", t("Language"), options, lang, choose, help);
}
