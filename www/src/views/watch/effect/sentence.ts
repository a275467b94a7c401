// The measured effect of a change, in one line.

import type { Message } from "../../../engine/types";
import { msg, type Sayable } from "../../../engine/words";
import type { Goal, TestGames } from "./test-games";

export interface Effect {
  goal: Goal;
  /** How many games each setting played. */
  games: number;
  /** Whether the new setting is the better one. It is undefined unless the engine's verdict is settled. */
  isBetter: boolean | undefined;
  /** The new setting's figure over that of the earlier one. */
  ratio: number;
}

const RATIOS: Record<Goal, (amount: Sayable) => Message> = {
  survive: (amount) => msg("The AI now survives {amount} as long", { amount }),
  score: (amount) => msg("The AI now scores {amount} as many points", { amount }),
  attack: (amount) => msg("The AI now sends {amount} as much garbage", { amount }),
  dig: (amount) => msg("The AI now needs {amount} as many pieces", { amount }),
};

function amountOf(ratio: number): Sayable {
  if (ratio < 0.01) return msg("ratio::under 1%");
  if (ratio < 1) return `${Math.min(99, Math.round(100 * ratio))}%`;
  const factor = ratio < 1.1 ? Math.max(1.01, ratio).toFixed(2) : Number(ratio.toPrecision(2));
  return msg("ratio::{factor} times", { factor });
}

function claimOf({ goal, isBetter, ratio }: Effect, isFinal: boolean): Message {
  if (isBetter === undefined) {
    return isFinal ? msg("The change makes no clear difference") : msg("The change makes no clear difference yet");
  }
  // There is no ratio if one figure is 0, and the verdict may rest on something else, such as unfinished races.
  const looksBetter = goal === "dig" ? ratio < 1 : ratio > 1;
  if (ratio > 0 && Number.isFinite(ratio) && looksBetter === isBetter) return RATIOS[goal](amountOf(ratio));
  return isBetter ? msg("The AI now plays better than before") : msg("The AI now plays worse than before");
}

/** Dots at the end say that more games are being played. */
export function describeEffect(effect: Effect, name: TestGames["name"], isFinal: boolean): Message {
  const parts = { claim: claimOf(effect, isFinal), games: name(effect.games) };
  return isFinal ? msg("{claim} ({games})", parts) : msg("{claim} ({games})…", parts);
}
