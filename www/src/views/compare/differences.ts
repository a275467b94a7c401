// Whether one agent is better than another, as a table and as CSV.

import { html, nothing } from "lit";
import { engine } from "../../engine/local";
import type { ComparisonPlan, DifferenceRow } from "../../engine/types";
import { t, words } from "../../engine/words";
import { csv } from "../../ui/csv";
import { download } from "../../ui/download";
import { actionButton } from "../../ui/forms/buttons";
import { tableHead } from "../../ui/table";
import { GOALS } from "./goals";
import type { AgentResult } from "./results";

function differenceRow({ difference, wording }: DifferenceRow): unknown {
  return html`<tbody>
    <tr>
      <th scope="row">${words(wording.pair)}</th>
      <td><b>${wording.mean ?? "–"}</b></td>
      <td>${words(wording.interval ?? "–")}</td>
    </tr>
    <tr><td colspan="3" class="conclusion ${difference.verdict}">${words(wording.verdict)}</td></tr>
  </tbody>`;
}

function differenceTable(rows: DifferenceRow[]): unknown {
  const headings = [t("Pair"), t("Difference"), t("95% interval")];
  return html`<table class="results differences">
    ${tableHead(headings)}
    ${rows.map(differenceRow)}
  </table>`;
}

function differenceCsv(rows: DifferenceRow[], results: AgentResult[]): string {
  const columns = [
    "agent",
    "rival",
    "figure",
    "games",
    "difference",
    "ci95_low",
    "ci95_high",
    "capped",
    "rival_capped",
  ];
  const name = (place: number | null) => (place === null ? "" : results[place]?.name);
  const row = ({ difference, ends }: DifferenceRow) => {
    const { a, b, figure, games, mean, capped, verdict, basis, better, more_games } = difference;
    const cells = [name(a), name(b), figure, games, mean, ...ends, ...capped, verdict, basis, name(better), more_games];
    return cells.map((cell) => cell ?? "");
  };
  return csv([[...columns, "verdict", "basis", "better", "more_games"], ...rows.map(row)]);
}

/** The differences between the agents that have been measured. `results` has one entry for each agent. */
export function differences({ goal }: ComparisonPlan, results: AgentResult[], file: string, label: string): unknown {
  const found = results.flatMap(({ differences = [] }) => differences);
  if (found.length === 0) return nothing;
  const names = results.map(({ name }) => name);
  const { all, foremost } = engine.reportDifferences(found, names);
  const isShortened = foremost.length < all.length;
  const save = () => download(`${file}-differences`, "csv", differenceCsv(all, results));
  const rest = () => html`<details>
    <summary>${t("All {count} pairs", { count: all.length })}</summary>
    <p class="hint">${t("Even if two AIs are equally strong, chance makes them look different about one time in 20.")}</p>
    ${differenceTable(all)}
  </details>`;
  return html`<div class="stack" role="group" aria-label=${label}>
    <h3>${t("Which AI is better?")}</h3>
    <p class="hint">
      ${t("{measure}: the first AI's result minus the second AI's, in games with the same pieces.", { measure: GOALS[goal].heading })}
      ${goal === "dig" ? t("Fewer pieces is better. A race counts only if both AIs finished it.") : nothing}
      ${isShortened ? t("This table compares the best AI with its closest rivals.") : nothing}
    </p>
    ${differenceTable(foremost)} ${isShortened ? rest() : nothing}
    <div class="row">${actionButton(t("Export differences"), save)}</div>
  </div>`;
}
