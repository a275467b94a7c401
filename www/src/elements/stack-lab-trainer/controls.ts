// The controls of a run's playhead.

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { RunView } from "../../engine/types";
import { stepNoun } from "../../figures/learning/wording";
import { whole } from "../../ui/format";
import { inputValue } from "../../ui/forms/fields";
import type { RunPlayback } from "./run-playback";

const SPEEDS = [0.5, 1, 2, 5, 20, Infinity];
const ARROWS = { "-1": "M12 2L3 8l9 6z", "1": "M4 2l9 6-9 6z" };

function playButton(shown: RunPlayback): unknown {
  const { isPlaying, isTraining, position, length } = shown;
  const start = isTraining ? "Play" : "Replay";
  const label = isPlaying ? "Pause" : !isTraining && position < length ? "Play" : start;
  return html`<button class="primary" @click=${() => (isPlaying ? shown.pause() : shown.play())}>${label}</button>`;
}

function stepButton(shown: RunPlayback, way: 1 | -1, name: string, isEnabled: boolean): unknown {
  const step = () => isEnabled && shown.stepBy(way);
  return html`<button aria-label=${name} title=${name} aria-disabled=${!isEnabled} data-repeats @click=${step}>
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d="${ARROWS[way]}M${way > 0 ? 13 : 1} 2h2v12h-2z" />
    </svg>
  </button>`;
}

function speedPicker(shown: RunPlayback): unknown {
  const option = (speed: number) =>
    html`<option value=${speed} .selected=${live(speed === shown.speed)}>
      ${speed === Infinity ? "Full speed" : `${speed} a second`}
    </option>`;
  const choose = (event: Event) => {
    shown.speed = Number(inputValue(event));
  };
  const speeds = [...new Set([...SPEEDS, shown.speed])].sort((a, b) => a - b);
  return html`<select aria-label="Steps a second" @change=${choose}>${speeds.map(option)}</select>`;
}

function activity(
  { isReplaying, isTraining, isPlaying, position, length }: RunPlayback,
  { stage, progress }: RunView,
): string {
  if (isReplaying) return "replaying";
  if (position < length) return `of ${whole(length)}`;
  if (stage === "finished") return "finished";
  return stage === "testing" && isTraining && isPlaying ? "final test" : `${Math.floor(100 * progress)}% done`;
}

/** A view that trains has its own button to pause that. */
export function transport(shown: RunPlayback, run: RunView, hasPlayButton: boolean): unknown {
  const { position, length, isTraining } = shown;
  const noun = stepNoun(run);
  const place = `${noun} ${whole(position)}`;
  return html`<div class="run-transport">
    <div class="buttons">
      ${hasPlayButton ? playButton(shown) : nothing} ${stepButton(shown, -1, `Previous ${noun}`, position > 1)}
      ${stepButton(shown, 1, `Next ${noun}`, isTraining || position < length)} ${speedPicker(shown)}
    </div>
    <div class="scrubber">
      <input type="range" min="1" max=${Math.max(1, length)} .value=${live(String(position))}
        aria-label="The ${noun} on show" aria-valuetext="${place} of ${whole(length)}"
        @input=${(event: Event) => shown.seek(Number(inputValue(event)))} />
      <span class="hint">${place}, ${activity(shown, run)}</span>
    </div>
  </div>`;
}
