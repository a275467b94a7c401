// A search in words: beside its pictures, and in place of them for a screen reader.

import { html, nothing, type TemplateResult } from "lit";
import type { Formula, Picture, TreeNode } from "../../engine/types";
import { words } from "../../engine/words";
import { counted, fixed, moveLabel, whole } from "../../ui/format";
import { tableHead } from "../../ui/table";
import { bonusText } from "./formula";

/** Every search scales its values, so that the bonus matters little below LOW_C and much above HIGH_C. */
const [LOW_C, HIGH_C] = [0.1, 4];

function nameOf({ piece, ghost, step }: TreeNode): string {
  return moveLabel({ piece, cells: ghost ?? step?.cells ?? [] });
}

export function describeNode(node: TreeNode, depth: number, visits: number): string {
  const condition = node.chance < 1 ? `, if ${node.dealt} comes (${Math.round(100 * node.chance)}%)` : "";
  const leftOut = node.left_out > 0 ? ` Busy moves under it that are left out: ${node.left_out}.` : "";
  return `Move ${depth}${condition}: ${nameOf(node)}. ${counted(visits, "visit")}, value ${fixed(node.value)}.${leftOut}`;
}

/** The text does not change from move to move, unless the tree is too large to draw. */
export function describeTree({ nodes, left_out, size, story }: Picture): string {
  if (left_out > 0) {
    const summary = `The busiest ${whole(nodes.length)} of ${counted(size, "node")}.`;
    return `${summary} Dotted stubs mark the visited branches that are left out: ${whole(left_out)}.`;
  }
  if (story?.rollout.length) return "The outlined line is its plan. The dashed one is the last game that it imagined.";
  const chance = nodes.some(({ chance }) => chance < 1) ? "A diamond is a piece that may come. " : "";
  return `Each row looks one piece further ahead. ${chance}The search picks the outlined line.`;
}

/** What C does, at this value. */
export function describeC(c: number): string {
  if (c < LOW_C) return "With a low C, it keeps to the move that looks best.";
  if (c > HIGH_C) return "With a high C, it gives every move its time.";
  return "C is curiosity. Raise it to try the other moves more.";
}

export function describeFormula({ value_is }: Formula): string {
  return `The longest bar is tried next. Value is ${words(value_is)}. The bonus shrinks as a move takes n of the N visits.`;
}

export function treeText({ nodes, chosen, iterations }: Picture): TemplateResult {
  const row = (node: TreeNode) =>
    html`<tr><th scope="row">${nameOf(node)}</th><td>${whole(node.visits)}</td><td>${fixed(node.value)}</td></tr>`;
  const plan = chosen.flatMap((place) => nodes[place] ?? []).map(nameOf);
  return html`<p>After ${counted(iterations, "iteration")}, the search's plan is: ${plan.join("; ")}.</p>
    <table>
      ${tableHead(["First move", "Visits", "Value"])}
      <tbody>${nodes.filter(({ parent }) => parent === null).map(row)}</tbody>
    </table>`;
}

export function formulaText({ nodes, next }: Picture, formula: Formula): TemplateResult {
  const row = ({ value, bonus, visits }: Formula["bars"][number], place: number) => html`<tr>
    <th scope="row">${nodes[place] ? nameOf(nodes[place]) : nothing}${place === next ? ", next" : ""}</th>
    <td>${whole(visits)}</td><td>${fixed(value)}</td><td>${bonus === null ? "endless" : fixed(bonus)}</td>
  </tr>`;
  return html`<p>The bonus is ${bonusText(formula)}, with C = ${formula.c.toPrecision(3)} and N = ${formula.visits}.</p>
    <table>${tableHead(["Move", "n", "Value", "Bonus"])}<tbody>${formula.bars.map(row)}</tbody></table>`;
}
