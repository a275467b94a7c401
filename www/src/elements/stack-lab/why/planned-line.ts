// A move's value, split into what it earns now, what its plan earns, and what is still to come.

import { html, nothing } from "lit";
import { fixed } from "../../../ui/format";
import type { Inspector } from "./inspector";

const UNITS: Record<string, string> = { attack: "rows sent", dig: "rows dug", score: "points / 200" };

export function plannedLineView({ focus, insight, explanation, subject }: Inspector): unknown {
  const line = insight?.planned_lines[focus ?? -1];
  const unit = UNITS[subject?.understanding.goal ?? ""];
  // With a note, the values may be the risk network's, which has other units.
  if (!line || !unit || explanation?.note) return nothing;
  const parts: [string, number][] = [
    ["Reward now", line.reward],
    ["In the rest of its plan", line.planned],
    ["Value to come after that", line.beyond],
  ];
  const hasBonus = line.finish_bonus > 0;
  if (hasBonus) parts.push(["Bonus for finishing soon", line.finish_bonus]);
  const units = hasBonus ? `The first three parts are ${unit}. The bonus is not rows.` : `In ${unit}.`;
  const size = parts.reduce((sum, [, value]) => sum + Math.abs(value), 1e-9);
  const row = ([name, value]: [string, number]) => html`<tr>
    <th scope="row">${name}</th>
    <td><span class="bar" .style=${`--share: ${(100 * Math.abs(value)) / size}%`}>${fixed(value)}</span></td>
  </tr>`;
  return html`<div>
    <p class="title">What makes the value of move ${explanation?.candidates[focus ?? -1]?.rank}</p>
    <table><tbody>${parts.map(row)}</tbody></table>
    <p class="hint">${units} Later rewards count for less. The plan's pieces are on the board, from +1.</p>
  </div>`;
}
