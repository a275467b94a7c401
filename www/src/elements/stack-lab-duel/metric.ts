// The number by which the two sides of a duel are compared.

import type { GameView } from "../../engine/types";
import { t } from "../../engine/words";
import type { DuelSetup } from "./setup";

export interface DuelMetric {
  name: string;
  of(game: GameView): number;
  /** The highest possible value, if there is one. */
  limit?: number;
}

const lines = (): DuelMetric => ({ name: t("Lines"), of: ({ state }) => state.lines });
const pieces = (): DuelMetric => ({ name: t("Pieces placed"), of: ({ state }) => state.pieces });
const points = (): DuelMetric => ({ name: t("Points"), of: ({ state }) => state.score });
const attack = (): DuelMetric => ({
  name: t("Attack (garbage rows sent)"),
  of: ({ modern }) => modern?.tally.attack ?? 0,
});

/** The metric of the agents' goal or, if their goals differ, the usual one of the mode. */
export function metricOf({ sides: [agent, rival] }: DuelSetup): DuelMetric {
  const { mode, garbage } = agent.rules;
  if (mode === "cheese") {
    return {
      name: t("Garbage rows cleared"),
      of: ({ modern }) => garbage - (modern?.tally.garbage_left ?? garbage),
      limit: garbage,
    };
  }
  if (!agent.rules.clearing) return pieces();
  const goal = agent.goal === rival.goal ? agent.goal : undefined;
  if (goal === "score") return points();
  return mode === "research" || goal === "survive" ? lines() : attack();
}
