// The number by which the two sides of a duel are compared.

import type { GameView } from "../../engine/types";
import type { DuelSetup } from "./setup";

export interface DuelMetric {
  name: string;
  of(game: GameView): number;
  /** The highest possible value, if there is one. */
  limit?: number;
}

const LINES: DuelMetric = { name: "Lines", of: ({ state }) => state.lines };
const PIECES: DuelMetric = { name: "Pieces placed", of: ({ state }) => state.pieces };
const POINTS: DuelMetric = { name: "Points", of: ({ state }) => state.score };
const ATTACK: DuelMetric = { name: "Attack", of: ({ modern }) => modern?.tally.attack ?? 0 };

/** The metric of the agents' goal or, if their goals differ, the usual one of the mode. */
export function metricOf({ sides: [agent, rival] }: DuelSetup): DuelMetric {
  const { mode, garbage } = agent.rules;
  if (mode === "cheese") {
    return { name: "Rows dug", of: ({ modern }) => garbage - (modern?.tally.garbage_left ?? garbage), limit: garbage };
  }
  if (!agent.rules.clearing) return PIECES;
  const goal = agent.goal === rival.goal ? agent.goal : undefined;
  if (goal === "score") return POINTS;
  return mode === "research" || goal === "survive" ? LINES : ATTACK;
}
