// The card that tunes the code's weights, and tells how the new ones did against the old.

import trainers from "virtual:trainers";
import { html, nothing } from "lit";
import { engine } from "../../engine/local";
import type { Message, Settings, TuningVerdict } from "../../engine/types";
import { declared, msg, t, tHtml, words } from "../../engine/words";
import { figure } from "../../ui/format";
import { actionButton } from "../../ui/forms/buttons";
import { choiceField, type Option } from "../../ui/forms/fields";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { plot } from "../../ui/plot";
import { rulesInWords } from "../common/rules";
import type { CodeDraft } from "./code-draft";
import type { Tuner } from "./tuner";
import { budgetOf, OWN_METHOD, piecesOf, type TuningResult, type TuningRun, type TuningStep } from "./tuning";

const VERDICTS: Record<TuningVerdict, Message> = {
  better: msg("The new weights are better."),
  worse: msg("The new weights are worse."),
  unsettled: msg("The new weights are not clearly better. The difference may be luck."),
  identical: msg("The new and the old weights gave the same result in every game."),
};
const UNSTORED = msg("This browser could not save the tuning run. If you reload the page, the run is lost.");

export class TuningCard {
  #method: string | undefined;

  constructor(
    private draft: CodeDraft,
    private tuner: Tuner,
    private onChange: () => void,
  ) {}

  /** `game` has the mode for a new run. */
  render(game: Settings): unknown {
    const { run, failure, isStored } = this.tuner;
    const example = html`<code>const weights = { holes: -4 }</code>`;
    const hint = html`<p class="hint">${tHtml("Add a line such as {example} to your code. Each weight then gets a slider, and can be tuned.", { example })}</p>`;
    return html`<section class="card stack tuning">
      <h2>${t("Tune the weights")}</h2>
      ${run || Object.keys(this.draft.weights).length > 0 ? this.#controls(game) : hint}
      ${errorNote(failure)} ${warningNotes(isStored ? [] : [UNSTORED])}
      ${run?.result ? this.#result(run, run.result) : nothing} ${run ? this.#progress(run) : nothing}
    </section>`;
  }

  #controls(game: Settings): unknown {
    const { tuner, draft } = this;
    const run = tuner.run?.result ? undefined : tuner.run;
    const own: Option[] = draft.runnable?.hasTune || run?.method === OWN_METHOD ? [[OWN_METHOD, t("My tune()")]] : [];
    const methods = [
      ...own,
      ...trainers.filter(({ name }) => name !== "network").map(({ name, title }): Option => [name, declared(title)]),
    ];
    const method = run?.method ?? (methods.find(([name]) => name === this.#method) ?? methods[0])?.[0] ?? "";
    const choose = (method: string) => {
      this.#method = method;
      this.onChange();
    };
    const { current } = draft;
    const start = () => {
      this.#method = method;
      if (current) tuner.start(current, method, game);
    };
    const isDisabled = run ? run.hasEnded : !current || Object.keys(current.weights).length === 0;
    const pause = () => (tuner.isWorking ? tuner.pause() : tuner.resume());
    const discard = () => tuner.forget(draft.script?.id ?? "");
    const { rules, cap } = engine.understandCourse(run?.course ?? game);
    return html`<div class="row">
        <fieldset ?disabled=${run !== undefined}>${choiceField("code-method", t("Tune by"), methods, method, choose)}</fieldset>
        ${actionButton(run ? t("Stop and keep") : t("Tune"), run ? () => tuner.finish() : start, { isPrimary: true, isDisabled })}
        ${run ? actionButton(tuner.isWorking ? t("Pause tuning") : t("Continue tuning"), pause) : nothing}
        ${run && !tuner.isWorking ? actionButton(t("Discard this run"), discard) : nothing}
      </div>
      <p class="hint">
        ${t("Tuning searches for better weights by playing games of up to {cap|# piece|# pieces} ({rules}). Then the new weights are tested on games that tuning did not use. They go into your code only if they beat the old weights.", { cap, rules: rulesInWords(rules) })}
      </p>`;
  }

  #result({ course }: TuningRun, result: TuningResult): unknown {
    const { tuner, draft } = this;
    const { test } = result;
    const { measure, rules } = engine.understandCourse(course);
    const isInUse = tuner.isInUse(result);
    const source = draft.script?.source;
    const isEdited = source !== result.old.source && source !== result.new.source;
    const inCode =
      source === result.old.source ? t("Your code keeps its old weights.") : t("Your code now has the new weights.");
    const use = test.verdict === "better" ? t("Use the new weights") : t("Use the new weights anyway");
    const toggle = () => (isInUse ? tuner.undo(result) : tuner.use(result));
    const hasChoice = draft.runnable && result.old.source !== result.new.source;
    const [before, after] = [test.old, test.new].map((mean) => html`<b>${figure(mean)}</b>`);
    const facts = { measure, before, after, count: test.games, rules: rulesInWords(rules) };
    return html`<div class="notice stack tuning-result" role="status">
      <p>${tHtml("{measure}: {before} with the old weights, and {after} with the new weights. The test had {count|# game|# games} ({rules}).", facts)}</p>
      <p>${words(VERDICTS[test.verdict])} ${isEdited ? t("You have changed the code since this test.") : inCode}</p>
      ${hasChoice ? html`<div class="row">${actionButton(isInUse ? t("Undo") : use, toggle)}</div>` : nothing}
    </div>`;
  }

  #progress(run: TuningRun): unknown {
    const { steps, course } = run;
    const line = (label: string, of: (step: TuningStep) => number) => ({
      label,
      points: steps.map((step): [number, number] => [step.pieces, of(step)]),
    });
    const lines = [line(t("best of each step"), ({ best }) => best), line(t("mean"), ({ mean }) => mean)];
    return html`${plot({ title: words(engine.understandCourse(course).measure), xLabel: t("pieces"), lines }, false)}
      <p class="hint">${this.#status(run)}</p>`;
  }

  #status(run: TuningRun): string {
    const budget = run.hasEnded ? undefined : budgetOf(run);
    const counts = { steps: run.steps.length, pieces: piecesOf(run) };
    const spent = budget
      ? t("{steps|# step|# steps}, {pieces} of {budget} pieces", { ...counts, budget: figure(budget) })
      : t("{steps|# step|# steps}, {pieces} pieces", counts);
    if (run.result) return t("Tuned: {spent}.", { spent });
    if (!this.tuner.isWorking) return t("Paused: {spent}.", { spent });
    if (!run.hasEnded) {
      return t("Tuning: {spent}. The sliders, the game, links and Export all use the best weights so far.", { spent });
    }
    return this.draft.loaded
      ? t("Testing the old and the new weights on games that tuning did not use…")
      : t("The new weights will be tested as soon as your code runs.");
  }
}
