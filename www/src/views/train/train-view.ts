// The Train view: set a run up, watch it learn, and keep the result.
//
// The address holds the settings of the next run and, as `run`, the id of the one on show. So each tab finds its
// own again after a reload. A link with `autoplay` starts its run.

import { html, nothing } from "lit";
import type { FigureName } from "../../elements/common/trainer-size";
import { engine } from "../../engine/local";
import type { RunPlan, Settings } from "../../engine/types";
import { msg, t, tHtml, words } from "../../engine/words";
import { boardsInWords } from "../../figures/learning/wording";
import type { SavedFile } from "../../store/players";
import type { Site } from "../../store/site";
import { inView } from "../../store/view-settings";
import { actionButton } from "../../ui/forms/buttons";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { areEqual, changed, isOn, pick } from "../../ui/settings";
import { articleHref } from "../common/article-links";
import { View } from "../common/view";
import { championLinks } from "./champion";
import { runCharts } from "./charts";
import { Demonstration } from "./demonstration";
import { PlanForm } from "./form";
import { RunLibrary } from "./library";
import { type RunActions, runStatus } from "./run-status";
import { Training } from "./training";

const FIGURES: FigureName[] = ["curve", "champion", "step", "weights", "table", "members"];
const FIGURES_OF_NETWORK: FigureName[] = ["curve", "champion", "step"];
const FIGURES_OF_WEIGHTS: FigureName[] = ["champion"];
/** What the view opens on. A link with any setting of its own keeps the engine's default method. */
const OPENING_PLAN = { spec: "genetic" };
/** From this width on the form has a column of its own, as in train.css. */
const hasColumn = matchMedia("(min-width: 760px)");

