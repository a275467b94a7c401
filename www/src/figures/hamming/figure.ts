// The Hamming network's figure: the diagram, a sentence about the current step, and the animation's controls.

import { html, nothing, type TemplateResult } from "lit";
import { t } from "../../engine/words";
import { playbackButton } from "../../playback/controls";
import type { Scene } from "../../ui/board/scene";
import { slider } from "../../ui/forms/fields";
import { tableHead } from "../../ui/table";
import { authorText } from "../author-text";
import { figureFrame, picture } from "../frame";
import type { NetworkAnimation } from "./animation";
import { type Decision, type PlacedNeuron, tidy } from "./decision";
import { diagram } from "./diagram";

function textForm(decision: Decision): TemplateResult {
  const row = (unit: PlacedNeuron) =>
    html`<tr><th scope="row">${decision.move(unit)}</th><td>${unit.row + 1}</td><td>${tidy(unit.output)}</td></tr>`;
  return html`<p>${decision.sentence(decision.lastStep)}</p>
    <table>
      ${tableHead([t("Neuron"), t("Layer"), t("neuron::Score")])}
      <tbody>${decision.units.map(row)}</tbody>
    </table>`;
}

function controls(animation: NetworkAnimation, sentence: string): TemplateResult {
  const { step, isPlaying, decision } = animation;
  const last = decision?.lastStep ?? 0;
  // A screen reader would read out every step of a slider that plays by itself.
  const position = {
    label: t("Step of the network"),
    max: last,
    value: step,
    valueText: isPlaying ? undefined : sentence,
  };
  const [toggle, name] = isPlaying
    ? [t("Freeze"), t("Freeze the network")]
    : [t("animation::Run"), t("Run the network")];
  const nudge = (name: string, sign: string, to: number) =>
    playbackButton(sign, () => animation.goTo(to), { name, isDisabled: to < 0 || to > last, repeats: true });
  return html`<div class="network-controls">
    ${playbackButton(toggle, () => animation.toggle(), { name, style: "toggle" })}
    ${nudge(t("Previous step of the network"), "‹", step - 1)} ${slider(position, (step) => animation.goTo(step))}
    ${nudge(t("Next step of the network"), "›", step + 1)}
  </div>`;
}

/** `size` is that of the figure's `.sheet`, in pixels. `notice` says why there is no decision to show. */
export function hammingFigure(
  tag: Element,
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
  const title = decision ? t("Hamming network, piece {number}", { number: decision.pieces + 1 }) : t("Hamming network");
  const caption = notice || authorText(tag, "caption", sentence, true);
  return figureFrame({
    title,
    shownTitle: authorText(tag, "title", title, true),
    content: html`<div class="sheet">${picture(sentence || title, size, shapes || nothing)}</div>
      <p class="sentence ${caption === sentence ? "" : "authored"}" ?hidden=${sentence && !caption}>${caption}</p>
      ${controls(animation, sentence)}`,
    textForm: decision && textForm(decision),
    boards,
  });
}
