// The AI's move, and one plain sentence on why it chose that move.

import type { Candidate, ExplainedDecision, Picture } from "../../engine/types";
import { t, words } from "../../engine/words";
import { featureLabel, moveLabel } from "../../ui/format";

function withMove(move: Parameters<typeof moveLabel>[0], reason: string): string {
  return t("The AI's move: {move}. {reason}", { move: moveLabel(move), reason });
}

/** What the highest value of `count` moves means, for each goal. */
function promise(goal: string, count: number): string {
  switch (goal) {
    case "score":
      return t("The AI compared {count|# move|# moves}, and expects this one to score the most points.", { count });
    case "attack":
      return t("The AI compared {count|# move|# moves}, and expects this one to send the most garbage.", { count });
    case "dig":
      return t("The AI compared {count|# move|# moves}, and expects this one to clear the garbage fastest.", { count });
    default:
      return t("The AI compared {count|# move|# moves}, and expects this one to be the safest.", { count });
  }
}

/** The reason of a decision that was not made in the agent's usual way, and otherwise "". */
export function unusualReason({ explanation: { candidates, choice, note } }: ExplainedDecision): string {
  const move = candidates[choice ?? -1];
  if (!note || !move) return "";
  // The notes themselves are too long for the sentence's two lines.
  const sentences: Record<string, string> = {
    solver_chose: t("The AI found a perfect clear in {pieces|# piece|# pieces}, which empties the board.", note.args),
    plays_to_survive: t("With this stack and these pieces, the AI plays to survive."),
  };
  const sentence = sentences[note.code];
  return sentence ? withMove(move, sentence) : words(note);
}

/** The reason of a finished search, from its tree. */
export function searchReason({ nodes, chosen }: Picture, goal: string): string {
  const move = nodes[chosen[0] ?? -1];
  if (!move) return "";
  const moves = nodes.filter(({ parent }) => parent === null);
  const placed = { piece: move.piece, cells: move.ghost ?? move.step?.cells ?? [] };
  const count = moves.length;
  if (count === 1) return withMove(placed, t("The search looked at only this move."));
  // Flat UCT and textbook MCTS play the most visited move, which need not have the highest value.
  const isBest = moves.every(({ visits, value }) => visits === 0 || value <= move.value);
  const isBusiest = moves.every(({ visits }) => visits <= move.visits);
  if (isBest) return withMove(placed, promise(goal, count));
  const reason = isBusiest
    ? t("The search tried {count} moves, and visited this one most often.", { count })
    : t("The AI compared {count} moves, and its best plan starts with this one.", { count });
  return withMove(placed, reason);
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
  const count = candidates.length;
  if (hamming) return t("Of {count|# move|# moves}, this one fits the piece's shape best.", { count });
  if (move.log_risk !== undefined || decision.planned_lines.length > 0) return promise(goal, count);
  if (candidates.some(({ rank, score }) => rank === 2 && score === move.score)) {
    return t("Of {count} moves, this one ties for the best value.", { count });
  }
  const name = strongestFeature(decision, choice);
  return name
    ? t("Of {count} moves, this one has the best value, mostly because of “{feature}”.", {
        count,
        feature: featureLabel(name),
      })
    : t("Of {count|# move|# moves}, this one has the best value.", { count });
}

/** The reason of an agent that draws no tree, from the numbers of the why panel. */
export function rankingReason(decision: ExplainedDecision, agent: string, goal: string): string {
  const { candidates, choice } = decision.explanation;
  const move = candidates[choice ?? -1];
  if (!move || choice === null || !decision.finished) return "";
  if (decision.explanation.note) return unusualReason(decision);
  if (agent === "random") {
    return withMove(move, t("The AI chose at random from {count|# move|# moves}.", { count: candidates.length }));
  }
  if (agent === "code" && candidates.every(({ score }) => score === 0)) {
    return withMove(move, t("The code gave the moves no values, so no reason can be shown."));
  }
  return withMove(move, merit(decision, move, choice, goal));
}
