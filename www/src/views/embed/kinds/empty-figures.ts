// Warnings about a <stack-lab> whose figures would have nothing to draw.

import { readShow } from "../../../elements/stack-lab/show-attribute";
import type { Description } from "../../../engine/types";

/** `shown` has the words of `show`. */
export function emptyFigureWarnings({ name, title, abilities: { drawing } }: Description, shown: string[]): string[] {
  const { figures, whyLeads } = readShow({ agent: name, show: shown.join(" ") || "none" });
  if (figures.length === 0) {
    const isBare = shown.includes("no-board") && !whyLeads;
    return isBare ? ["The figure would be empty, since it shows neither the board nor the search."] : [];
  }
  if (figures.includes("network") && drawing !== "network") {
    return [
      `The network's diagram would be empty, since ${title} is playing. Choose the Hamming network or the neural network.`,
    ];
  }
  if (drawing === "none") return [`The figure would be empty, since ${title} has no search to draw. Choose MCTS.`];
  if (drawing === "tree" && figures.includes("formula")) {
    return [`The formula would be empty, since ${title} does not search by UCT. Untick it, or choose MCTS.`];
  }
  return [];
}
