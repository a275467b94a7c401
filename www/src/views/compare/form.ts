// The settings of a comparison, as the address has them and as fields.

import catalog from "virtual:catalog";
import { html } from "lit";
import { type Checked, checked } from "../../engine/checked";
import { isCode } from "../../engine/code";
import { engine } from "../../engine/local";
import type { Changes, ComparisonForm, ComparisonPlan, Param, Settings, SweepPlan } from "../../engine/types";
import { declared, msg, t } from "../../engine/words";
import type { Site } from "../../store/site";
import { inView } from "../../store/view-settings";
import { featureLabel } from "../../ui/format";
import { actionButton } from "../../ui/forms/buttons";
import { choiceField, field, type Option, textField } from "../../ui/forms/fields";
import { rulesetField, rulesFold, seedField } from "../../ui/forms/game-form";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { changed } from "../../ui/settings";
import { agentInput } from "../common/agent-input";
import { entering } from "../common/rules";
import { goalButtons } from "./goals";

const DEFAULTS = { agents: "mcts:iterations=8;network;greedy:weights=dt10", seed: "1" };
const DEFAULT_VALUES = [0, 0.3, 1, 3, 10];
const DOUBLINGS = [1, 2, 4, 8, 16];
const MIN_AGENTS = 2;

/** A weight is no declared parameter. If `key` is given, the engine has accepted `spec`. */
function parameterOf(spec: string | undefined, key: string | undefined): Param | undefined {
  const named = spec && key && engine.describe(spec).name;
  return catalog.agents.find(({ name }) => name === named)?.params.find((param) => param.key === key);
}

/** Default values for a sweep, within the parameter's range. */
function usualValues(spec: string | undefined, key: string | undefined): string {
  const kind = parameterOf(spec, key)?.kind;
  if (!kind || !("min" in kind)) return DEFAULT_VALUES.join(" ");
  const { min, max, type } = kind;
  const usual = type === "integer" ? DOUBLINGS : DEFAULT_VALUES;
  if (usual.every((value) => value >= min && value <= max)) return usual.join(" ");
  const spread = usual.map((_, index) => min + ((max - min) * index) / (usual.length - 1));
  const rounded = spread.map((value) => (type === "integer" ? Math.round(value) : Number(value.toPrecision(3))));
  return [...new Set(rounded)].join(" ");
}

/** One reading of the address. */
export class Form {
  readonly comparison: Checked<ComparisonPlan>;
  readonly sweep: Checked<SweepPlan>;
  #settings: Settings & typeof DEFAULTS;
  #fields: ComparisonForm;
  #sweepKey: string | undefined;
  #values: string;

