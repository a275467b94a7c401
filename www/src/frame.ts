// The entry of frame.js, with which embed.html shows the tag of its link. It runs just before stacklab.js.

import levelAgents from "virtual:level-agents";
import { askBeforeRunning } from "./code/consent";
import { ATTRIBUTES, applySettings, checkNames, settingsOf } from "./elements/common/attributes";
import { figureTitle } from "./elements/common/figure-title";
import { FRAME_MARK } from "./elements/common/full-screen-names";
import { readLink, settingsPart } from "./elements/common/link";
import { keyIn, TAGS, type Tag } from "./elements/common/tags";
import { fillWindow } from "./elements/full-screen/fill-window";
import { followStepKeys } from "./elements/full-screen/step-keys";
import type { StackLab } from "./elements/stack-lab/stack-lab";
import { checked } from "./engine/checked";
import { loadLanguage, useLanguageOf } from "./engine/language";
import type { Settings } from "./engine/types";
import { t, words } from "./engine/words";
import { preferredLanguage } from "./store/language";
import { CHANGED_AI, isOtherGame, openOldFrame } from "./store/old-links";

const onShow = () => document.querySelector("main > :last-child") as HTMLElement;

/** Puts a new tag in the place of the one on show. It has its attributes by then, since they give it its size. */
function replaceWith({ name, attributes }: Tag, settings: Settings): void {
  const element = document.createElement(name);
  applySettings(element, settings, attributes);
  onShow().replaceWith(element);
}

function setTitle(title: string): void {
  document.title = `${title} · Stacklab`;
  (document.querySelector("h1") as HTMLElement).textContent = title;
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

let oldLinkNote: { line: Element; changes: MutationObserver } | undefined;

function removeOldLinkNote(): void {
  oldLinkNote?.line.remove();
  oldLinkNote?.changes.disconnect();
}

/** Says that the agent has changed, until the tag's attributes give another game. */
function addOldLinkNote({ attributes }: Tag): void {
  const tag = onShow();
  const linked = settingsOf(tag, attributes);
  const line = Object.assign(document.createElement("p"), { className: "old-link", textContent: words(CHANGED_AI) });
  line.setAttribute("role", "status");
  const changes = new MutationObserver(
    () => isOtherGame(linked, settingsOf(tag, attributes), true) && removeOldLinkNote(),
  );
  changes.observe(tag, { attributeFilter: attributes });
  document.body.prepend(line);
  oldLinkNote = { line, changes };
}

const readAddress = () => readLink(settingsPart(location, (name) => name === "lang" || ATTRIBUTES.includes(name)));

/** The tag follows the page's language by itself. The page's own words wait for that language. */
async function followLanguage(): Promise<void> {
  const page = document.documentElement;
  page.lang = preferredLanguage(checked(readAddress).value?.settings.lang);
  await loadLanguage(page.lang);
  useLanguageOf(page);
}

/** A link must have the same effect in an open page as in a fresh one. */
function followLink(): void {
  removeOldLinkNote();
  try {
    const read = readAddress();
    const old = read.isOld ? openOldFrame(read.settings, levelAgents) : undefined;
    const { lang: _, ...link } = (old ?? read).settings;
    const kind = keyIn(TAGS, "tag", link.tag ?? "game");
    const tag = TAGS[kind];
    checkNames(link, (name) => name === "tag" || name === "view" || name.includes("."), tag.attributes);
    const settings = { autoplay: "", ...link };
    if (tag === TAGS.game) showGame(settings);
    else replaceWith(tag, settings);
    setTitle(figureTitle(kind, settings));
    if (old?.hasChanged) addOldLinkNote(tag);
  } catch (error) {
    game().showError(error);
    setTitle(t("A link that cannot be opened"));
  }
}

let filling: { tag: HTMLElement; controller: AbortController } | undefined;

/** An iframe cannot grow, and a projector has room to spare, so the tag takes the size of the window. */
function fillFrame(): void {
  const tag = onShow();
  if (tag === filling?.tag) return;
  filling?.controller.abort();
  filling = { tag, controller: new AbortController() };
  tag.setAttribute(FRAME_MARK, "");
  // The tag fills the window already, so its button would do nothing where full screen is forbidden.
  if (!document.fullscreenEnabled) tag.style.setProperty("--full-screen-button", "none");
  fillWindow(tag, filling.controller.signal);
  followStepKeys(tag, filling.controller.signal);
}

const agreed = new Set<string>();
askBeforeRunning(
  (source) => agreed.has(source),
  (source) => agreed.add(source),
);

customElements.whenDefined(TAGS.game.name).then(() => {
  const show = async () => {
    // The tag must not start its default game while the language loads.
    if (onShow().localName === TAGS.game.name) game().holdBack();
    await followLanguage();
    followLink();
    fillFrame();
  };
  addEventListener("hashchange", show);
  show();
});
