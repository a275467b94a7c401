// The buttons under a live figure. One copies it as the reader has set it, and one puts it back as the text has it.

import { settingsOf } from "../../src/elements/common/attributes";
import { TAGS } from "../../src/elements/common/tags";
import { language, t } from "../../src/engine/words";
import { changed } from "../../src/ui/settings";
import { isLocal, SCRIPT_FILE } from "../../src/views/embed/hosted-files";
import { tagText } from "../../src/views/embed/snippets";
import { captioned } from "../../src/views/embed/still";

const COPIED_FOR_MS = 1500;

/** A post cannot load a script from the author's own device, so there it needs a copy on the author's site. */
const SCRIPT = isLocal() ? "/stacklab-all.js" : new URL(SCRIPT_FILE, location.href).href;

/** A paused game is copied at the turn on show, and one that is playing from its first piece. */
function gameChanges({ record, paused, state }) {
  return paused && state.pieces > 0 ? { from: record?.from, autoplay: undefined } : {};
}

/** The controls of a training run do not write to its attributes. */
function trainerChanges(tag) {
  const shown = tag.shadowRoot?.querySelector("stack-lab-stage")?.shown;
  if (!shown) return {};
  const isStoppedMidway = !shown.isPlaying && shown.position > 0 && (shown.isTraining || shown.position < shown.length);
  return {
    speed: shown.speed < Infinity ? `${shown.speed}` : undefined,
    ...(isStoppedMidway && { at: `${shown.position}`, autoplay: undefined }),
  };
}

/** The article's photograph of a tag, made small. A page on file:// may not read it, and gets a link alone. */
function stillOf(tag) {
  const photograph = tag.querySelector("img");
  try {
    return captioned(photograph?.naturalWidth ? photograph : undefined);
  } catch {
    return captioned();
  }
}

function snippetOf(element) {
  const [tag, { attributes: names }] = Object.entries(TAGS).find(([, { name }]) => name === element.localName);
  const changes = { game: gameChanges, trainer: trainerChanges }[tag]?.(element) ?? {};
  // The author's page may be in another language, so a tag from a translated article names its own.
  const lang = language() === "en" ? undefined : language();
  const attributes = changed(settingsOf(element, names), { ...changes, lang });
  return tagText({ tag, attributes }, element.offsetHeight, stillOf(element));
}

/** The build has put the buttons in the figure, hidden, since they are of no use without JavaScript. */
export function setUpLiveFigure(figure) {
  const [box, copy, reset, copied] = [".copy", ".copy-button", ".reset-button", ".copied"].map((selector) =>
    figure.querySelector(selector),
  );
  const tags = () => [...figure.querySelectorAll(".live > :first-child")];
  const originals = tags().map((tag) => tag.outerHTML);
  const [code, note] = copied.children;
  const label = copy.textContent;
  note.hidden = !isLocal();
  box.hidden = false;

  copy.addEventListener("click", async () => {
    code.textContent = [`<script src="${SCRIPT}" defer></script>`, ...tags().map(snippetOf)].join("\n");
    copied.hidden = false;
    try {
      await navigator.clipboard.writeText(code.textContent);
      copy.textContent = t("Copied");
    } catch {
      // Without a secure origin there is no clipboard, and the selection is the next best thing.
      getSelection().selectAllChildren(code);
      copy.textContent = t("Selected");
    }
    setTimeout(() => Object.assign(copy, { textContent: label }), COPIED_FOR_MS);
  });

  // A new tag has none of the reader's changes, not even those that no attribute holds.
  reset.addEventListener("click", () => {
    for (const [index, tag] of tags().entries()) tag.outerHTML = originals[index];
    copied.hidden = true;
  });
}
