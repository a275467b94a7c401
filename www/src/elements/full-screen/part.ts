// The part behind a tag's Full screen button.

import { FRAME_MARK, FULL_SCREEN_MARK } from "../common/full-screen-names";
import { fillWindow } from "./fill-window";
import { followStepKeys } from "./step-keys";

type Tag = HTMLElement & { requestUpdate?(): void; updateComplete?: Promise<unknown> };

/** Aborted when the tag that fills the screen goes back into the page. */
let showing: AbortController | undefined;

export function toggle(tag: Tag): void {
  if (showing) showing.abort();
  else enter(tag);
}

/** Sets or removes the mark. A view may then arrange the tag anew, so its button gets the focus back. */
async function mark(tag: Tag, isOn: boolean): Promise<void> {
  tag.toggleAttribute(FULL_SCREEN_MARK, isOn);
  tag.requestUpdate?.();
  await tag.updateComplete;
  tag.shadowRoot?.querySelector<HTMLElement>(".full-screen")?.focus({ preventScroll: true });
}

function enter(tag: Tag): void {
  const controller = new AbortController();
  const { signal } = controller;
  const leave = () => controller.abort();
  const page = document.documentElement.style;
  const before = { overflow: page.overflow, gutter: page.scrollbarGutter, left: scrollX, top: scrollY };
  showing = controller;
  page.overflow = "hidden";
  page.scrollbarGutter = "auto";
  mark(tag, true);
  if (!tag.hasAttribute(FRAME_MARK)) {
    fillWindow(tag, signal);
    followStepKeys(tag, signal);
  }
  // An iPhone has no full screen for an element, and a frame may forbid it. The tag then fills only the window.
  tag.requestFullscreen?.().catch(() => {});

  document.addEventListener("fullscreenchange", () => document.fullscreenElement || leave(), { signal });
  addEventListener(
    "keydown",
    ({ key, isComposing, keyCode }) => key === "Escape" && !isComposing && keyCode !== 229 && leave(),
    { signal },
  );
  const removals = new MutationObserver(() => tag.isConnected || leave());
  removals.observe(document, { childList: true, subtree: true });
  signal.addEventListener("abort", async () => {
    showing = undefined;
    removals.disconnect();
    page.overflow = before.overflow;
    page.scrollbarGutter = before.gutter;
    await Promise.all([mark(tag, false), document.fullscreenElement && document.exitFullscreen().catch(() => {})]);
    // The page was shorter without the tag, and may have scrolled.
    if (tag.isConnected) scrollTo({ left: before.left, top: before.top, behavior: "instant" });
  });
}
