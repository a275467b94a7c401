// The one figure by which a duel is judged.

import type { GameView } from "../../engine/types";
import type { DuelSetup } from "./setup";

export interface DuelMetric {
  name: string;
  of(game: GameView): number;
  /** The most that there can be. */
  limit?: number;
}

const LINES: DuelMetric = { name: "Lines", of: ({ state }) => state.lines };
const PIECES: DuelMetric = { name: "Pieces placed", of: ({ state }) => state.pieces };
const POINTS: DuelMetric = { name: "Points", of: ({ state }) => state.score };
const ATTACK: DuelMetric = { name: "Attack", of: ({ modern }) => modern?.tally.attack ?? 0 };

/** It is what both agents play for or, if they differ in that, what the mode is played for. */
export function metricOf({ sides: [agent, rival] }: DuelSetup): DuelMetric {
  const { mode, garbage } = agent.ruleset;
  if (mode === "cheese") {
    return { name: "Rows dug", of: ({ modern }) => garbage - (modern?.tally.garbage_left ?? garbage), limit: garbage };
  }
  if (!agent.rules.clearing) return PIECES;
  const goal = agent.goal === rival.goal ? agent.goal : undefined;
  if (goal === "score") return POINTS;
  return mode === "research" || goal === "survive" ? LINES : ATTACK;
}
