// The Hamming network's figure: the diagram, one sentence about the step on show, and the controls of its telling.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import type { Scene } from "../../ui/board/scene";
import { whole } from "../../ui/format";
import { tableHead } from "../../ui/table";
import { figureFrame, picture } from "../frame";
import type { NetworkAnimation } from "./animation";
import { type Decision, type PlacedNeuron, tidy } from "./decision";
import { diagram } from "./diagram";

function textForm(decision: Decision): TemplateResult {
  const row = (unit: PlacedNeuron) =>
    html`<tr><th scope="row">${decision.move(unit)}</th><td>${unit.row + 1}</td><td>${tidy(unit.output)}</td></tr>`;
  return html`<p>${decision.sentence(decision.lastStep)}</p>
    <table>
      ${tableHead(["Neuron", "Layer", "Score"])}
      <tbody>${decision.units.map(row)}</tbody>
    </table>`;
}

function controls(animation: NetworkAnimation, sentence: string): TemplateResult {
  const { step, isPlaying, decision } = animation;
  const last = decision?.lastStep ?? 0;
  // A screen reader would read out every step of a slider that plays by itself.
  const spoken = isPlaying ? nothing : sentence;
  const nudge = (label: string, sign: string, to: number) =>
    html`<button aria-label=${label} aria-disabled=${to < 0 || to > last} data-repeats
      @click=${() => animation.goTo(to)}>${sign}</button>`;
  const scrub = (event: Event) => animation.goTo((event.target as HTMLInputElement).valueAsNumber);
  return html`<div class="telling">
    <button class="toggle" aria-label="${isPlaying ? "Freeze" : "Run"} the network" @click=${() => animation.toggle()}>
      ${isPlaying ? "Freeze" : "Run"}
    </button>
    ${nudge("Previous step of the network", "‹", step - 1)}
    <input type="range" aria-label="Step of the network" aria-valuetext=${spoken} max=${last}
      .value=${live(String(step))} @input=${scrub} />
    ${nudge("Next step of the network", "›", step + 1)}
  </div>`;
}

/** `size` is that of the figure's `.sheet`, in pixels. `notice` says why there is no decision to show. */
export function hammingFigure(
  animation: NetworkAnimation,
  size: [number, number],
  notice: string,
  boards: () => Scene[],
): TemplateResult {
  const { decision, step, pointed } = animation;
  const unit = decision?.units[pointed ?? -1];
  const sentence = !decision ? notice : unit ? decision.sum(unit) : decision.sentence(step);
  const point = (neuron: number | undefined) => animation.point(neuron);
  const shapes = decision && size[0] > 0 && diagram({ decision, state: decision.at(step), pointed, point }, size);
  const title = decision ? `Hamming network, piece ${whole(decision.pieces + 1)}` : "Hamming network";
  return figureFrame({
    title,
    content: html`<div class="sheet">${picture(sentence || title, size, shapes || nothing)}</div>
      <p class="sentence">${sentence}</p>
      ${controls(animation, sentence)}`,
    textForm: decision && textForm(decision),
    boards,
  });
}
