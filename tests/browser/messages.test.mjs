// The messages and their translations. None of this needs a browser.

import assert from "node:assert/strict";
import { existsSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { ARTICLES, articleFile } from "../../www/build/articles.mjs";
import { filesOf, LANGUAGE_CODES, messagesOf } from "../../www/build/languages.mjs";
import { allMessages, problemsOf } from "../../www/build/messages.mjs";
import { loadSource } from "./harness.mjs";

const MESSAGES = allMessages();
const { ENGLISH, msg, t, tHtml, useLanguage, words } = await loadSource("engine/words.ts");

test("every language has every message, with its arguments, and no other", () => {
  assert.ok(LANGUAGE_CODES.includes("ja") && LANGUAGE_CODES.includes("zh"));
  assert.ok(MESSAGES.size > 1500, `only ${MESSAGES.size} messages were found`);
  for (const code of LANGUAGE_CODES)
    assert.deepEqual(
      problemsOf(filesOf(code), MESSAGES).map(({ text }) => text),
      [],
    );
});

test("a missing message, a wrong argument and an unused message are found", () => {
  const { Share, ...others } = messagesOf("ja");
  const messages = { ...others, key_given_twice: "{name}", "Surge {surge}": 5, "No such text": Share };
  const problems = problemsOf([{ path: "file", messages }], MESSAGES).map(({ text }) => text);
  assert.deepEqual(problems.sort(), [
    'file: "No such text" is not used',
    'file: "Surge {surge}" has no text',
    'file: "key_given_twice" must have the arguments {key}',
    'missing "Share"',
  ]);
});

test("a message takes counts, lists and other messages, and its arguments stay text", (context) => {
  context.after(() => useLanguage(ENGLISH));
  const key = "result::{name} has {rows|# row|# rows}: {list}";
  assert.equal(t(key, { name: "{rows} $& #", rows: 1, list: [0.5, "a"] }), "{rows} $& # has 1 row: 0.5, a");
  const fromEngine = { code: "key_given_twice", args: { key: "c" }, text: "c is given twice" };
  const message = msg(key, { name: fromEngine, rows: 1200, list: [] });
  assert.equal(words(message), "c is given twice has 1,200 rows: ");
  const link = { strings: ["<a>"] };
  assert.deepEqual(tHtml("Read {link}.", { link }), ["Read ", link, "."]);

  useLanguage({ code: "ja", messages: { [key]: "{rows}段、{name}{list}", key_given_twice: "{key}が2回" } });
  assert.equal(words(message), "1,200段、cが2回");
  assert.equal(t("constructor"), "constructor");
});

test("a translated article has the figures, the links and the checked numbers of the English one", () => {
  const skeleton = (file) => {
    const text = readFileSync(`www/articles/${file}`, "utf8");
    return text.match(/\b(id|href|agent|rival|trainer|board|show|data-run|data-input|data-measured)="[^"]*"/g).sort();
  };
  for (const name of ARTICLES) {
    for (const code of LANGUAGE_CODES) {
      assert.ok(existsSync(`www/articles/${articleFile(name, code)}`), `${name} is not translated into ${code}`);
      assert.deepEqual(skeleton(articleFile(name, code)), skeleton(`${name}.html`));
    }
  }
});
