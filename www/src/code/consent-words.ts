// The words of the dialog in consent.ts. They are made here, since the script that asks in a frame has no language.

import { languageOf, loadLanguage, useLanguageOf } from "../engine/language";
import { msg, refusal, t, words } from "../engine/words";
import type { ConsentWords } from "./consent";

export const SANDBOX_NOTE = msg(
  "The code runs in a sandbox. It cannot reach this page, your saved work or the network.",
);

/** The dialog belongs to the page, and so has the page's language. */
export async function consentWords(name: string, hasCrashed: boolean): Promise<ConsentWords> {
  await loadLanguage(languageOf(document.body));
  useLanguageOf(document.body);
  return {
    title: t("Run this code?"),
    reason: hasCrashed
      ? t("The page crashed while “{name}” was running", { name })
      : t("“{name}” is code from a link or a file", { name }),
    note: words(SANDBOX_NOTE),
    yes: t("Run this code"),
    no: t("Don't run it"),
  };
}

export function notRun(name: string): Error {
  return refusal("“{name}” was not run. To run it, reload the page and press “Run this code”.", { name });
}
