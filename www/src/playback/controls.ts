// The buttons and sliders that control playback.

import { html, nothing, type TemplateResult } from "lit";
import { t } from "../engine/words";
import { inputValue, type OnChange } from "../ui/forms/fields";

export interface Playable {
  readonly paused: boolean;
  readonly ended: boolean;
  play(): void;
  pause(): void;
  step(): unknown;
  reset(): unknown;
}

interface ButtonOptions {
  /** The path of an icon, 16 units square. */
  icon?: string;
  /** The button's name, where its text does not give it. */
  name?: string;
  style?: string;
  /** The button keeps the focus, which the end of a game would otherwise take from it. */
  isDisabled?: boolean;
  /** Every click of a double click counts. */
  repeats?: boolean;
}

const ICONS = {
  Play: "M4 2l10 6-10 6z",
  Pause: "M3 2h4v12H3zM9 2h4v12H9z",
  Step: "M2 2l9 6-9 6zM11 2h3v12h-3z",
  Restart: "M14 2L5 8l9 6zM2 2h3v12H2z",
};
const SPEEDS = [1, 2, 3, 5, 8, 15, 30, 60, 200, 1000, 10_000, Infinity];

export function playbackButton(text: string, act: () => unknown, options: ButtonOptions = {}): TemplateResult {
  const { icon, name = nothing, style = "", isDisabled = false, repeats } = options;
  const picture = icon && html`<svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d=${icon} /></svg>`;
  return html`<button class=${style} aria-label=${name} title=${text ? nothing : name} aria-disabled=${isDisabled}
    ?data-repeats=${repeats} @click=${() => isDisabled || act()}>${picture} ${text}</button>`;
}

export function togglePlay(playable: Pick<Playable, "paused" | "play" | "pause">): void {
  if (playable.paused) playable.play();
  else playable.pause();
}

/** Play or Pause, Step and Restart. A game that has ended has nothing to pause, unless it `loops`. */
export function transportButtons(playable: Playable, hasGame: boolean, loops: boolean): TemplateResult {
  const { paused, ended } = playable;
  const goesOn = hasGame && (!ended || loops);
  const [toggle, icon] = paused || (hasGame && !goesOn) ? [t("Play"), ICONS.Play] : [t("Pause"), ICONS.Pause];
  return html`<div class="transport">
    ${playbackButton(toggle, () => togglePlay(playable), { icon, isDisabled: !goesOn, style: "primary" })}
    ${playbackButton(t("Step"), () => playable.step(), { icon: ICONS.Step, isDisabled: !hasGame || ended, repeats: true })}
    ${playbackButton(t("Restart"), () => playable.reset(), { icon: ICONS.Restart, isDisabled: !hasGame })}
  </div>`;
}

export function speedSlider(speed: number, onChange: OnChange): TemplateResult {
  const label =
    speed === Infinity ? t("Full speed") : t("{speed} a second", { speed: speed < 10 ? speed : Math.round(speed) });
  const slide = (event: Event) => onChange(String(SPEEDS[Number(inputValue(event))]).replace("Infinity", "max"));
  const position = String(SPEEDS.findIndex((step) => step >= speed));
  return html`<div class="slider">
    <label for="speed">${t("Speed")}</label>
    <input id="speed" type="range" max=${SPEEDS.length - 1} .value=${position} aria-valuetext=${label}
      @input=${slide} />
    <span class="hint">${label}</span>
  </div>`;
}
