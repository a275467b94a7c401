// A run's figures in words. Each comes with the rules that it was measured under.

import type { HeldOutResult, Rules, RunView } from "../../engine/types";
import { t } from "../../engine/words";
import { boardInWords, featureLabel, figure, gameInWords, listed } from "../../ui/format";

/** The games of a run, or of one that is planned. */
interface Games {
  training_rules: Rules;
  held_out_rules: Rules;
}

/** What a run's fitness is, as a title. */
export function fitnessInWords({ training_rules: { mode }, trainer }: RunView): string {
  if (mode === "modern") return t("Fitness: attack per piece");
  if (mode === "cheese") return t("Fitness: rows dug per piece");
  if (trainer.values.goal === "lines_and_pieces") return t("Fitness: 100 × lines + pieces");
  return trainer.values.goal === "score" ? t("Fitness: points per game") : t("Fitness: lines per game");
}

/** The work that a run has done: pieces played or, for a network, boards learnt from. */
export function spentInWords({ network }: RunView, amount: number): string {
  const count = figure(amount);
  return network ? t("{count|# board|# boards}", { count }) : t("{count|# piece|# pieces}", { count });
}

export function gamesInWords(rules: Rules): string {
  if (rules.mode === "research") return boardInWords(rules);
  const pieces = rules.randomizer !== "bag" && t("piece order: {name}", { name: featureLabel(rules.randomizer) });
  return listed([gameInWords(rules), pieces, !rules.hold && t("no hold")]);
}

/** `isOnAllHeights` is for a network that trains on boards of every height. */
export function boardsInWords({ training_rules: rules, held_out_rules }: Games, isOnAllHeights = false): string {
  const training = isOnAllHeights
    ? t("Training games: boards of every height.")
    : t("Training games: {games}.", { games: gamesInWords(rules) });
  if (rules.mode !== "research") return training;
  return `${training} ${t("Test games: {rows} rows.", { rows: held_out_rules.rows })}`;
}

export function intervalInWords(interval: number[]): string {
  const [low, high] = interval.map(figure);
  return t("{low} to {high}", { low, high });
}

/** A held-out test: a sentence with its figure, its interval, and a sentence on how its games ended if that matters. */
export function testInWords({ training_rules: rules, held_out_rules, verdict, endings }: RunView, test: HeldOutResult) {
  const games = gamesInWords(held_out_rules);
  if (rules.mode === "research") {
    const { capped, mean_lines, ci95 } = test;
    const mean = { lines: figure(mean_lines), games };
    if (capped === 0) return { result: t("{lines|# line|# lines} per game ({games}).", mean), ci95, ended: "" };
    const result = t("At least {lines|# line|# lines} per game ({games}).", mean);
    return { result, ci95, ended: t("{capped} reached the piece cap.", { capped }) };
  }
  const final = test === verdict ? endings : undefined;
  if (final?.finished === test.games) {
    const result = t("{pieces|# piece|# pieces} to finish ({games}).", { pieces: figure(final.pieces_to_dig), games });
    return { result, ci95: final.pieces_ci95, ended: t("The AI finished every race.") };
  }
  const mean = { rate: figure(test.fitness), games };
  const ci95 = test.fitness_ci95;
  if (rules.mode === "cheese") {
    const ended = final ? t("The AI finished {finished} and lost {lost}.", { ...final }) : "";
    return { result: t("{rate} rows dug per piece ({games}).", mean), ci95, ended };
  }
  const ended = final ? t("The AI lost {lost}.", { lost: final.lost }) : "";
  return { result: t("{rate} attack per piece ({games}).", mean), ci95, ended };
}
