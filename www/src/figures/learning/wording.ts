// A run's figures in words. Each comes with the rules that it was measured under.

import type { HeldOutResult, Rules, RunView } from "../../engine/types";
import { boardInWords, counted, featureLabel, figure, gameInWords, whole } from "../../ui/format";

/** The games of a run, or of one that is planned. */
interface Games {
  training_rules: Rules;
  held_out_rules: Rules;
}

/** What a modern run's fitness is. */
export const RATES: Partial<Record<Rules["mode"], string>> = {
  modern: "attack a piece of the cap",
  cheese: "rows dug a piece",
};

/** What a research run's fitness is. */
export function fitnessInWords(goal: string): string {
  return goal === "lines_and_pieces" ? "100 × lines + pieces" : `${featureLabel(goal)} a game`;
}

export function stepNoun({ trainer }: RunView): string {
  return { annealing: "proposal", network: "step" }[trainer.name] ?? "generation";
}

/** The work that a run has done: pieces played or, for a network, boards learnt from. */
export function spentInWords({ network }: RunView, amount: number): string {
  return network ? counted(amount, "board", figure(amount)) : piecesInWords(amount);
}

export function piecesInWords(pieces: number): string {
  return counted(pieces, "piece", figure(pieces));
}

export function gamesInWords(rules: Rules): string {
  if (rules.mode === "research") return boardInWords(rules);
  const changes = [rules.randomizer !== "bag" && `${rules.randomizer} pieces`, !rules.hold && "no hold"];
  return [gameInWords(rules), ...changes].filter(Boolean).join(", ");
}

/** `isOnAllHeights` is for a network that trains on boards of every height. */
export function boardsInWords({ training_rules: rules, held_out_rules }: Games, isOnAllHeights = false): string {
  const tests = rules.mode === "research" ? `; tests on ${held_out_rules.rows} rows` : "";
  return `Training on ${isOnAllHeights ? "boards of every height" : gamesInWords(rules)}${tests}.`;
}

/** A held-out test: its figure, where that was measured, its interval, and how its games ended if that matters. */
export function testInWords({ training_rules: rules, held_out_rules, verdict, endings }: RunView, test: HeldOutResult) {
  const games = gamesInWords(held_out_rules);
  const rate = RATES[rules.mode];
  if (!rate) {
    const { capped, mean_lines, ci95 } = test;
    const result = `${capped > 0 ? "At least " : ""}${counted(mean_lines, "line", figure(mean_lines))} a game`;
    return { result, games, ci95, ended: capped > 0 ? `, ${whole(capped)} capped` : "" };
  }
  const final = test === verdict ? endings : undefined;
  if (final?.finished === test.games) {
    return { result: piecesInWords(final.pieces_to_dig), games, ci95: final.pieces_ci95, ended: ", all finished" };
  }
  const finished = final && rules.mode === "cheese" ? `, ${whole(final.finished)} finished` : "";
  const ended = final ? `${finished}, ${whole(final.lost)} lost` : "";
  return { result: `${figure(test.fitness)} ${rate}`, games, ci95: test.fitness_ci95, ended };
}
