// Reads the languages in www/languages. Each is a folder of JSON files, which together map keys to translations.

import { readdirSync, readFileSync } from "node:fs";

const FOLDER = "www/languages";
/** The key under which a language gives its own name. */
export const NAME_KEY = "language::English";

export const LANGUAGE_CODES = readdirSync(FOLDER, { withFileTypes: true }).flatMap((entry) =>
  entry.isDirectory() ? entry.name : [],
);

/** Each file of a language, with its path and its messages. */
export function filesOf(code) {
  const names = readdirSync(`${FOLDER}/${code}`).filter((name) => name.endsWith(".json"));
  return names.sort().map((name) => {
    const path = `${FOLDER}/${code}/${name}`;
    try {
      // An editor on Windows may put a byte order mark first.
      return { path, messages: JSON.parse(readFileSync(path, "utf8").replace(/^\uFEFF/, "")) };
    } catch (error) {
      throw new Error(`${path} is not valid JSON: ${error.message}`);
    }
  });
}

export const messagesOf = (code) => Object.assign({}, ...filesOf(code).map(({ messages }) => messages));

export const languageNames = () =>
  Object.fromEntries(LANGUAGE_CODES.map((code) => [code, messagesOf(code)[NAME_KEY] ?? code]));
