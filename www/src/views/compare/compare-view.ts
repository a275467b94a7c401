// The Compare view: agents side by side on the same pieces, then over many games.

import { html, nothing } from "lit";
import type { ComparisonPlan, Job } from "../../engine/types";
import { msg, t, words } from "../../engine/words";
import { download } from "../../ui/download";
import { actionButton } from "../../ui/forms/buttons";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { agentNames } from "../common/agent-input";
import { View } from "../common/view";
import type { ComparedAgent } from "./boards";
import { comparisonPlot, sweepPlot } from "./charts";
import { ComparisonRunner } from "./comparison-runner";
import { differences } from "./differences";
import { Form } from "./form";
import { GOALS } from "./goals";
import { Matches } from "./matches";
import { MEASURING } from "./measure";
import { type AgentResult, resultCsv, resultTable } from "./results";

/** A button that measures some agents, with its results under it. */
interface Panel {
  action: string;
  isPrimary: boolean;
  file: string;
  /** The names of its two tables, for screen readers. */
  labels: { results: string; differences: string };
  /** There are none if the settings were refused. */
  jobs: Job[];
  names: string[];
  plot(results: AgentResult[]): unknown;
}

export class CompareView extends View {
  #form = new Form(this.site);
  #runner = new ComparisonRunner(MEASURING, this.site.storage, this.redraw);
  #matches = new Matches(this.site, this.redraw);

  /** The agents that can play. */
  get #players(): (ComparedAgent & { job: Job })[] {
    const { players = [], rules } = this.#form.comparison.value ?? {};
    const specs = players.map(({ job }) => job?.agent);
    const names = agentNames(this.site, specs, rules?.mode);
    return players.flatMap(({ job }, index) => (job ? { job, agent: job.agent, name: names[index] ?? "" } : []));
  }

  override willUpdate(): void {
    // The address of another view says nothing about this one.
    if (this.site.address.view !== "compare") return;
    this.#form = new Form(this.site);
    const plan = this.#form.comparison.value;
    const goal = plan?.matches ? undefined : plan?.goal;
    this.#matches.follow(plan);
    const offered = [this.#players.map(({ job }) => job), this.#form.sweep.value?.jobs ?? []];
    if (!offered.some((jobs) => goal && this.#runner.isRunning({ jobs, goal }))) this.#runner.stop();
  }

  #panel(plan: ComparisonPlan, { action, isPrimary, file, labels, jobs, names, plot }: Panel): unknown {
    const comparison = { jobs, goal: plan.goal };
    const isRunning = this.#runner.isRunning(comparison);
    const findings = this.#runner.findings(comparison) ?? [];
    const results = jobs.flatMap((job, index) => {
      const finding = findings[index];
      return finding ? { ...finding, job, name: names[index] ?? "" } : [];
    });
    const toggle = () => (isRunning ? this.#runner.stop() : this.#runner.run(comparison));
    const save = () => download(file, "csv", resultCsv(plan, results));
    const shown = () => html`<div class="scroll" tabindex="0" role="group" aria-label=${labels.results}>
        ${resultTable(plan, results, isRunning)}
      </div>
      ${this.#runner.versionNote(comparison)} ${plot(results)} ${differences(plan, results, file, labels.differences)}`;
    return html`<div class="row">
        ${actionButton(isRunning ? t("Stop") : action, toggle, { isPrimary, isDisabled: jobs.length === 0 })}
        ${results.length > 0 ? actionButton(t("Export CSV"), save) : nothing}
      </div>
      ${results.length > 0 ? shown() : nothing}`;
  }

  #manyGames(plan: ComparisonPlan, players: (ComparedAgent & { job: Job })[]): unknown {
    const panel: Panel = {
      action: t("Play many games"),
      isPrimary: true,
      file: "comparison",
      labels: { results: t("Results: comparison"), differences: t("Differences: comparison") },
      jobs: players.map(({ job }) => job),
      names: players.map(({ name }) => name),
      plot: (results) => comparisonPlot(plan, results),
    };
    return html`<section class="card stack"><h2>${words(GOALS[plan.goal].question)}</h2>${this.#panel(plan, panel)}</section>`;
  }

  #sweep(plan: ComparisonPlan, [first]: ComparedAgent[]): unknown {
    if (!plan.players[0]?.job) return nothing;
    const { value: sweep, error } = this.#form.sweep;
    const panel: Panel = {
      action: t("Sweep"),
      isPrimary: false,
      file: "sweep",
      labels: { results: t("Results: sweep"), differences: t("Differences: sweep") },
      jobs: sweep?.jobs ?? [],
      names: sweep?.values.map((value) => `${this.#form.parameterLabel(sweep.key)} = ${value}`) ?? [],
      plot: (results) => sweep && sweepPlot(plan, results, sweep.values, this.#form.parameterLabel(sweep.key)),
    };
    return html`<section class="card stack">
      <h2>${t("Try several values of a parameter")} <span class="hint">${first?.name}</span></h2>
      ${this.#form.sweepFields()} ${sweep || error ? this.#panel(plan, panel) : nothing}
    </section>`;
  }

  override render(): unknown {
    const { value: plan, error } = this.#form.comparison;
    const players = this.#players;
    const boards = html`<stack-boards class="stack" .plan=${plan} .players=${players}></stack-boards>`;
    const alone = () => (plan ? [this.#manyGames(plan, players), this.#sweep(plan, players)] : nothing);
    return html`<div class="intro">
        <h1>${t("Compare agents")}</h1>
        <p>${t("One game is mostly luck. Watch the AIs play the same pieces, then test them on many games.")}</p>
      </div>
      ${errorNote(error && msg("The games cannot start until you fix this setting: {cause}", { cause: error }))} ${warningNotes(plan?.warnings ?? [])}
      <div class="columns comparison">
        <div class="stack">
          ${this.#form.goalField()}
          ${plan?.matches ? this.#matches.preview() : boards}
        </div>
        <div class="stack form">${this.#form.fields()}</div>
        <div class="stack">${plan?.matches ? this.#matches.panel() : alone()}</div>
      </div>
      <stack-device-speed></stack-device-speed>`;
  }
}
