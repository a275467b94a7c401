// A move's value, split into what it earns now, what its plan earns, and what is still to come.

import { html, nothing } from "lit";
import { t } from "../../../engine/words";
import { fixed } from "../../../ui/format";
import type { Inspector } from "./inspector";

export function plannedLineView({ focus, insight, explanation, subject }: Inspector): unknown {
  const line = insight?.planned_lines[focus ?? -1];
  const unit = {
    attack: t("Values are garbage rows sent."),
    dig: t("Values are garbage rows dug."),
    score: t("Values are points divided by 200."),
  }[subject?.understanding.goal as string];
  // With a note, the values may be the risk network's, which has other units.
  if (!line || !unit || explanation?.note) return nothing;
  const parts: [string, number][] = [
    [t("Reward now"), line.reward],
    [t("Reward later in the plan"), line.planned],
    [t("Expected after the plan"), line.beyond],
  ];
  const hasBonus = line.finish_bonus > 0;
  if (hasBonus) parts.push([t("Bonus for finishing soon"), line.finish_bonus]);
  const size = parts.reduce((sum, [, value]) => sum + Math.abs(value), 1e-9);
  const row = ([name, value]: [string, number]) => html`<tr>
    <th scope="row">${name}</th>
    <td><span class="bar" .style=${`--share: ${(100 * Math.abs(value)) / size}%`}>${fixed(value)}</span></td>
  </tr>`;
  return html`<div>
    <p class="title">${t("Where the value of move {rank} comes from", { rank: explanation?.candidates[focus ?? -1]?.rank })}</p>
    <table class="plan"><tbody>${parts.map(row)}</tbody></table>
    <p class="hint">${unit} ${hasBonus ? t("Only the bonus has another unit.") : ""}
      ${t("Later rewards count for less. The faint pieces, numbered from +1, are the AI's plan.")}</p>
  </div>`;
}
