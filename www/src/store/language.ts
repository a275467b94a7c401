// The language of the site and of a frame.

import languages from "virtual:languages";
import { languageFor } from "../engine/language";
import { storage } from "../ui/storage";

const KEY = "stacklab.language";

/** The link's language, or else the reader's last choice, or else the first of the browser's that Stacklab has. */
export function preferredLanguage(linked: string | undefined): string {
  const isOffered = (tag: string) => /^en\b/i.test(tag) || Object.hasOwn(languages, languageFor(tag));
  return languageFor(linked ?? storage.read(KEY).get("") ?? navigator.languages.find(isOffered));
}

/** Returns whether the browser has stored the choice. */
export function rememberLanguage(code: string): boolean {
  return storage.write(KEY, code);
}