  constructor(private site: Site) {
    const { sweep, values, ...given } = site.address.of("compare");
    this.#settings = { ...DEFAULTS, ...given };
    this.#fields = engine.comparisonForm(this.#settings);
    // The key that was chosen may be that of an earlier agent.
    const keys = this.#fields.sweep_keys;
    this.#sweepKey = keys.find((key) => key === sweep?.toLowerCase()) ?? keys[0];
    this.#values = values ?? usualValues(this.#fields.agents[0], this.#sweepKey);
    this.comparison = checked(() => engine.planComparison(this.#settings));
    const canSweep = this.comparison.value?.players[0]?.job && this.#sweepKey;
    this.sweep = canSweep ? checked(() => this.#planSweep(this.#values)) : {};
  }

  #planSweep(values: string): SweepPlan {
    return engine.planSweep(this.#settings, this.#sweepKey ?? "", values);
  }

  #write(changes: Changes): void {
    this.site.address.update(inView("compare", changes));
  }

  /** Each change is checked by itself, so that a link with several faults can be mended one by one. */
  #change(changes: Changes): void {
    engine.planComparison(changed(DEFAULTS, { mode: this.comparison.value?.rules.mode, ...changes }));
    this.#write(changes);
  }

  /** A cap that suits one game would not suit the next. Scoring and attack share their game, so its rules stay. */
  #enter(mode: string, goal: string | undefined): void {
    const isSameGame = mode === "modern" && this.#settings.mode === mode;
    const game: Changes = isSameGame ? {} : { ...entering(mode), cap: undefined };
    // An agent's own goal might not suit the new game.
    const withoutGoal = (spec: string) => (isCode(spec) ? spec : engine.editSpec(spec, { goal: "auto" }));
    const agents = this.#fields.agents.map((spec) => checked(() => withoutGoal(spec)).value ?? spec);
    if (`${agents}` !== `${this.#fields.agents}`) game.agents = agents.join(this.#fields.separator);
    const { ruleset } = this.site.address.withRuleset("compare", changed({}, { mode, goal }));
    this.#write({ ...game, goal, ruleset });
  }

  goalField(): unknown {
    return goalButtons(this.comparison.value, ({ mode, goal }) => this.#enter(mode, goal));
  }

  #setAgents(agents: string[]): void {
    this.#write({ agents: agents.join(this.#fields.separator) });
  }

  #agentField(agent: string, index: number): unknown {
    const replace = (spec: string) =>
      this.#setAgents(this.#fields.agents.map((other, place) => (place === index ? spec : other)));
    const plan = this.comparison.value;
    const { obstacle, warnings = [] } = plan?.players[index] ?? {};
    const number = index + 1;
    const problem = obstacle ? msg("Agent {number} cannot play: {cause}", { number, cause: obstacle }) : undefined;
    return html`${agentInput(this.site, `agent-${index}`, t("Agent {number}", { number }), agent, replace, plan?.rules.mode)}
      ${errorNote(problem)} ${warningNotes(warnings)}`;
  }

  fields(): unknown {
    const { agents, max_agents, games, cap } = this.#fields;
    const settings = this.#settings;
    const plan = this.comparison.value;
    const add = () => this.#setAgents([...agents, !plan || plan.goal === "survive" ? "hamming" : "beam"]);
    const remove = () => this.#setAgents(agents.slice(0, -1));
    const changeRules = (changes: Changes) => this.#change(changes);
    const rules = rulesFold("compare", plan?.rules ?? changed(settings, { mode: undefined }), changeRules);
    const capField = field("compare", cap, plan?.cap ?? settings.cap, (cap) => this.#change({ cap }));
    return html`${agents.map((agent, index) => this.#agentField(agent, index))}
      <div class="row">
        ${actionButton(t("Add an agent"), add, { isDisabled: agents.length >= max_agents, repeats: true })}
        ${actionButton(t("Remove the last"), remove, { isDisabled: agents.length <= MIN_AGENTS, repeats: true })}
      </div>
      ${field("compare", games, settings.games, (games) => this.#change({ games }))}
      ${seedField("compare", settings.seed, (seed) => this.#change({ seed }), engine.freshSeed)}
      ${plan?.matches ? rulesetField("compare", plan.rules.ruleset, changeRules) : [capField, rules]}`;
  }

  /** The name of a parameter or a weight of agent 1. */
  parameterLabel(key: string): string {
    const param = parameterOf(this.#fields.agents[0], key);
    return param ? declared(param.label) : featureLabel(key);
  }

  sweepFields(): unknown {
    const key = this.#sweepKey;
    if (!key) return html`<p class="hint">${t("Agent 1 has no parameter to sweep.")}</p>`;
    const options = this.#fields.sweep_keys.map((key): Option => [key, this.parameterLabel(key)]);
    const setValues = (values: string) => {
      this.#planSweep(values);
      this.#write({ values });
    };
    const reading = this.sweep.value ? t("Will try {values}", { values: this.sweep.value.values.join(" · ") }) : "";
    return html`<div class="cards">
        ${choiceField("sweep", t("Parameter of agent 1"), options, key, (sweep) => this.#write({ sweep }))}
        ${textField("sweep-values", t("sweep::Values"), this.#values, setValues, reading)}
      </div>
      ${errorNote(this.sweep.error)} ${warningNotes(this.sweep.value?.warnings ?? [])}`;
  }
}
