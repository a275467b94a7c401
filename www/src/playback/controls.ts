// Play, pause, step, restart and speed.

import { html, type TemplateResult } from "lit";
import type { StackLab } from "../elements/stack-lab/stack-lab";
import { whole } from "../ui/format";
import { inputValue, type OnChange } from "../ui/forms/fields";

/** What the buttons control. */
export type Playable = Pick<StackLab, "frame" | "paused" | "ended" | "play" | "pause" | "step" | "reset">;

const ICONS = {
  Play: "M4 2l10 6-10 6z",
  Pause: "M3 2h4v12H3zM9 2h4v12H9z",
  Step: "M2 2l9 6-9 6zM11 2h3v12h-3z",
  Restart: "M14 2L5 8l9 6zM2 2h3v12H2z",
};
const SPEEDS = [1, 2, 3, 5, 8, 15, 30, 60, 200, 1000, 10_000, Infinity];

/** One that cannot be used keeps the focus, which the end of a game would otherwise drop. */
function button(name: keyof typeof ICONS, isEnabled: boolean, act: () => unknown, style = ""): TemplateResult {
  return html`<button class=${style} aria-disabled=${!isEnabled} ?data-repeats=${name === "Step"}
    @click=${() => isEnabled && act()}>
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${ICONS[name]} /></svg> ${name}
  </button>`;
}

export function togglePlay(element: Playable): void {
  if (element.paused) element.play();
  else element.pause();
}

/** A game that has ended has nothing to pause, unless it `loops`. */
export function transport(element: Playable, loops: boolean): TemplateResult {
  const hasGame = element.frame !== undefined;
  const goesOn = hasGame && (!element.ended || loops);
  return html`<div class="transport">
    ${button(element.paused || (hasGame && !goesOn) ? "Play" : "Pause", goesOn, () => togglePlay(element), "primary")}
    ${button("Step", hasGame && !element.ended, () => element.step())}
    ${button("Restart", hasGame, () => element.reset())}
  </div>`;
}

export function speedSlider(speed: number, onChange: OnChange): TemplateResult {
  const label = speed === Infinity ? "Unthrottled" : `${speed < 10 ? speed : whole(speed)} a second`;
  const slide = (event: Event) => onChange(String(SPEEDS[Number(inputValue(event))]).replace("Infinity", "max"));
  const position = String(SPEEDS.findIndex((step) => step >= speed));
  return html`<div class="slider">
    <label for="speed">Speed</label>
    <input id="speed" type="range" max=${SPEEDS.length - 1} .value=${position} aria-valuetext=${label}
      @input=${slide} />
    <span class="hint">${label}</span>
  </div>`;
}
