// A test language with no Latin letters, whose texts are longer than the English ones. What is still in Latin letters
// has bypassed the messages, and what overflows would not fit a language with long words.

import { deflateSync } from "node:zlib";
import { messagesOf } from "../../www/build/languages.mjs";
import { allMessages } from "../../www/build/messages.mjs";
import { version } from "../../www/build/scripts.mjs";

const LATIN = "abcdefghijklmnopqrstuvwxyz";
const CYRILLIC = "абсдефгнијклмпорџяѕтцвшхуз";
/** Every so many letters, one is doubled. */
const PADDING_GAP = 5;

function padded(english) {
  let letters = 0;
  const disguise = (letter) => {
    const other = CYRILLIC[LATIN.indexOf(letter.toLowerCase())];
    return (letter < "a" ? other.toUpperCase() : other) + (++letters % PADDING_GAP === 0 ? other : "");
  };
  return english.replace(/\{\w+|[a-z]/gi, (text) => (text.startsWith("{") ? text : disguise(text)));
}

/** The text of a language's part, whose contents are `json`. */
export function languagePart(code, json) {
  const entry = JSON.stringify({ wasm: deflateSync(json).toString("base64") });
  return `(globalThis.stacklabParts??={})["stacklab-${version}-lang-${code}.js"]=${entry};`;
}

/** An init script that puts the test language in the place of Japanese. */
export function paddedLanguage() {
  const messages = Object.fromEntries([...allMessages()].map(([key, { english }]) => [key, padded(english)]));
  // Like every translation, it names a parameter by its label, and not by its key.
  return languagePart("ja", JSON.stringify({ ...messages, parameter_name: messagesOf("ja").parameter_name }));
}

/** Runs in the page. Lists the Latin words that a reader sees or hears, and the texts that do not fit. */
export function findFaults() {
  /** Names that no language changes, and the letters of pieces. */
  const NAMES = /Stacklab|TETR\.IO|stacklab[\w.-]*|\b([IOTSZJL]+|GIF|PNG|SVG|PPS|APM|Ctrl|Shift|English|ln)\b/g;
  /** A spec is typed the same in every language. A tooltip shows it beside the agent's name. */
  const SPEC = /^(mcts|uct|network|greedy|hamming|random|beam)$|\b[a-z]+:\S+/;
  const UNTRANSLATED = "code, pre, kbd, textarea, script, style, noscript, .cm-editor, [translate=no]";
  const faults = new Set();
  const check = (text, element) => {
    if (/[a-z]{3}/i.test(text.replace(SPEC, "").replace(NAMES, "")))
      faults.add(`in English, in <${element.localName}>: ${text.trim().slice(0, 90)}`);
  };
  const checkFit = (element) => {
    const { overflowX, textOverflow } = getComputedStyle(element);
    const isControl = element.matches("button, summary, a, dt, dd, th, label");
    const mustFit = isControl && overflowX !== "auto" && textOverflow !== "ellipsis" && element.clientWidth > 2;
    if (mustFit && element.scrollWidth > element.clientWidth + 2)
      faults.add(`too wide: ${element.textContent.trim().slice(0, 60)}`);
  };
  const visit = (root) => {
    for (const element of root.querySelectorAll("*")) {
      if (element.shadowRoot) visit(element.shadowRoot);
      if (element.closest(UNTRANSLATED)) continue;
      for (const node of element.childNodes) if (node.nodeType === Node.TEXT_NODE) check(node.data, element);
      for (const name of ["aria-label", "aria-valuetext", "title", "alt"])
        check(element.getAttribute(name) ?? "", element);
      checkFit(element);
    }
  };
  visit(document);
  const { scrollWidth, clientWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.add(`the page is ${scrollWidth - clientWidth} px too wide`);
  return [...faults];
}
