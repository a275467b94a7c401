import type { SideView } from "../../../engine/types";

/** What one lock did. */
export interface LockResult {
  lines: number;
  /** The rows of its attack that went across, and those that cancelled waiting ones. */
  sent: number;
  cancelled: number;
}

/** The lock between two turns of one side, if they are neighbours. */
export function lockBetween(before: SideView | undefined, after: SideView | undefined): LockResult | undefined {
  if (!before || !after || after.game.state.pieces !== before.game.state.pieces + 1) return undefined;
  const attackOf = ({ game }: SideView) => game.modern?.tally.attack ?? 0;
  const { sent } = after;
  const lines = after.game.state.lines - before.game.state.lines;
  return { lines, sent, cancelled: attackOf(after) - attackOf(before) - sent };
}
