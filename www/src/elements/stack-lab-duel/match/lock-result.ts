import type { SideView } from "../../../engine/types";

/** The result of locking one piece. */
export interface LockResult {
  lines: number;
  /** The garbage rows sent to the opponent, and those that cancelled incoming garbage. */
  sent: number;
  cancelled: number;
}

/** Undefined unless `after` is exactly one piece later than `before`. */
export function lockBetween(before: SideView | undefined, after: SideView | undefined): LockResult | undefined {
  if (!before || !after || after.game.state.pieces !== before.game.state.pieces + 1) return undefined;
  const attackOf = ({ game }: SideView) => game.modern?.tally.attack ?? 0;
  const { sent } = after;
  const lines = after.game.state.lines - before.game.state.lines;
  return { lines, sent, cancelled: attackOf(after) - attackOf(before) - sent };
}
