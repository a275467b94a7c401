// Warnings about a <stack-lab> whose figures would have nothing to draw.

import { readShow } from "../../../elements/stack-lab/show-attribute";
import type { Description, Message } from "../../../engine/types";
import { msg } from "../../../engine/words";

/** `shown` has the words of `show`. */
export function emptyFigureWarnings({ name, title, abilities: { drawing } }: Description, shown: string[]): Message[] {
  const { figures, whyLeads } = readShow({ agent: name, show: shown.join(" ") || "none" });
  if (figures.length === 0) {
    const isBare = shown.includes("no-board") && !whyLeads;
    return isBare ? [msg("The figure would be empty, since it shows neither the board nor the search.")] : [];
  }
  if (figures.includes("network") && drawing !== "network") {
    return [
      msg(
        "The network's diagram would be empty, since {agent} is playing. Choose the Hamming network or the neural network.",
        { agent: title },
      ),
    ];
  }
  if (drawing === "none") {
    return [msg("The figure would be empty, since {agent} has no search to draw. Choose MCTS.", { agent: title })];
  }
  if (drawing === "tree" && figures.includes("formula")) {
    return [
      msg("The formula would be empty, since {agent} does not use the UCT formula. Hide the formula, or choose MCTS.", {
        agent: title,
      }),
    ];
  }
  return [];
}
