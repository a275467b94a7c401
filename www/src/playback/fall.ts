// How long a watched piece takes to come to its place.

import type { GameView } from "../engine/types";
import type { Fall } from "../ui/board/board-view";

/** Above this speed there are too few frames for a piece to be seen falling. */
export const MAX_ANIMATED_SPEED = 15;
/** A fall takes this share of a piece's time, up to a limit. A step answers a click, so it is brisk. */
const FALL = { share: 0.7, longestMs: 450, stepMs: 140 };
/** A piece that is steered has more to show. */
const STEERED_FALL = { share: 0.92, longestMs: 900, stepMs: 450 };

/** In milliseconds, at `speed` pieces a second. */
export function fallTime({ modern }: GameView, speed: number, isRunning: boolean): number {
  const { share, longestMs, stepMs } = modern ? STEERED_FALL : FALL;
  return Math.min(isRunning ? longestMs : stepMs, (1000 * share) / speed);
}

/** The move that leads to a turn, starting now. */
export function fallInto({ landing, modern }: GameView, duration: number): Fall | undefined {
  return landing ? { landing, poses: modern?.arrival?.poses, start: performance.now(), duration } : undefined;
}
