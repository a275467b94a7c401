// How far the run on show has come, and the buttons that pause, stop and resume it.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import type { RunView } from "../../engine/types";
import { divergenceInWords } from "../../figures/learning/network-curve";
import { boardsInWords, spentInWords } from "../../figures/learning/wording";
import type { SavedFile } from "../../store/players";
import { whole } from "../../ui/format";
import { actionButton } from "../../ui/forms/buttons";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import type { Training } from "./training";

/** So many of the last steps are looked at for one in which every game reached the cap. */
const RECENT_STEPS = 10;
/** From here on, the time left is given in minutes. */
const MANY_SECONDS = 120;

export const NOT_SAVED =
  "This browser's storage is full or forbidden, so your work is not being saved. Export it to keep it.";

export interface RunActions {
  resume(entry: SavedFile): void;
  repeatOnShorterBoard(entry: SavedFile): void;
}

export function runStatus(entry: SavedFile, training: Training, actions: RunActions): unknown {
  const { run } = entry;
  const { failure } = training;
  return html`<h2 tabindex="-1">${entry.name}</h2>
    ${run ? progress(entry, run, training, actions) : html`<p class="hint">This file has no run to plot.</p>`}
    ${run?.network?.has_diverged ? html`<p class="notice" role="status">${divergenceInWords(run)}</p>` : nothing}
    ${errorNote(failure?.id === entry.id ? failure.message : undefined)}
    ${warningNotes([...(run?.warnings ?? []), ...(entry.isStored ? [] : [NOT_SAVED])])}
    ${run ? capNotice(run, () => actions.repeatOnShorterBoard(entry)) : nothing}`;
}

function progress(entry: SavedFile, run: RunView, training: Training, actions: RunActions): unknown {
  const active = training.isHere(entry) ? training.active : undefined;
  const proceed = () => (active ? training.togglePause() : actions.resume(entry));
  return html`<progress aria-label="Training progress" .value=${run.progress}></progress>
    <div class="row">
      ${actionButton(proceedLabel(entry, training), proceed, { isDisabled: Boolean(run.network?.has_diverged) })}
      ${actionButton("Stop", () => training.stop(), { isDisabled: !active })}
      <span class="run-state" role="status">${training.stateOf(entry)}</span>
      <span class="hint">${timeLeft(active?.shown.secondsLeft)}</span>
    </div>
    <p class="hint">Step ${whole(run.step)}, ${spentInWords(run, run.pieces)}. ${boardsInWords(run, run.network?.rows === null)}</p>`;
}

function proceedLabel(entry: SavedFile, training: Training): string {
  if (training.isHere(entry)) return training.active?.shown.isPlaying ? "Pause" : "Resume";
  if (entry.run?.stage === "finished") return entry.run.network ? "Train anew, twice as long" : "Train as long again";
  return training.isElsewhere(entry) ? "Go on with a copy" : "Resume";
}

function timeLeft(seconds: number | undefined): string {
  if (seconds === undefined) return "";
  return `about ${seconds < MANY_SECONDS ? `${seconds} s` : `${whole(seconds / 60)} min`} left`;
}

function capNotice({ history, training_rules: rules }: RunView, shorten: () => void): unknown {
  if (!history.points.slice(-RECENT_STEPS).some(({ saturated }) => saturated)) return nothing;
  const canShorten = catalog.rules.some(({ key, kind }) => key === "rows" && "min" in kind && rules.rows > kind.min);
  return html`<div class="notice row">
    <p>Every candidate survives the piece cap, so the fitness cannot tell them apart.</p>
    ${canShorten ? actionButton("Train on a shorter board", shorten) : nothing}
  </div>`;
}
