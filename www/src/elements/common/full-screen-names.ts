// What the tags, their parts and embed.html share about full screen.

export const FULL_SCREEN_PART = "fullscreen";
/** A tag has this attribute while the reader has it fill the screen. */
export const FULL_SCREEN_MARK = "data-full-screen";
/** The tag of embed.html has this attribute. It always fills its window. */
export const FRAME_MARK = "data-fills-frame";
export const STEP_EVENT = "stepkey";

/** A press of an arrow key, or of a clicker. */
export interface StepKey {
  way: 1 | -1;
  /** Up and Down step by a whole move, where the other keys step through a figure of one move. */
  isWholeMove: boolean;
}

export function isFullScreen(tag: Element): boolean {
  return tag.hasAttribute(FULL_SCREEN_MARK);
}

/** Lets something in a tag's shadow root take the keys that step. `step` answers whether it took this one. */
export function onStepKey(root: EventTarget, step: (key: StepKey) => boolean, signal?: AbortSignal): void {
  const listen = (event: Event) => {
    if (!event.defaultPrevented && step((event as CustomEvent<StepKey>).detail)) event.preventDefault();
  };
  root.addEventListener(STEP_EVENT, listen, signal && { signal });
}
