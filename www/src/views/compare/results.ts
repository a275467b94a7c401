// The results of a comparison, as a table and as CSV.

import { html, nothing, type TemplateResult } from "lit";
import { isCode } from "../../engine/code";
import type { ComparisonPlan, Job, MeasurementStage, Ruleset, Settings, Strength } from "../../engine/types";
import { msg, type Sayable, t, tHtml, words } from "../../engine/words";
import { csv } from "../../ui/csv";
import { tableHead } from "../../ui/table";
import { rulesInWords } from "../common/rules";
import type { Fallible } from "./comparison-runner";
import { GOALS, type Goal } from "./goals";
import type { ComparedFinding } from "./measure";

const ACTIVITIES: Record<MeasurementStage, Sayable> = {
  piloting: msg("trying a few games"),
  playing: msg("progress::playing"),
  estimating: msg("estimating"),
  done: "",
};

export interface AgentResult extends Fallible<ComparedFinding> {
  name: string;
  job: Job;
}

export function isCapped({ evidence }: Strength): boolean {
  return evidence.type === "played" && evidence.capped > 0;
}

/** Why an agent's games ended early, for its row. */
export function failureNote(failure: Sayable): TemplateResult {
  return html`<div class="hint failure" role="alert">${t("Failed: {cause}", { cause: failure })}</div>`;
}

/** The spec lets a reader repeat a CSV's games. A code agent's spec is a whole program, so it is left out. */
export function csvSpec(spec: string): string {
  return isCode(spec) ? "" : spec;
}

/** A CSV or a link names the rule set only if it is not the default. */
export function namedRuleset(ruleset: Ruleset = "guideline"): Settings {
  return ruleset === "guideline" ? {} : { ruleset };
}

function interval({ ci95: [low, high], is_exact }: Strength, format: (value: number) => string): string {
  if (is_exact && high !== null) return t("exact");
  if (high === null) return t("{low} or more", { low: format(low) });
  // If all games gave the same number, the interval has no width, and would wrongly look exact.
  return low === high ? "–" : t("{low} to {high}", { low: format(low), high: format(high) });
}

function qualifiedMean(strength: Strength, format: (value: number) => string): unknown {
  const mean = html`<b>${format(strength.mean)}</b>`;
  if (strength.evidence.type === "estimated") return tHtml("about {mean}", { mean });
  return isCapped(strength) ? tHtml("at least {mean}", { mean }) : mean;
}

function source({ evidence }: Strength): unknown {
  if (evidence.type === "estimated") {
    const caveat = html`<div class="hint">${t("rough: may be far too high")}</div>`;
    return html`${t("estimated")}${evidence.rough ? caveat : nothing}`;
  }
  const { games } = evidence;
  if (evidence.type === "raced") {
    return t("{finished} of {games|# game|# games} finished", { finished: evidence.finished, games });
  }
  if (evidence.type === "played" && evidence.capped > 0) {
    return t("{games|# game|# games}, {capped} reached the piece cap", { games, capped: evidence.capped });
  }
  if (evidence.type === "limited" && evidence.lost > 0) {
    return t("{games|# game|# games}, {lost} lost", { games, lost: evidence.lost });
  }
  return t("{count|# game|# games}", { count: games });
}

/** The rules, seed and cap that all games of a comparison share. */
export function conditions({ rules, game, cap }: ComparisonPlan): string {
  return t("{rules}, seed {seed}, up to {cap|# piece|# pieces} a game", {
    rules: rulesInWords(rules),
    seed: game.seed,
    cap,
  });
}

function resultRow(
  goal: Goal,
  { name, stage, strength, obstacle, failure }: AgentResult,
  isRunning: boolean,
): TemplateResult {
  const { format } = GOALS[goal];
  const note = stage === "done" ? words(obstacle) : isRunning ? words(ACTIVITIES[stage]) : t("progress::stopped");
  if (failure !== undefined) {
    return html`<tr><th scope="row">${name}</th><td colspan="3">${failureNote(failure)}</td></tr>`;
  }
  return html`<tr>
    <th scope="row">${name}${note ? html`<div class="hint">${note}</div>` : nothing}</th>
    <td>${strength ? qualifiedMean(strength, format) : "–"}</td>
    <td>${strength ? interval(strength, format) : "–"}</td>
    <td>${strength ? source(strength) : "–"}</td>
  </tr>`;
}

export function resultTable(plan: ComparisonPlan, results: AgentResult[], isRunning: boolean): TemplateResult {
  const headings = [t("Agent"), words(GOALS[plan.goal].heading), t("95% interval"), t("Based on")];
  const hasEstimate = results.some(({ strength }) => strength?.evidence.type === "estimated");
  return html`<table class="results">
      <caption class="hint">${conditions(plan)}</caption>
      ${tableHead(headings)}
      <tbody>${results.map((result) => resultRow(plan.goal, result, isRunning))}</tbody>
    </table>
    ${hasEstimate ? html`<p class="hint">${t("Games that last too long to finish are estimated. Stacklab copies dangerous positions many times, and counts how often the AI loses from them.")}</p>` : nothing}`;
}

function method({ stage, strength, failure }: AgentResult): string {
  if (failure !== undefined) return "failed";
  if (stage !== "done") return "unfinished";
  if (!strength) return "not measured";
  if (strength.evidence.type !== "estimated") return "played";
  return strength.evidence.rough ? "roughly estimated" : "estimated";
}

/** The counts of games behind a figure. Every row of a goal has the same columns. */
function gameCounts(goal: Goal, { stage, strength, job }: AgentResult): Record<string, number | string> {
  const { evidence } = strength ?? {};
  switch (evidence?.type) {
    case "played":
      return { games: evidence.games, capped: evidence.capped };
    case "limited":
      return { games: evidence.games, lost: evidence.lost };
    case "raced":
      return { games: evidence.games, finished: evidence.finished };
    default:
      if (goal === "dig") return stage === "done" ? { games: job.games, finished: 0 } : { games: "", finished: "" };
      return { games: "", [goal === "survive" ? "capped" : "lost"]: "" };
  }
}

function csvRecord(goal: Goal, result: AgentResult): Record<string, string | number | boolean> {
  const { agent, rules, seed, cap } = result.job;
  const { mode, pressure, garbage, rows, randomizer, preview, hold, scoring, clearing } = rules;
  const pieces = { randomizer, preview, hold };
  const own: Record<string, number> = mode === "cheese" ? { garbage } : { pressure };
  const { strength } = result;
  return {
    agent: result.name,
    method: method(result),
    [GOALS[goal].column]: strength?.mean ?? "",
    ci95_low: strength?.ci95[0] ?? "",
    ci95_high: strength?.ci95[1] ?? "",
    ...gameCounts(goal, result),
    ...(mode === "research" ? { rows, ...pieces, scoring, clearing } : { mode, ...own, ...pieces }),
    seed,
    cap: cap ?? "",
    spec: csvSpec(agent),
    ...namedRuleset(rules.ruleset),
  };
}

export function resultCsv({ goal }: ComparisonPlan, results: AgentResult[]): string {
  const records = results.map((result) => csvRecord(goal, result));
  const cell = (value: string | number | boolean) => (typeof value === "boolean" ? String(value) : value);
  return csv([Object.keys(records[0] ?? {}), ...records.map((record) => Object.values(record).map(cell))]);
}
