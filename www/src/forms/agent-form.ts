// The controls of an agent, generated from its declaration.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import type { Description, Param, PerFeature, Schema } from "../engine/types";
import { featureLabel } from "../format";
import { checkbox, field, fold, labelled, type OnChange, type Scale, select } from "./fields";
import { splitSpec, withKeys } from "./spec";

const WEIGHT_REACH = 40;
/** Fine near zero, where most weights lie. */
const weightScale: Scale = {
  value: (at) => WEIGHT_REACH * (2 * at - 1) * Math.abs(2 * at - 1),
  position: (value) => (1 + Math.sign(value) * Math.sqrt(Math.abs(value) / WEIGHT_REACH)) / 2,
};

export class AgentForm {
  readonly schema: Schema | undefined;
  #given: Record<string, string>;

  /** `description` is the engine's reading of `spec`; until it comes, the spec's own text is shown. */
  constructor(
    private spec: string,
    private description: Description | undefined,
    private onChange: OnChange,
  ) {
    const { name, given } = splitSpec(spec);
    this.schema = catalog.agents.find((agent) => agent.name === name);
    this.#given = given;
  }

  picker(): unknown {
    const options = catalog.agents.map(({ name, title }): [string, string] => [name, title]);
    const picker = select("agent", options, this.schema?.name ?? "", this.onChange);
    return labelled("agent", "Agent", picker, this.schema?.summary);
  }

  /** The control for one parameter or weight, if this agent has it. */
  control(key: string): unknown {
    const param = this.schema?.params.find((param) => param.key === key);
    if (param) return field("agent", param, this.#value(key), (text) => this.#set(key, text));
    const isWeight = key in catalog.features && this.#usesWeights();
    return isWeight ? this.#weight("", key, this.description?.weights) : nothing;
  }

  /** Everything but the picker and the keys in `shown`, folded away. */
  rest(shown: string[]): unknown {
    const isOffered = ({ key, kind }: Param) =>
      !shown.includes(key) && key !== "weights" && !(kind.type === "choice" && kind.options.length < 2);
    const params = this.schema?.params.filter(isOffered).map(({ key }) => this.control(key)) ?? [];
    if (this.schema?.textbook) {
      const choose = (on: boolean) => this.onChange(`${this.schema?.name}${on ? ":preset=textbook" : ""}`);
      const isOn = this.#given.preset === "textbook";
      params.unshift(checkbox("textbook", "Textbook settings", isOn, choose, "As in the published article: slow and weak."));
    }
    return html`${params.length > 0 ? fold("More settings", params) : nothing}
    ${this.#usesWeights() ? fold("Weights", this.#weights()) : nothing}`;
  }

  #value(key: string): unknown {
    return this.description?.values[key] ?? this.#given[key];
  }

  #usesWeights(): boolean {
    const declares = (key: string) => this.schema?.params.some((param) => param.key === key) ?? false;
    return declares("weights") && (!declares("evaluator") || this.#value("evaluator") === "linear");
  }

  #set(key: string, text: string): void {
    const changes: Record<string, string | undefined> = {};
    // Another preset replaces the weights that were changed by hand, and the network has no use for any.
    const isWeight = (name: string) => name === "weights" || name.startsWith("high_") || name in catalog.features;
    if (key === "weights" || text === "network") {
      for (const name of Object.keys(this.#given).filter(isWeight)) changes[name] = undefined;
    }
    this.onChange(withKeys(this.spec, { ...changes, [key]: text }));
  }

  #weights(): unknown[] {
    const sliders = (prefix: string, weights?: PerFeature) =>
      Object.keys(catalog.features).map((name) => this.#weight(prefix, name, weights));
    const all = [this.control("weights"), sliders("", this.description?.weights)];
    const [above, high] = this.description?.high ?? [];
    return high ? [...all, fold(`When the stack is over ${above} rows`, sliders("high_", high))] : all;
  }

  #weight(prefix: string, name: string, weights?: PerFeature): unknown {
    const key = prefix + name;
    const kind = { type: "number", min: -WEIGHT_REACH, max: WEIGHT_REACH } as const;
    const param = { key, label: featureLabel(key), help: catalog.features[name] ?? "", kind, default: "0" };
    return field("agent", param, weights?.[name], (text) => this.#set(key, text), weightScale);
  }
}
