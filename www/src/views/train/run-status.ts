// How far the run on show has come, and the buttons that pause, stop and resume it.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import type { RunView } from "../../engine/types";
import { msg, t } from "../../engine/words";
import { divergenceInWords } from "../../figures/learning/network-curve";
import { boardsInWords } from "../../figures/learning/wording";
import type { SavedFile } from "../../store/players";
import { figure } from "../../ui/format";
import { actionButton } from "../../ui/forms/buttons";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import type { Training } from "./training";

/** So many of the last steps are looked at for one in which every game reached the cap. */
const RECENT_STEPS = 10;
/** From here on, the time left is given in minutes. */
const MANY_SECONDS = 120;

export const NOT_SAVED = msg(
  "This browser's storage is full or blocked, so your work is not being saved. Press Export to keep it as a file.",
);

export interface RunActions {
  resume(entry: SavedFile): void;
  repeatOnShorterBoard(entry: SavedFile): void;
}

export function runStatus(entry: SavedFile, training: Training, actions: RunActions): unknown {
  const { run } = entry;
  const { failure } = training;
  return html`<h2 tabindex="-1" translate="no">${entry.name}</h2>
    ${run ? progress(entry, run, training, actions) : html`<p class="hint">${t("This file has no training run to show.")}</p>`}
    ${run?.network?.has_diverged ? html`<p class="notice" role="status">${divergenceInWords(run)}</p>` : nothing}
    ${errorNote(failure?.id === entry.id ? failure.message : undefined)}
    ${warningNotes([...(run?.warnings ?? []), ...(entry.isStored ? [] : [NOT_SAVED])])}
    ${run ? capNotice(run, () => actions.repeatOnShorterBoard(entry)) : nothing}`;
}

function progress(entry: SavedFile, run: RunView, training: Training, actions: RunActions): unknown {
  const active = training.isHere(entry) ? training.active : undefined;
  const proceed = () => (active ? training.togglePause() : actions.resume(entry));
  return html`<progress aria-label=${t("Training progress")} .value=${run.progress}></progress>
    <div class="row">
      ${actionButton(proceedLabel(entry, training), proceed, { isDisabled: Boolean(run.network?.has_diverged) })}
      ${actionButton(t("Stop"), () => training.stop(), { isDisabled: !active })}
      <span class="run-state" role="status">${training.stateOf(entry)}</span>
      <span class="hint">${timeLeft(active?.shown.secondsLeft)}</span>
    </div>
    <p class="hint">${workDone(run)} ${boardsInWords(run, run.network?.rows === null)}</p>`;
}

function workDone({ step, pieces, network }: RunView): string {
  const work = { step, count: figure(pieces) };
  return network
    ? t("Step {step}, {count|# board|# boards} learnt.", work)
    : t("Step {step}, {count|# piece|# pieces} played.", work);
}

function proceedLabel(entry: SavedFile, training: Training): string {
  if (training.isHere(entry)) return training.active?.shown.isPlaying ? t("Pause") : t("Resume");
  if (entry.run?.stage === "finished")
    return entry.run.network ? t("Train again, twice as long") : t("Double the training");
  return training.isElsewhere(entry) ? t("Continue with a copy") : t("Resume");
}

function timeLeft(seconds: number | undefined): string {
  if (seconds === undefined) return "";
  return seconds < MANY_SECONDS
    ? t("about {seconds} s left", { seconds })
    : t("about {minutes} min left", { minutes: Math.round(seconds / 60) });
}

function capNotice({ history, training_rules: rules }: RunView, shorten: () => void): unknown {
  if (!history.points.slice(-RECENT_STEPS).some(({ saturated }) => saturated)) return nothing;
  const canShorten = catalog.rules.some(({ key, kind }) => key === "rows" && "min" in kind && rules.rows > kind.min);
  return html`<div class="notice row">
    <p>${t("Every player survives until the piece cap ends its game, so the fitness cannot tell them apart.")}</p>
    ${canShorten ? actionButton(t("Train on a shorter board"), shorten) : nothing}
  </div>`;
}
