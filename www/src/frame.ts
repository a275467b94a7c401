// The entry of frame.js, with which embed.html shows the tag of its link. It runs just before stacklab.js.

import { askBeforeRunning } from "./code/consent";
import { ATTRIBUTES, applySettings, checkNames } from "./elements/common/attributes";
import { readFragment, settingsPart } from "./elements/common/link";
import { keyIn, TAGS, type Tag } from "./elements/common/tags";
import type { StackLab } from "./elements/stack-lab/stack-lab";
import type { Settings } from "./engine/types";

/** In pixels. */
const BOARD_HEIGHT = { most: 400, least: 160, step: 4 };

const onShow = () => document.querySelector("main > :last-child") as HTMLElement;

/** Puts a new tag in the place of the one on show. It has its attributes by then, since they give it its size. */
function replaceWith({ name, title, attributes }: Tag, settings: Settings): void {
  const element = document.createElement(name);
  applySettings(element, settings, attributes);
  onShow().replaceWith(element);
  (document.querySelector("h1") as HTMLElement).textContent = `${title}, by Stacklab`;
}

/** Shows the <stack-lab>, and returns it. It also displays the error of a bad link to any tag. */
function game(): StackLab {
  if (onShow().localName !== TAGS.game.name) replaceWith(TAGS.game, {});
  return onShow() as unknown as StackLab;
}

function showGame(settings: Settings): void {
  const element = game();
  const hadGame = element.frame !== undefined;
  applySettings(element, settings);
  element.showError(undefined);
  if (hadGame) element.reset();
}

/** A link must have the same effect in an open page as in a fresh one. */
function followLink(): void {
  try {
    const link = readFragment(settingsPart(location, (name) => ATTRIBUTES.includes(name)));
    const tag = TAGS[keyIn(TAGS, "tag", link.tag ?? "game")];
    checkNames(link, (name) => name === "tag" || name === "view" || name.includes("."), tag.attributes);
    const settings = { autoplay: "", ...link };
    if (tag === TAGS.game) showGame(settings);
    else replaceWith(tag, settings);
  } catch (error) {
    game().showError(error);
  }
}

/** An iframe cannot grow, so on a narrow screen the board shrinks until everything fits. */
async function fitFrame(): Promise<void> {
  if (parent === window) return;
  const element: HTMLElement & { updateComplete?: Promise<unknown> } = onShow();
  if (element.updateComplete) await element.updateComplete;
  element.style.removeProperty("--stacklab-board-height");
  for (let height = BOARD_HEIGHT.most; height >= BOARD_HEIGHT.least; height -= BOARD_HEIGHT.step) {
    if (element.getBoundingClientRect().height <= innerHeight) return;
    element.style.setProperty("--stacklab-board-height", `${height}px`);
  }
}

const agreed = new Set<string>();
askBeforeRunning(
  (source) => agreed.has(source),
  (source) => agreed.add(source),
);

customElements.whenDefined(TAGS.game.name).then(() => {
  const show = () => {
    followLink();
    fitFrame();
    // Only the engine knows of some settings that take room, such as a starting board's picture.
    onShow().addEventListener("record", fitFrame, { once: true });
  };
  addEventListener("hashchange", show);
  addEventListener("resize", fitFrame);
  show();
});
