// The buttons and the slider that choose which step of a run is shown.

import { html, nothing } from "lit";
import type { RunView } from "../../engine/types";
import { stepNoun } from "../../figures/learning/wording";
import { playbackButton } from "../../playback/controls";
import { whole } from "../../ui/format";
import { type Option, selectBox, slider } from "../../ui/forms/fields";
import type { RunPlayback } from "./run-playback";

const SPEEDS = [0.5, 1, 2, 5, 20, Infinity];
const ARROWS = { "-1": "M12 2L3 8l9 6zM1 2h2v12h-2z", "1": "M4 2l9 6-9 6zM13 2h2v12h-2z" };

function playButton(shown: RunPlayback): unknown {
  const { isPlaying, isTraining, position, length } = shown;
  const start = isTraining ? "Play" : "Replay";
  const label = isPlaying ? "Pause" : !isTraining && position < length ? "Play" : start;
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
  const option = (speed: number): Option => [`${speed}`, speed === Infinity ? "Full speed" : `${speed} a second`];
  const speeds = [...new Set([...SPEEDS, shown.speed])].sort((a, b) => a - b);
  return selectBox({ label: "Steps a second" }, speeds.map(option), `${shown.speed}`, (speed) => {
    shown.speed = Number(speed);
  });
}

function activity(
  { isReplaying, isTraining, isPlaying, position, length }: RunPlayback,
  { stage, progress, network }: RunView,
): string {
  if (isReplaying) return "replaying";
  if (position < length) return `of ${whole(length)}`;
  if (stage === "finished") return network?.has_diverged ? "diverged" : "finished";
  return stage === "testing" && isTraining && isPlaying ? "final test" : `${Math.floor(100 * progress)}% done`;
}

/** While the Train view trains a run, it has its own Pause button, and `hasPlayButton` is false. */
export function runControls(shown: RunPlayback, run: RunView, hasPlayButton: boolean): unknown {
  const { position, length, isTraining } = shown;
  const noun = stepNoun(run);
  const place = `${noun} ${whole(position)}`;
  const scrubber = { label: `The ${noun} on show`, min: 1, max: Math.max(1, length), value: position };
  return html`<div class="run-transport">
    <div class="buttons">
      ${hasPlayButton ? playButton(shown) : nothing} ${stepButton(shown, -1, `Previous ${noun}`, position > 1)}
      ${stepButton(shown, 1, `Next ${noun}`, isTraining || position < length)} ${speedPicker(shown)}
    </div>
    <div class="scrubber">
      ${slider({ ...scrubber, valueText: `${place} of ${whole(length)}` }, (step) => shown.seek(step))}
      <span class="hint">${place}, ${activity(shown, run)}</span>
    </div>
  </div>`;
}
