// The measured effect of a change, in one line.

import type { Goal } from "./test-games";

export interface Effect {
  goal: Goal;
  /** How many games each setting played. */
  games: number;
  /** Whether the new setting is the better one. It is undefined unless the engine's verdict is settled. */
  isBetter: boolean | undefined;
  /** The new setting's figure over that of the earlier one. */
  ratio: number;
}

const RATIOS: Record<Goal, (amount: string) => string> = {
  survive: (amount) => `Lasts ${amount} as long`,
  score: (amount) => `Scores ${amount} as much`,
  attack: (amount) => `Attacks ${amount} as much`,
  dig: (amount) => `Needs ${amount} as many pieces`,
};

function amountOf(ratio: number): string {
  if (ratio < 0.01) return "under 1%";
  if (ratio < 1) return `${Math.min(99, Math.round(100 * ratio))}%`;
  return `${ratio < 1.1 ? Math.max(1.01, ratio).toFixed(2) : Number(ratio.toPrecision(2))} times`;
}

function claim({ goal, isBetter, ratio }: Effect, isFinal: boolean): string {
  if (isBetter === undefined) return isFinal ? "No clear difference" : "No clear difference yet";
  // There is no ratio if one figure is 0, and the verdict may rest on something else, such as unfinished races.
  const looksBetter = goal === "dig" ? ratio < 1 : ratio > 1;
  if (ratio > 0 && Number.isFinite(ratio) && looksBetter === isBetter) return RATIOS[goal](amountOf(ratio));
  return isBetter ? "Plays better than before" : "Plays worse than before";
}

/** `name` says what was played, such as "games on 5 rows". Dots at the end say that more are being played. */
export function describeEffect(effect: Effect, name: string, isFinal: boolean): string {
  return `${claim(effect, isFinal)} (${effect.games} ${name})${isFinal ? "" : "…"}`;
}
