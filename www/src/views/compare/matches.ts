// Agents against each other: a match to watch, and each pair's share of wins over many.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { engine } from "../../engine/local";
import { playMatches, withSandboxes } from "../../engine/tasks";
import type { ComparisonPlan, MeasurementStage, Pairing, Series, Standings } from "../../engine/types";
import { t } from "../../engine/words";
import { ownPlayers, type Site } from "../../store/site";
import { csv } from "../../ui/csv";
import { download } from "../../ui/download";
import { actionButton } from "../../ui/forms/buttons";
import { changed } from "../../ui/settings";
import { tableHead } from "../../ui/table";
import { agentNames } from "../common/agent-input";
import { type Comparison, type ComparisonMethod, ComparisonRunner, type Fallible } from "./comparison-runner";
import { csvSpec, failureNote, namedRuleset } from "./results";

type PairStandings = Standings & { stage: MeasurementStage };
type PairResult = Pairing & Fallible<PairStandings> & { names: string[] };

const percent = (share: number) => `${Math.round(100 * share)}%`;

const TALLYING: ComparisonMethod<Series, "versus", PairStandings> = {
  blank: () => ({ ...engine.standings([]), stage: "playing" }),
  begin: (pool) => (series, _place, report) =>
    withSandboxes(pool, series.agents, (pool) =>
      playMatches(pool, series, (results) =>
        report({ ...engine.standings(results), stage: results.length === series.games ? "done" : "playing" }),
      ),
    ),
};

function resultCsv(results: PairResult[]): string {
  const columns = ["agent", "rival", "games", "wins", "losses", "draws", "share", "ci95_low", "ci95_high", "seed"];
  const rules = namedRuleset(results[0]?.series.ruleset);
  const row = ({ series, names, games, wins, draws, share, ci95 }: PairResult) => {
    const figures = games > 0 ? [share, ...ci95] : ["", "", ""];
    return [names, games, wins, draws, figures, series.seed, series.agents.map(csvSpec), Object.values(rules)].flat();
  };
  return csv([[...columns, "agent_spec", "rival_spec", ...Object.keys(rules)], ...results.map(row)]);
}

export class Matches {
  #runner: ComparisonRunner<Series, "versus", PairStandings>;
  #pairings: Pairing[] = [];

  constructor(
    private site: Site,
    onChange: () => void,
  ) {
    this.#runner = new ComparisonRunner(TALLYING, site.storage, onChange);
  }

  get #comparison(): Comparison<Series, "versus"> {
    return { jobs: this.#pairings.map(({ series }) => series), goal: "versus" };
  }

  /** Stops any matches that are no longer those of the plan. */
  follow(plan: ComparisonPlan | undefined): void {
    this.#pairings = plan?.matches ?? [];
    if (!this.#runner.isRunning(this.#comparison)) this.#runner.stop();
  }

  /** A match of the first pair. */
  preview(): unknown {
    const [first] = this.#pairings;
    if (!first) return html`<p class="notice">${t("Matches need two agents that can play the modern game.")}</p>`;
    const { agents, ruleset, seed } = first.series;
    const hosting = { players: ownPlayers(this.site) };
    const match = html`<stack-lab-duel mode="versus" agent=${agents[0]} rival=${agents[1]} seed=${seed} speed="5"
      ruleset=${ruleset} autoplay .hosting=${hosting}></stack-lab-duel>`;
    // The tag changes its own attributes for its next match.
    return keyed(`${agents} ${ruleset} ${seed}`, match);
  }

  panel(): unknown {
    const comparison = this.#comparison;
    const isRunning = this.#runner.isRunning(comparison);
    const tallies = this.#runner.findings(comparison) ?? [];
    const names = this.#names();
    const results = this.#pairings.flatMap((pairing, index) => {
      const tally = tallies[index];
      return tally ? { ...pairing, ...tally, names: pairing.indices.map((player) => names[player] ?? "") } : [];
    });
    const toggle = () => (isRunning ? this.#runner.stop() : this.#runner.run(comparison));
    const options = { isPrimary: true, isDisabled: comparison.jobs.length === 0 };
    const save = () => download("matches", "csv", resultCsv(results));
    return html`<section class="card stack">
      <h2>${t("Who wins more often?")}</h2>
      <div class="row">
        ${actionButton(isRunning ? t("Stop") : t("Play many matches"), toggle, options)}
        ${results.length > 0 ? actionButton(t("Export CSV"), save) : nothing}
      </div>
      ${results.length > 0 ? this.#table(results, isRunning) : nothing} ${this.#runner.versionNote(comparison)}
    </section>`;
  }

  /** The agents' names, in the order of the form. */
  #names(): string[] {
    const specs: string[] = [];
    for (const { indices, series } of this.#pairings) {
      for (const [side, player] of indices.entries()) specs[player] = series.agents[side] ?? "";
    }
    return agentNames(this.site, specs, "modern");
  }

  #table(results: PairResult[], isRunning: boolean): unknown {
    const headings = [t("Pair"), t("First AI's win rate"), t("95% interval"), t("Based on")];
    return html`<div class="scroll" tabindex="0" role="group" aria-label=${t("Results: matches")}>
      <table class="results">
        ${tableHead(headings)}
        <tbody>${results.map((result) => this.#row(result, isRunning))}</tbody>
      </table>
    </div>`;
  }

  #row(result: PairResult, isRunning: boolean): unknown {
    const { names, series, stage, games, wins, draws, share, ci95, stronger, failure } = result;
    const { address } = this.site;
    const [agent, rival] = series.agents;
    const [first, second] = names;
    const verdict = stronger
      ? t("{name} is stronger", { name: stronger === "first" ? first : second })
      : t("No clear difference");
    const match = changed({}, { ...namedRuleset(series.ruleset), agent, rival, seed: series.seed });
    const link = address.link(address.opening("versus", match));
    const pair = html`<a href=${link} title=${t("Watch this match")}>${t("{first} against {second}", { first, second })}</a>`;
    if (failure !== undefined) {
      return html`<tr><th scope="row">${pair}</th><td colspan="3">${failureNote(failure)}</td></tr>`;
    }
    const [low, high] = ci95.map(percent);
    const [won, lost] = wins;
    const tally =
      draws > 0
        ? t("{won} won, {lost} lost, {draws|# draw|# draws}", { won, lost, draws })
        : t("{won} won, {lost} lost", { won, lost });
    return html`<tr>
      <th scope="row">
        ${pair}
        <div class="hint">${stage === "done" ? verdict : isRunning ? t("progress::playing") : t("progress::stopped")}</div>
      </th>
      <td>${games > 0 ? html`<b>${percent(share)}</b>` : "–"}</td>
      <td>${games > 0 ? t("{low} to {high}", { low, high }) : "–"}</td>
      <td>${tally}</td>
    </tr>`;
  }
}
