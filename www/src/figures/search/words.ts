// A search in words: beside its pictures, and in place of them for a screen reader.

import { html, type TemplateResult } from "lit";
import type { Formula, Picture, TreeNode } from "../../engine/types";
import { t } from "../../engine/words";
import { fixed, moveLabel, whole } from "../../ui/format";
import { tableHead } from "../../ui/table";
import { bonusText } from "./formula";

/** Every search scales its values, so that the bonus matters little below LOW_C and much above HIGH_C. */
const [LOW_C, HIGH_C] = [0.1, 4];

function nameOf({ piece, ghost, step }: TreeNode): string {
  return moveLabel({ piece, cells: ghost ?? step?.cells ?? [] });
}

export function describeNode(node: TreeNode, depth: number, visits: number): string {
  const args = { depth, piece: node.dealt, chance: Math.round(100 * node.chance), move: nameOf(node) };
  return [
    node.chance < 1 ? t("Move {depth}, if {piece} comes ({chance}%): {move}.", args) : t("Move {depth}: {move}.", args),
    t("{visits|# visit|# visits}, value {value}.", { visits, value: fixed(node.value) }),
    node.left_out > 0 ? t("Later moves not drawn: {count}.", { count: node.left_out }) : "",
  ].join(" ");
}

/** The text does not change from move to move, unless the tree is too large to draw. */
export function describeTree({ nodes, left_out, size, story }: Picture): string {
  if (left_out > 0) {
    const args = { shown: nodes.length, size, hidden: left_out };
    return t(
      "The {shown} most visited of {size} nodes. Dotted lines mark {hidden|# more branch|# more branches}.",
      args,
    );
  }
  if (story?.rollout.length)
    return t("The outlined path is the AI's plan. The dashed path is its last rollout (a simulated game).");
  return nodes.some(({ chance }) => chance < 1)
    ? t("Each level looks one piece further ahead. A diamond is a piece that may come. The AI picks the outlined path.")
    : t("Each level looks one piece further ahead. The AI picks the outlined path.");
}

/** What C does, at this value. */
export function describeC(c: number): string {
  if (c < LOW_C) return t("With a low C, the AI stays with its best move.");
  if (c > HIGH_C) return t("With a high C, the AI tries all moves equally.");
  return t("Raise C to make the AI try other moves more.");
}

export function describeFormula({ value_is }: Formula): string {
  return t("The AI tries the tallest bar next. Value: {meaning}. More visits (n of N) make a move's bonus smaller.", {
    meaning: value_is,
  });
}

export function treeText({ nodes, chosen, iterations }: Picture): TemplateResult {
  const row = (node: TreeNode) =>
    html`<tr><th scope="row">${nameOf(node)}</th><td>${whole(node.visits)}</td><td>${fixed(node.value)}</td></tr>`;
  const plan = chosen.flatMap((place) => nodes[place] ?? []).map(nameOf);
  return html`<p>${t("After {iterations|# iteration|# iterations}, the AI's plan is: {plan}.", { iterations, plan })}</p>
    <table>
      ${tableHead([t("First move"), t("Visits"), t("Value")])}
      <tbody>${nodes.filter(({ parent }) => parent === null).map(row)}</tbody>
    </table>`;
}

export function formulaText({ nodes, next }: Picture, formula: Formula): TemplateResult {
  const row = ({ value, bonus, visits }: Formula["bars"][number], place: number) => {
    const move = nodes[place] ? nameOf(nodes[place]) : "";
    return html`<tr>
      <th scope="row">${place === next ? t("{move} (tried next)", { move }) : move}</th>
      <td>${whole(visits)}</td><td>${fixed(value)}</td><td>${bonus === null ? t("infinite") : fixed(bonus)}</td>
    </tr>`;
  };
  const args = { formula: bonusText(formula), c: formula.c.toPrecision(3), visits: formula.visits };
  return html`<p>${t("The bonus is {formula}, with C = {c} and N = {visits}.", args)}</p>
    <table>${tableHead([t("Move"), "n", t("Value"), t("Bonus")])}<tbody>${formula.bars.map(row)}</tbody></table>`;
}
