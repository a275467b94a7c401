// A form control for each kind of parameter. A control always shows the value in force. If a value is refused, the
// control goes back to the old one, and shows the reason under it.

import { html, noChange, nothing, type TemplateResult } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";
import { live } from "lit/directives/live.js";
import type { Param } from "../../engine/types";
import { declared, t } from "../../engine/words";
import { featureLabel } from "../format";
import { isOn } from "../settings";
import { type Attempt, guarded } from "./guarded";
import { type Scale, scaleFor } from "./scale";

/** Puts a value in force. It throws or rejects to refuse it. */
export type OnChange = (text: string) => unknown;
/** An option's value, or its value and its label. */
export type Option = string | [value: string, label: string];

const SLIDER_STEPS = 200;

export function inputValue(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

/** A labelled control. `control` draws it, and attempts its changes. `value` is the one in force. */
export function labelled(
  id: string,
  label: string,
  value: string,
  control: (attempt: Attempt) => unknown,
  help = "",
): unknown {
  const hint = help ? html`<p class="hint" id="${id}-hint">${help}</p>` : nothing;
  return guarded(
    `${id}=${value}`,
    (attempt, note) =>
      html`<div class="field"><label for=${id}>${label}</label>${control(attempt)}${note}${hint}</div>`,
  );
}

/** A text input. With type `number`, the browser would reject "1,000" or "−4" before the engine could read them. */
export function textBox(id: string, style: string, value: string, onChange: OnChange, attempt: Attempt): unknown {
  const change = async (event: Event) => {
    const input = event.target as HTMLInputElement;
    if (!(await attempt(() => onChange(input.value)))) input.value = input.defaultValue;
  };
  return html`<input id=${id} class=${style} spellcheck="false" autocomplete="off" autocapitalize="off"
    value=${value} .value=${value} @change=${change} />`;
}

export function textField(id: string, label: string, value: string, onChange: OnChange, help = ""): unknown {
  return labelled(id, label, value, (attempt) => textBox(id, "whole", value, onChange, attempt), help);
}

function numberField(id: string, param: Param, value: string, onChange: OnChange, ownScale?: Scale): unknown {
  if (!("min" in param.kind)) return nothing;
  const { type, min, max } = param.kind;
  const scale = ownScale ?? scaleFor(min, max, Number(param.default));
  const steps = type === "integer" ? Math.min(SLIDER_STEPS, max - min) : SLIDER_STEPS;
  const valueAt = (event: Event) => {
    const exact = scale.value(Number(inputValue(event)) / steps);
    const rounded = Number(exact.toPrecision(max - min <= 1 ? 3 : 2));
    return String(Math.min(max, Math.max(min, type === "integer" ? Math.round(rounded) : rounded)));
  };
  const position = String(Math.round(scale.position(Number(value)) * steps));
  const controls = (attempt: Attempt) => {
    const slide = async (event: Event) => {
      const input = event.target as HTMLInputElement;
      if (!(await attempt(() => onChange(valueAt(event))))) input.value = position;
    };
    return html`${textBox(id, "number", value, onChange, attempt)}
      <input type="range" max=${steps} .value=${position} aria-label=${t("{label}, slider", { label: param.label })} aria-valuetext=${value}
        @input=${slide} />`;
  };
  return labelled(id, param.label, value, controls, param.help);
}

/** A control is named by a label that points to its `id`, by its own `label`, or by a label around it. */
interface Named {
  id?: string;
  label?: string;
}

/** The lists whose latest choice is still being put in force, each with the event of that choice. */
const waiting = new WeakMap<Element, Event>();

/** Selects an option, unless its list is waiting. An earlier choice would take the list back under the arrow keys. */
const selected = directive(
  class extends Directive {
    render = (_isSelected: boolean) => noChange;

    override update({ element }: ElementPart, [isSelected]: [boolean]): unknown {
      if (!waiting.has(element.parentElement ?? element)) (element as HTMLOptionElement).selected = isSelected;
      return noChange;
    }
  },
);

export function selectBox({ id, label }: Named, options: Option[], value: string, onChange: OnChange): unknown {
  const option = (entry: Option) => {
    const [key, text] = typeof entry === "string" ? [entry, entry] : entry;
    return html`<option value=${key} ${selected(key === value)}>${text}</option>`;
  };
  const choose = async (event: Event) => {
    const list = event.target as HTMLSelectElement;
    waiting.set(list, event);
    let isAccepted = false;
    try {
      isAccepted = (await onChange(list.value)) !== false;
    } finally {
      if (waiting.get(list) === event && waiting.delete(list) && !isAccepted) list.value = list.dataset.value ?? "";
    }
  };
  return html`<select id=${id ?? nothing} aria-label=${label ?? nothing} data-value=${value} @change=${choose}>
    ${options.map(option)}
  </select>`;
}

interface Slider extends Named {
  min?: number;
  max: number;
  value: number;
  /** What a screen reader says in place of the number. */
  valueText?: string | undefined;
  onPress?(): unknown;
}

/** A slider over whole numbers. */
export function slider(options: Slider, onSlide: (value: number) => unknown): TemplateResult {
  const { id = nothing, label = nothing, min = 0, max, value, valueText = nothing, onPress } = options;
  return html`<input id=${id} type="range" min=${min} max=${max} .value=${live(String(value))} aria-label=${label}
    aria-valuetext=${valueText} @pointerdown=${onPress} @input=${(event: Event) => onSlide(Number(inputValue(event)))} />`;
}

export function choiceField(
  id: string,
  label: string,
  options: Option[],
  value: string,
  onChange: OnChange,
  help = "",
): unknown {
  const select = (attempt: Attempt) => selectBox({ id }, options, value, (text) => attempt(() => onChange(text)));
  return labelled(id, label, value, select, help);
}

export function checkbox(
  id: string,
  label: string,
  on: boolean,
  onChange: (on: boolean) => unknown,
  help = "",
): unknown {
  const box = (attempt: Attempt) => {
    const toggle = (event: Event) => attempt(() => onChange((event.target as HTMLInputElement).checked));
    return html`<input id=${id} type="checkbox" .checked=${live(on)} @change=${toggle} />`;
  };
  return labelled(id, label, String(on), box, help);
}

const named = (option: string): Option => [option, featureLabel(option)];

/** A tick box for each option of a set. Bit n of `members` stands for option n. */
function setField(id: string, { kind, label, help }: Param, members: number, onChange: OnChange): unknown {
  const options = "options" in kind ? kind.options : [];
  const toggle = (index: number) => () =>
    onChange(options.filter((_, bit) => ((members ^ (1 << index)) >> bit) & 1).join("+"));
  const box = (option: string, index: number) =>
    checkbox(`${id}-${option}`, featureLabel(option), Boolean((members >> index) & 1), toggle(index));
  return fold(label, html`<p class="hint">${help}</p><div>${options.map(box)}</div>`);
}

/** The control for a parameter. `prefix` keeps ids apart when a form stands twice in one page. */
export function field(prefix: string, declaration: Param, value: unknown, onChange: OnChange, scale?: Scale): unknown {
  const param = { ...declaration, label: declared(declaration.label), help: declared(declaration.help) };
  const id = `${prefix}-${param.key}`;
  const text = String(value ?? param.default);
  switch (param.kind.type) {
    case "choice":
      return choiceField(id, param.label, param.kind.options.map(named), text, onChange, param.help);
    case "set":
      return setField(id, param, Number(value ?? 0), onChange);
    case "switch":
      return checkbox(id, param.label, isOn(text), (on) => onChange(on ? "on" : "off"), param.help);
    default:
      return numberField(id, param, text, onChange, scale);
  }
}

/** A section that can be folded. `gist` is a summary beside the title, which stays visible when it is closed. */
export function fold(title: string, content: unknown, gist = ""): TemplateResult {
  return html`<details>
    <summary><span>${title}</span> <span class="hint">${gist}</span></summary>
    <div class="stack">${content}</div>
  </details>`;
}

/** A list with one entry needs no control. */
export function hasChoice({ kind }: Param): boolean {
  return kind.type !== "choice" || kind.options.length > 1;
}
