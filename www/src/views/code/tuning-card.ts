// The card that tunes the code's weights, and tells how the new ones did against the old.

import trainers from "virtual:trainers";
import { html, nothing } from "lit";
import { engine } from "../../engine/local";
import type { Settings, TuningVerdict } from "../../engine/types";
import { counted, figure, whole } from "../../ui/format";
import { actionButton } from "../../ui/forms/buttons";
import { choiceField, type Option } from "../../ui/forms/fields";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { plot } from "../../ui/plot";
import { rulesInWords } from "../common/rules";
import type { CodeDraft } from "./code-draft";
import type { Tuner } from "./tuner";
import { budgetOf, OWN_METHOD, piecesOf, type TuningResult, type TuningRun, type TuningStep } from "./tuning";

const VERDICTS: Record<TuningVerdict, string> = {
  better: "The new weights are better.",
  worse: "The new weights are worse.",
  unsettled: "The gap may be luck, so the new weights are not clearly better.",
  identical: "The new weights did just the same as the old in every game.",
};
const UNSTORED = "This browser would not store the tuning run, so a reload would lose it.";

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
    const hint = html`<p class="hint">Write <code>const weights = { holes: -4 }</code> to get sliders, and tune them.</p>`;
    return html`<section class="card stack tuning">
      <h2>Tune its weights</h2>
      ${run || Object.keys(this.draft.weights).length > 0 ? this.#controls(game) : hint}
      ${errorNote(failure)} ${warningNotes(isStored ? [] : [UNSTORED])}
      ${run?.result ? this.#result(run, run.result) : nothing} ${run ? this.#progress(run) : nothing}
    </section>`;
  }

  #controls(game: Settings): unknown {
    const { tuner, draft } = this;
    const run = tuner.run?.result ? undefined : tuner.run;
    const own: Option[] = draft.runnable?.hasTune || run?.method === OWN_METHOD ? [[OWN_METHOD, "My tune()"]] : [];
    const methods = [
      ...own,
      ...trainers.filter(({ name }) => name !== "network").map(({ name, title }): Option => [name, title]),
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
        <fieldset ?disabled=${run !== undefined}>${choiceField("code-method", "Tune by", methods, method, choose)}</fieldset>
        ${actionButton(run ? "Stop and keep" : "Tune", run ? () => tuner.finish() : start, { isPrimary: true, isDisabled })}
        ${run ? actionButton(tuner.isWorking ? "Pause tuning" : "Continue tuning", pause) : nothing}
        ${run && !tuner.isWorking ? actionButton("Discard this run", discard) : nothing}
      </div>
      <p class="hint">
        Tuning plays games of up to ${counted(cap, "piece")} (${rulesInWords(rules)}). At the end, the new weights
        go into your code only if they beat the old ones on unseen games.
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
      source === result.old.source ? "Your code keeps its old weights." : "Your code now has the new weights.";
    const use = test.verdict === "better" ? "Use the new weights" : "Use the new weights anyway";
    const toggle = () => (isInUse ? tuner.undo(result) : tuner.use(result));
    const hasChoice = draft.runnable && result.old.source !== result.new.source;
    return html`<div class="notice stack tuning-result" role="status">
      <p>
        ${measure}, over ${counted(test.games, "unseen game")} (${rulesInWords(rules)}):
        <b>${figure(test.old)}</b> with the old weights, and <b>${figure(test.new)}</b> with the new.
      </p>
      <p>${VERDICTS[test.verdict]} ${isEdited ? "You have changed the code since this test." : inCode}</p>
      ${hasChoice ? html`<div class="row">${actionButton(isInUse ? "Undo" : use, toggle)}</div>` : nothing}
    </div>`;
  }

  #progress(run: TuningRun): unknown {
    const { steps, course } = run;
    const line = (label: string, of: (step: TuningStep) => number) => ({
      label,
      points: steps.map((step): [number, number] => [step.pieces, of(step)]),
    });
    const lines = [line("best of each step", ({ best }) => best), line("mean", ({ mean }) => mean)];
    return html`${plot({ title: engine.understandCourse(course).measure, xLabel: "pieces", lines }, false)}
      <p class="hint">${this.#status(run)}</p>`;
  }

  #status(run: TuningRun): string {
    const budget = run.hasEnded ? undefined : budgetOf(run);
    const spent = `${counted(run.steps.length, "step")}, ${whole(piecesOf(run))}${budget ? ` of ${figure(budget)}` : ""} pieces`;
    if (run.result) return `Tuned: ${spent}.`;
    if (!this.tuner.isWorking) return `Paused: ${spent}.`;
    if (!run.hasEnded) return `Tuning: ${spent}. The sliders, the board, links and Export use the best weights so far.`;
    return this.draft.loaded
      ? "Testing the old and the new weights on unseen games…"
      : "The new weights will be tested as soon as your code runs.";
  }
}
