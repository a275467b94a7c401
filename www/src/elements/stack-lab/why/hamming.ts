// The Hamming network's numbers: the vectors P and W, each layer's scores, and the MAXNET's rounds.

import { html, nothing, svg, type TemplateResult } from "lit";
import type { Explanation, Neuron, Trace } from "../../../engine/types";
import { t } from "../../../engine/words";
import { columns, fixed } from "../../../ui/format";
import { slider } from "../../../ui/forms/fields";
import type { Inspector } from "./inspector";

function grid(name: string, values: number[], width: number): TemplateResult {
  const cell = (value: number) => html`<span .style=${`--share: ${value}`}>${value}</span>`;
  return html`<figure>
    <figcaption class="hint">${name}</figcaption>
    <div class="vector" .style=${`grid-template-columns: repeat(${width}, 20px)`}>${values.map(cell)}</div>
  </figure>`;
}

export function hammingView(inspector: Inspector, { candidates }: Explanation, trace: Trace): TemplateResult {
  const indexOf = ({ cells }: Neuron) =>
    candidates.findIndex((other) => other.hold === trace.hold && `${other.cells}` === `${cells}`);
  const isFocus = (neuron: Neuron) => indexOf(neuron) === inspector.focus;
  const layer = trace.layers.find(({ neurons }) => neurons.some(isFocus));
  const neuron = layer?.neurons.find(isFocus);
  const score = (neuron: Neuron) =>
    html`<button class="plain ${isFocus(neuron) ? "focus" : ""}" aria-pressed=${isFocus(neuron)}
      title=${t("Columns {columns}", { columns: columns(neuron.cells) })} @click=${() => inspector.look({ picked: indexOf(neuron) })}>
      ${fixed(neuron.output, 1)}
    </button>`;
  const match =
    layer && neuron
      ? html`<div class="row vectors">
          ${grid(t("P: the piece"), layer.pose, layer.width)} ${grid(t("W: the neuron's weights"), neuron.pattern, layer.width)}
          <p>
            W·P = ${fixed(neuron.distance, 1)}<br />b = ${neuron.bias}<br />
            S = N − (W·P + b) = <b>${fixed(neuron.output, 1)}</b>
          </p>
        </div>`
      : nothing;
  return html`<div class="stack">
    <div>
      <p class="title">${t("The neurons' scores, with one layer for each rotation")}</p>
      ${trace.layers.map(({ neurons }) => html`<div class="layer">${neurons.map(score)}</div>`)}
    </div>
    ${maxnet(inspector, trace)}
    <div><p class="title">${t("How well the piece fits")}</p>${match}</div>
  </div>`;
}

function maxnet(inspector: Inspector, { rounds, total_rounds }: Trace): TemplateResult {
  const index = Math.min(inspector.round ?? Infinity, rounds.length - 1);
  const [round = 0, activities = []] = rounds[index] ?? [];
  // Every neuron decays, the winner too, so each round is drawn against its own strongest.
  const share = (values: number[], neuron: number) => (values[neuron] ?? 0) / Math.max(...values, Number.MIN_VALUE);
  const trail = (_: number, neuron: number) => {
    const points = rounds.map(([, values], at) => `${at / (rounds.length - 1 || 1)},${1 - share(values, neuron)}`);
    return svg`<polyline points=${points.join(" ")} opacity=${0.15 + 0.85 * share(activities, neuron)} />`;
  };
  const left = activities.filter((activity) => activity > 0).length;
  const args = { round, rounds: total_rounds, left, all: activities.length };
  const status = t("Round {round} of {rounds}: {left} of {all|# neuron|# neurons} left.", args);
  const position = { label: t("MAXNET round"), max: rounds.length - 1, value: index, valueText: status };
  return html`<div>
    <p class="title">${t("The MAXNET picks the winner")}</p>
    <svg class="maxnet" viewBox="0 0 1 1" preserveAspectRatio="none" role="img"
      aria-label=${t("Each neuron's activity, round by round")}>
      ${activities.map(trail)}<path d="M${index / (rounds.length - 1 || 1)} 0v1" />
    </svg>
    ${slider(position, (round) => inspector.look({ round }))}
    <p class="hint">${status} ${t("Each line shows one neuron's activity, relative to the strongest neuron.")}</p>
  </div>`;
}
