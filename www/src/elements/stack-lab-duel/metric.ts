// The one figure by which a duel is judged.

import type { GameView } from "../../engine/types";
import type { Pairing } from "./setup";

export interface Measure {
  name: string;
  of(game: GameView): number;
  /** The most that there can be. */
  limit?: number;
}

const LINES: Measure = { name: "Lines", of: ({ state }) => state.lines };
const PIECES: Measure = { name: "Pieces placed", of: ({ state }) => state.pieces };
const POINTS: Measure = { name: "Points", of: ({ state }) => state.score };
const ATTACK: Measure = { name: "Attack", of: ({ modern }) => modern?.tally.attack ?? 0 };

/** It is what both agents play for or, if they differ in that, what the mode is played for. */
export function measureOf({ sides: [agent, rival] }: Pairing): Measure {
  const { mode, garbage } = agent.ruleset;
  if (mode === "cheese") {
    return { name: "Rows dug", of: ({ modern }) => garbage - (modern?.tally.garbage_left ?? garbage), limit: garbage };
  }
  if (!agent.rules.clearing) return PIECES;
  const goal = agent.goal === rival.goal ? agent.goal : undefined;
  if (goal === "score") return POINTS;
  return mode === "research" || goal === "survive" ? LINES : ATTACK;
}
