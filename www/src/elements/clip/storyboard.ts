// What a clip shows at each instant. Every kind of figure makes a storyboard, and the stage draws any of them.

import type { Box } from "../../figures/export";

/** One picture of a frame. A title stands above it and a caption under it, within the box. */
export interface Panel {
  box: Box;
  /** A template that holds an `svg.picture`. */
  content: unknown;
  title?: string;
  caption?: string;
}

export interface Storyboard {
  /** The size within which the panels lie. */
  size: [number, number];
  /** The style sheet of its pictures. */
  styles: string;
  /** The `part` that the style sheet expects around them. */
  part?: string | undefined;
  /** The frame at so many seconds into the clip. Time never goes back. A panel that stays may be the same object. */
  panelsAt(seconds: number): Promise<Panel[]>;
}

/** What a storyboard is made for. */
export interface Take {
  /** Seconds from where the figure stands to the first frame. */
  start: number;
  seconds: number;
  /** It aborts when the clip is done or cancelled. Whatever holds a worker then releases it. */
  signal: AbortSignal;
  /** Puts the clip's language in use. Other tags may draw during any `await`, so call it before making text. */
  useLanguage(): void;
}

/** The room for a panel's title and for its caption. */
export const TITLE_HEIGHT = 24;
export const CAPTION_HEIGHT = 40;

/** A faster game is played at this many pieces a second, since frames could not show more. */
export const MAX_SPEED = 60;
/** A clip that looks back on a finished game shows its end for this long. */
const END_SECONDS = 1.5;

/** The step at which a clip begins, with a fraction if that is within a step. It is `earliest` or later. */
export function firstStep(now: number, earliest: number, speed: number, hasEnded: boolean, start: number): number {
  const shifted = hasEnded && start < 0 ? Math.min(0, start + END_SECONDS) : start;
  return Math.max(earliest, now + shifted * speed);
}

export function closeAfter({ signal }: Take, held: { close(): void }): void {
  if (signal.aborted) held.close();
  else signal.addEventListener("abort", () => held.close());
}
