// Finds every message in the source, and what is wrong with each language. `docs/translation.md` is the manual.
//
// `node www/build/messages.mjs [PATH…]` prints the problems, or only those of the messages under some paths.

import { readdirSync, readFileSync } from "node:fs";
import { sep } from "node:path";
import { fileURLToPath } from "node:url";
import { filesOf, LANGUAGE_CODES, NAME_KEY } from "./languages.mjs";

const STRING = String.raw`"(?:[^"\\]|\\[^])*"`;
const IN_FRONT_END = new RegExp(String.raw`\b(?:t|tHtml|msg|refusal)\(\s*(${STRING}|'(?:[^'\\]|\\.)*')`, "g");
const IN_ENGINE = new RegExp(String.raw`(?:message|refuse)!\(\s*"([a-z_]+)",\s*(${STRING})`, "g");
const DECLARED = new RegExp(
  String.raw`(?:\b(?:label|help|title|summary):\s*(?:for_forms\(\s*)?|\bdeclared\(\s*)(${STRING})`,
  "g",
);
const FEATURE = new RegExp(String.raw`^ +[A-Z]\w+ "(\w+)"\s+(${STRING}),`, "gm");
/** The command line and the bot protocol stay in English. */
const IN_ENGLISH = /^src\/(bin|tbp)\//;
/** These only pass a text on. */
const PASSED_ON = ["untranslated", "declared"];

function sources(folder, ending) {
  const paths = readdirSync(folder, { recursive: true }).map((path) => `${folder}/${path.replaceAll(sep, "/")}`);
  const withoutComments = (text) => text.replace(/^\s*(\/\/|\/\*\*|\* ).*/gm, "");
  return paths.filter((path) => ending.test(path)).map((path) => [path, withoutComments(readFileSync(path, "utf8"))]);
}

const fromScript = (literal) => new Function(`return ${literal}`)();
const fromRust = (literal) => JSON.parse(literal.replace(/\\\n\s*/g, ""));

/** The words that a choice or a set offers, as the reference lists them. */
function optionWords() {
  const lists = readFileSync("docs/reference.md", "utf8").matchAll(/\| (?:one|any) of (.*?)(?:, joined by \+)? \|/g);
  return [...lists].flatMap(([, list]) => list.split(", "));
}

/** Each key, with its English and the file that uses it. */
export function allMessages() {
  const found = new Map();
  const add = (key, english, path) => english && !found.has(key) && found.set(key, { english, path });
  const addText = (key, path) => add(key, key.replace(/^\w+::/, ""), path);
  for (const [path, text] of [...sources("www/src", /\.ts$/), ...sources("www/articles", /\.js$/)]) {
    for (const [, literal] of text.matchAll(IN_FRONT_END)) addText(fromScript(literal), path);
  }
  for (const [, literal] of readFileSync("www/build/articles.mjs", "utf8").matchAll(IN_FRONT_END)) {
    addText(fromScript(literal), "www/build/articles.mjs");
  }
  for (const [path, whole] of sources("src", /\.rs$/).filter(([path]) => !IN_ENGLISH.test(path))) {
    const [text] = whole.split("#[cfg(test)]\nmod ");
    for (const [, code, literal] of text.matchAll(IN_ENGINE)) {
      if (!PASSED_ON.includes(code)) add(code, fromRust(literal), path);
    }
    for (const [, literal] of text.matchAll(DECLARED)) addText(fromRust(literal), path);
    for (const [, name, help] of path.endsWith("/feature.rs") ? text.matchAll(FEATURE) : []) {
      addText(`word::${name.replaceAll("_", " ")}`, path);
      addText(fromRust(help), path);
    }
  }
  // A language gives its own name as the translation of this key.
  addText(NAME_KEY, "www/build/languages.mjs");
  for (const word of optionWords()) addText(`word::${word.replaceAll("_", " ")}`, "src/params.rs");
  return found;
}

const argumentsOf = (template) => [...new Set([...template.matchAll(/\{(\w+)[|}]/g)].map(([, name]) => name))].sort();

/** What is wrong with a language, whose `files` are as `filesOf` gives them. Each problem has the path that it is about. */
export function problemsOf(files, messages = allMessages()) {
  const problems = [];
  const seen = new Map();
  for (const { path, messages: translations } of files) {
    for (const [key, translation] of Object.entries(translations)) {
      const report = (what) => problems.push({ path, text: `${path}: ${JSON.stringify(key)} ${what}` });
      const english = messages.get(key)?.english;
      if (seen.has(key)) report(`is in ${seen.get(key)} too`);
      else if (english === undefined) report("is not used");
      else if (typeof translation !== "string" || translation === "") report("has no text");
      else if (`${argumentsOf(translation)}` !== `${argumentsOf(english)}`) {
        report(`must have the arguments {${argumentsOf(english).join("}, {")}}`);
      }
      seen.set(key, path);
    }
  }
  for (const [key, { english, path }] of messages) {
    const meaning = key.endsWith(english) ? "" : `: ${JSON.stringify(english)}`;
    if (!seen.has(key)) problems.push({ path, text: `missing ${JSON.stringify(key)}${meaning}` });
  }
  return problems;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const paths = process.argv.slice(2);
  const isAsked = ({ path }) => paths.length === 0 || paths.some((asked) => path.startsWith(asked));
  const messages = allMessages();
  for (const code of LANGUAGE_CODES) {
    for (const { text } of problemsOf(filesOf(code), messages).filter(isAsked)) {
      console.log(`${code}: ${text}`);
      process.exitCode = 1;
    }
  }
}