export class TrainView extends View {
  #demonstration = new Demonstration(this.redraw);
  #training = new Training(this.site.players, this.redraw);
  #library = new RunLibrary(this.site.players, this.#training, {
    redraw: this.redraw,
    choose: (entry) => this.#choose(entry),
    reveal: () => this.#reveal(),
  });
  #runActions: RunActions = {
    resume: (entry) => this.#training.resume(entry, this.#plan.workers),
    repeatOnShorterBoard: ({ text }) => this.#startWith(engine.planOnShorterBoard(text)),
  };
  #shownId: string | undefined;
  /** The address's `run` when it was last looked at. Only a change of it chooses a run. */
  #linkedId: string | undefined;
  #understood: { given: Settings; plan: RunPlan } | undefined;

  constructor(site: Site) {
    super(site);
    hasColumn.addEventListener("change", this.redraw);
  }

  get #plan(): RunPlan {
    const given = changed(this.site.address.of("train"), { run: undefined, autoplay: undefined });
    if (!this.#understood || !areEqual(given, this.#understood.given)) {
      this.#understood = { given, plan: engine.understandPlan(areEqual(given, {}) ? OPENING_PLAN : given) };
    }
    return this.#understood.plan;
  }

  get #shown(): SavedFile | undefined {
    const { players } = this.site;
    return this.#training.active?.entry ?? players.get(this.#shownId) ?? players.entries[0];
  }

  #choose({ id }: SavedFile): void {
    this.#shownId = id;
    this.redraw();
  }

  /** On a phone the run shows under the form, and on any screen the list is far from it. */
  async #reveal(): Promise<void> {
    await this.updateComplete;
    this.querySelector<HTMLElement>(".run-status h2")?.focus({ preventScroll: true });
    this.querySelector(".run-status")?.scrollIntoView({ block: "nearest" });
  }

  #adopt(settings: Settings): void {
    const { address } = this.site;
    address.update(address.opening("train", changed(settings, { run: this.#shown?.id })));
  }

  #start(): void {
    const { settings, workers } = this.#plan;
    this.#training.start(settings, workers);
    this.#reveal();
  }

  #startWith(settings: Settings): void {
    this.#adopt({ ...settings, ...pick(this.#plan.settings, ["workers"]) });
    this.#start();
  }

  #setUp(): unknown {
    const plan = this.#plan;
    const form = new PlanForm(plan, (settings) => this.#adopt(settings));
    const isRefused = plan.refusals.length > 0 || this.site.address.error !== undefined;
    const cannotStart = isRefused || this.#training.isRunning(plan.settings);
    const isUsual = !isRefused && areEqual(plan.settings, OPENING_PLAN);
    const reset = () => this.#adopt(isRefused ? plan.settings : {});
    const saidOfRun = this.#shown?.run?.warnings.map(words) ?? [];
    return html`<div class="set-up stack">
      <div class="choices stack">${form.method()} ${form.mainChoices()}</div>
      <div class="row">
        ${actionButton(t("Train"), () => this.#start(), { isPrimary: true, isDisabled: cannotStart })}
        ${actionButton(isRefused ? t("Use the settings shown") : t("Reset settings"), reset, { isDisabled: isUsual })}
      </div>
      ${plan.refusals.map((refusal) => errorNote(msg("This link has a setting that cannot be used: {cause}", { cause: refusal })))}
      <p class="plan hint">${t("Method: {method}.", { method: plan.trainer.title })} ${boardsInWords(plan, form.isOnAllHeights)}</p>
      ${warningNotes(plan.warnings.filter((warning) => !saidOfRun.includes(words(warning))))}
      <details class="more" ?open=${hasColumn.matches}><summary>${t("More settings")}</summary>${form.folds()}</details>
    </div>`;
  }

  /** The demonstration gives way to the user's own run. */
  #stage(entry: SavedFile | undefined): unknown {
    if (entry) this.#demonstration.close();
    else this.#training.unfollow();
    const shown = entry ? this.#training.follow(entry) : this.#demonstration.of(this.#plan);
    const { run } = shown.file;
    const figures = !run ? FIGURES_OF_WEIGHTS : run.network ? FIGURES_OF_NETWORK : FIGURES;
    const status = entry ? runStatus(entry, this.#training, this.#runActions) : this.#demonstration.heading();
    return html`<div class="run-status stack">${status}</div>
      <stack-lab-stage .shown=${shown} .figures=${figures} .hasTransport=${true} .isHosted=${Boolean(entry)}></stack-lab-stage>`;
  }

  override willUpdate(): void {
    const { run } = this.site.address.of("train");
    if (run !== this.#linkedId && this.site.players.get(run)) this.#shownId = run;
    this.#linkedId = run;
    this.#shownId = this.#shown?.id;
  }

  override updated(): void {
    const { address } = this.site;
    // A refused link stays in the address to be mended.
    if (address.view !== "train" || address.error) return;
    const { autoplay } = address.of("train");
    if (this.#linkedId === this.#shownId && autoplay === undefined) return;
    this.#linkedId = this.#shownId;
    // Without `autoplay`, a reload or Back starts no second run.
    address.amend(inView("train", { run: this.#shownId, autoplay: undefined }));
    if (isOn(autoplay) && this.#plan.refusals.length === 0) this.#start();
  }

  override render(): unknown {
    const { address } = this.site;
    const entry = this.#shown;
    const link = (name: string, text: string) => html`<a href=${articleHref(name)}>${text}</a>`;
    const articles = {
      annealing: link("annealing", t("simulated annealing")),
      genetic: link("genetic", t("the genetic algorithm")),
      network: link("network", t("the neural network")),
    };
    return html`<div class="intro">
        <h1>${t("Train your own player")}</h1>
        <p>
          ${tHtml("Start with an AI that knows nothing, and watch it learn. Read how {annealing}, {genetic} and {network} work.", articles)}
        </p>
      </div>
      <div class="training">
        ${this.#setUp()} ${this.#stage(entry)}
        <div class="champion stack">${entry ? [championLinks(entry, address), this.#library.nameForm(entry)] : nothing}</div>
        <div class="run-charts stack">${entry?.run ? runCharts(entry.run) : nothing}</div>
      </div>
      ${this.#library.list(entry)}`;
  }
}
