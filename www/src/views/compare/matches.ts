// Agents against each other: a match to watch, and each pair's share of wins over many.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { engine } from "../../engine/local";
import { playMatches, withSandboxes } from "../../engine/tasks";
import type { ComparisonPlan, Pairing, Series, Stage, Standings } from "../../engine/types";
import { csv } from "../../ui/csv";
import { download } from "../../ui/download";
import { counted, whole } from "../../ui/format";
import { actionButton } from "../../ui/forms/buttons";
import { tableHead } from "../../ui/table";
import { seatNames } from "../common/agent-input";
import { ownPlayers, type Site } from "../common/site";
import { type Fallible, type Method, Studies, type Study } from "./comparison-runner";
import { csvSpec, failureNote } from "./results";

type Tally = Standings & { stage: Stage };
type Result = Pairing & Fallible<Tally> & { names: string[] };

const percent = (share: number) => `${Math.round(100 * share)}%`;

const TALLYING: Method<Series, "versus", Tally> = {
  blank: () => ({ ...engine.standings([]), stage: "playing" }),
  begin: (pool) => (series, _place, report) =>
    withSandboxes(pool, series.agents, (pool) =>
      playMatches(pool, series, (results) =>
        report({ ...engine.standings(results), stage: results.length === series.games ? "done" : "playing" }),
      ),
    ),
};

function resultCsv(results: Result[]): string {
  const columns = ["agent", "rival", "games", "wins", "losses", "draws", "share", "ci95_low", "ci95_high", "seed"];
  const row = ({ series, names, games, wins, draws, share, ci95 }: Result) => {
    const figures = games > 0 ? [share, ...ci95] : ["", "", ""];
    return [names, games, wins, draws, figures, series.seed, series.agents.map(csvSpec)].flat();
  };
  return csv([[...columns, "agent_spec", "rival_spec"], ...results.map(row)]);
}

export class Matches {
  #studies: Studies<Series, "versus", Tally>;
  #pairings: Pairing[] = [];

  constructor(
    private site: Site,
    onChange: () => void,
  ) {
    this.#studies = new Studies(TALLYING, site.storage, onChange);
  }

  get #study(): Study<Series, "versus"> {
    return { batches: this.#pairings.map(({ series }) => series), goal: "versus" };
  }

  /** Stops any matches that are no longer those of the plan. */
  follow(plan: ComparisonPlan | undefined): void {
    this.#pairings = plan?.matches ?? [];
    if (!this.#studies.isRunning(this.#study)) this.#studies.stop();
  }

  /** A match of the first pair. */
  preview(): unknown {
    const [first] = this.#pairings;
    if (!first) return html`<p class="notice">Matches need two agents that can play the modern game.</p>`;
    const { agents, seed } = first.series;
    const hosting = { players: ownPlayers(this.site) };
    const match = html`<stack-lab-duel mode="versus" agent=${agents[0]} rival=${agents[1]} seed=${seed} speed="5"
      autoplay .hosting=${hosting}></stack-lab-duel>`;
    // The tag changes its own attributes for its next match.
    return keyed(`${agents} ${seed}`, match);
  }

  panel(): unknown {
    const study = this.#study;
    const isRunning = this.#studies.isRunning(study);
    const tallies = this.#studies.findings(study) ?? [];
    const names = this.#names();
    const results = this.#pairings.flatMap((pairing, index) => {
      const tally = tallies[index];
      return tally ? { ...pairing, ...tally, names: pairing.seats.map((seat) => names[seat] ?? "") } : [];
    });
    const toggle = () => (isRunning ? this.#studies.stop() : this.#studies.run(study));
    const options = { isPrimary: true, isDisabled: study.batches.length === 0 };
    const save = () => download("matches", "csv", resultCsv(results));
    return html`<section class="card stack">
      <h2>Who wins more often?</h2>
      <div class="row">
        ${actionButton(isRunning ? "Stop" : "Play many matches", toggle, options)}
        ${results.length > 0 ? actionButton("Export CSV", save) : nothing}
      </div>
      ${results.length > 0 ? this.#table(results, isRunning) : nothing} ${this.#studies.versionNote(study)}
    </section>`;
  }

  /** The name of the agent in each seat. */
  #names(): string[] {
    const specs: string[] = [];
    for (const { seats, series } of this.#pairings) {
      for (const [side, seat] of seats.entries()) specs[seat] = series.agents[side] ?? "";
    }
    return seatNames(this.site, specs, "modern");
  }

  #table(results: Result[], isRunning: boolean): unknown {
    const headings = ["Pair", "The first wins", "95% interval", "From"];
    return html`<div class="scroll" tabindex="0" role="group" aria-label="Results: matches">
      <table class="results">
        ${tableHead(headings)}
        <tbody>${results.map((result) => this.#row(result, isRunning))}</tbody>
      </table>
    </div>`;
  }

  #row(result: Result, isRunning: boolean): unknown {
    const { names, series, stage, games, wins, draws, share, ci95, stronger, failure } = result;
    const { address } = this.site;
    const [agent, rival] = series.agents;
    const [first, second] = names;
    const verdict = stronger ? `${stronger === "first" ? first : second} is the stronger` : "Too close to call";
    const link = address.link(address.opening("versus", { agent, rival, seed: series.seed }));
    const pair = html`<a href=${link} title="Watch them">${first} against ${second}</a>`;
    if (failure !== undefined) {
      return html`<tr><th scope="row">${pair}</th><td colspan="3">${failureNote(failure)}</td></tr>`;
    }
    return html`<tr>
      <th scope="row">
        ${pair}
        <div class="hint">${stage === "done" ? verdict : isRunning ? "playing" : "stopped"}</div>
      </th>
      <td>${games > 0 ? html`<b>${percent(share)}</b>` : "–"}</td>
      <td>${games > 0 ? ci95.map(percent).join(" to ") : "–"}</td>
      <td>${whole(wins[0])} won, ${whole(wins[1])} lost${draws > 0 ? `, ${counted(draws, "draw")}` : ""}</td>
    </tr>`;
  }
}
