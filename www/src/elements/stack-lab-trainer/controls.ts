// The buttons and the slider that choose which step of a run is shown.

import { html, nothing } from "lit";
import type { RunView } from "../../engine/types";
import { t, words } from "../../engine/words";
import { playbackButton } from "../../playback/controls";
import { listed } from "../../ui/format";
import { type Option, selectBox, slider } from "../../ui/forms/fields";
import type { RunPlayback } from "./run-playback";
import { stepNames } from "./step-names";

const SPEEDS = [0.5, 1, 2, 5, 20, Infinity];
const ARROWS = { "-1": "M12 2L3 8l9 6zM1 2h2v12h-2z", "1": "M4 2l9 6-9 6zM13 2h2v12h-2z" };

function playButton(shown: RunPlayback): unknown {
  const { isPlaying, isTraining, position, length } = shown;
  const label = isPlaying ? t("Pause") : isTraining || position < length ? t("Play") : t("Replay");
  return playbackButton(label, () => (isPlaying ? shown.pause() : shown.play()), { style: "primary" });
}

function stepButton(shown: RunPlayback, way: 1 | -1, name: string, isEnabled: boolean): unknown {
  return playbackButton("", () => shown.stepBy(way), {
    name,
    icon: ARROWS[way],
    isDisabled: !isEnabled,
    repeats: true,
  });
}

function speedPicker(shown: RunPlayback): unknown {
  const option = (speed: number): Option => [
    `${speed}`,
    speed === Infinity ? t("Full speed") : t("steps::{speed} a second", { speed }),
  ];
  const speeds = [...new Set([...SPEEDS, shown.speed])].sort((a, b) => a - b);
  return selectBox({ label: t("Steps a second") }, speeds.map(option), `${shown.speed}`, (speed) => {
    shown.speed = Number(speed);
  });
}

function activity({ isReplaying, isTraining, isPlaying }: RunPlayback, { stage, progress, network }: RunView): string {
  if (isReplaying) return t("replaying");
  if (stage === "finished") return network?.has_diverged ? t("diverged") : t("training::finished");
  return stage === "testing" && isTraining && isPlaying
    ? t("final test")
    : t("{percent}% done", { percent: Math.floor(100 * progress) });
}

/** While the Train view trains a run, it has its own Pause button, and `hasPlayButton` is false. */
export function runControls(shown: RunPlayback, run: RunView, hasPlayButton: boolean): unknown {
  const { position, length, isTraining } = shown;
  const names = stepNames(run, position, length);
  const place = words(names.place);
  const status = position < length && !shown.isReplaying ? place : listed([words(names.name), activity(shown, run)]);
  const scrubber = { label: words(names.slider), min: 1, max: Math.max(1, length), value: position };
  return html`<div class="run-transport">
    <div class="buttons">
      ${hasPlayButton ? playButton(shown) : nothing} ${stepButton(shown, -1, words(names.previous), position > 1)}
      ${stepButton(shown, 1, words(names.next), isTraining || position < length)} ${speedPicker(shown)}
    </div>
    <div class="scrubber">
      ${slider({ ...scrubber, valueText: place }, (step) => shown.seek(step))}
      <span class="hint">${status}</span>
    </div>
  </div>`;
}
