// `theme="auto"`: marks each tag that stands on a dark background, and keeps the mark up to date.

import { THEME_EVENT } from "../../ui/board/paint";
import { lightnessOf } from "../../ui/lightness";

/** Text that is lighter than this is meant for a dark background. Grey text on white stays below it. */
const LIGHT_TEXT = 0.62;

/** Each tag in the page, with what its colours depended on when it was last looked at. */
const tags = new Map<Element, string>();
let changes: MutationObserver;

/** The element that is drawn behind this one, across slots and shadow roots. */
function behind(element: Element): Element | undefined {
  return element.assignedSlot ?? element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host;
}

/** A script can read neither a picture nor the browser's own background, which `color-scheme` chooses. */
function guessFromText(element: Element): number {
  return lightnessOf(getComputedStyle(element).color)[0] > LIGHT_TEXT ? 0 : 1;
}

/** The lightness of what shows behind an element. Each element on the way is watched from then on. */
function lightnessBehind(element: Element, tag: Element): number {
  changes.observe(element, { attributes: true });
  const parent = behind(element);
  if (!parent) return guessFromText(document.body ?? element);
  const further = lightnessBehind(parent, tag);
  const style = getComputedStyle(parent);
  const [lightness, opacity] = lightnessOf(style.backgroundColor);
  return style.backgroundImage === "none" ? lightness * opacity + further * (1 - opacity) : guessFromText(tag);
}

const announce = () => document.dispatchEvent(new Event(THEME_EVENT));

function mark(tag: Element): void {
  const look = `${tag.toggleAttribute("data-on-dark", lightnessBehind(tag, tag) < 0.5)}${tag.getAttribute("theme")}`;
  if (look !== tags.get(tag)) announce();
  tags.set(tag, look);
}

function markAll(): void {
  for (const tag of tags.keys()) mark(tag);
}

/** A tag calls this when it enters the page, and when it leaves. */
export function followBackground(tag: Element): void {
  if (tag.isConnected) mark(tag);
  else tags.delete(tag);
}

/** Starts to watch the ways in which pages switch their theme. */
export function watchTheme(): void {
  changes = new MutationObserver(markAll);
  changes.observe(document.head, { attributes: true, childList: true, subtree: true });
  // A background has faded in, a style sheet has arrived, or a checkbox that the page's styles depend on has changed.
  for (const type of ["transitionend", "load", "change"]) document.addEventListener(type, markAll, true);
  addEventListener("resize", markAll);
  matchMedia("(prefers-color-scheme: dark)").addEventListener("change", () => {
    markAll();
    // The site has boards outside any tag.
    announce();
  });
}
