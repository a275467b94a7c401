// One plain sentence on why the AI chose its move.

import type { Candidate, ExplainedDecision, Picture } from "../../engine/types";
import { words } from "../../engine/words";
import { counted, featureLabel, moveLabel } from "../../ui/format";

/** What a search's highest value means, for each goal. */
const PROMISES: Record<string, string> = {
  survive: "leads to the safest-looking boards",
  score: "promises the most points",
  attack: "promises the strongest attack",
  dig: "promises the fastest digging",
};

/** The reason of a decision that was not made in the agent's usual way, and otherwise "". */
export function unusualReason({ explanation: { candidates, choice, note } }: ExplainedDecision): string {
  const move = candidates[choice ?? -1];
  if (!note || !move) return "";
  const name = moveLabel(move);
  // The notes themselves are too long for the sentence's two lines.
  const sentences: Record<string, string> = {
    solver_chose: `The AI picks ${name}: its solver found a perfect clear in ${note.args.pieces}.`,
    plays_to_survive: `The AI picks ${name}: with this stack and these pieces, it plays to survive.`,
  };
  return sentences[note.code] ?? words(note);
}

/** The reason of a finished search, from its tree. */
export function searchReason({ nodes, chosen }: Picture, goal: string): string {
  const move = nodes[chosen[0] ?? -1];
  if (!move) return "";
  const moves = nodes.filter(({ parent }) => parent === null);
  const name = moveLabel({ piece: move.piece, cells: move.ghost ?? move.step?.cells ?? [] });
  if (moves.length === 1) return `The AI picks ${name}, the only move in its tree.`;
  // Flat UCT and textbook MCTS play the most visited move, which need not have the highest value.
  const isBest = moves.every(({ visits, value }) => visits === 0 || value <= move.value);
  const isBusiest = moves.every(({ visits }) => visits <= move.visits);
  const merit = isBest ? PROMISES[goal] : isBusiest ? "drew the most visits" : "starts the best plan";
  return `The AI picks ${name}: of the ${moves.length} moves in its tree, this one ${merit}.`;
}

/** The feature in which a move is furthest ahead of the second best, if there is one. */
function strongestFeature({ explanation, modern_terms }: ExplainedDecision, choice: number): string | undefined {
  const { candidates } = explanation;
  const termsOf = (index: number): Record<string, number | undefined> => ({
    ...modern_terms?.[index]?.modern_contributions,
    ...candidates[index]?.contributions,
  });
  const rival = termsOf(candidates.findIndex(({ rank }) => rank === 2));
  const leads = Object.entries(termsOf(choice)).map(([name, term = 0]) => ({
    name,
    lead: term - (rival[name] ?? term),
  }));
  // With look-ahead, a move that is behind on its own features can win by the moves that follow it.
  if (leads.reduce((sum, { lead }) => sum + lead, 0) <= 0) return undefined;
  return leads.sort((a, b) => b.lead - a.lead)[0]?.name;
}

function merit(decision: ExplainedDecision, move: Candidate, choice: number, goal: string): string {
  const { hamming, candidates } = decision.explanation;
  if (hamming) return "matches the piece's shape best";
  if (move.log_risk !== undefined || decision.planned_lines.length > 0) return PROMISES[goal] ?? "";
  const best = candidates.some(({ rank, score }) => rank === 2 && score === move.score)
    ? "ties for best"
    : "rates best";
  const feature = strongestFeature(decision, choice);
  return feature ? `${best}, mostly for the feature “${featureLabel(feature)}”` : best;
}

/** The reason of an agent that draws no tree, from the numbers of the why panel. */
export function rankingReason(decision: ExplainedDecision, agent: string, goal: string): string {
  const { candidates, choice } = decision.explanation;
  const move = candidates[choice ?? -1];
  if (!move || choice === null || !decision.finished) return "";
  if (decision.explanation.note) return unusualReason(decision);
  const [name, moves] = [moveLabel(move), counted(candidates.length, "move")];
  if (agent === "random") return `The AI picks ${name} by chance, out of ${moves}.`;
  if (agent === "code" && candidates.every(({ score }) => score === 0))
    return `The code picks ${name}, and gives no values to say why.`;
  return `The AI picks ${name}: of ${moves}, this one ${merit(decision, move, choice, goal)}.`;
}
