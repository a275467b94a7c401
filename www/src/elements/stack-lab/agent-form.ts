// The controls of an agent, generated from its declaration.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import type { Description, GameSettings, Param, Schema } from "../../engine/types";
import { declared, t, words } from "../../engine/words";
import { checkbox, choiceField, field, fold, hasChoice, type Option } from "../../ui/forms/fields";
import { weightField, weightFields } from "../../ui/forms/weight-fields";
import { type SavedPlayer, specOf } from "../../ui/player-name";
import { RULE_KEYS, removing } from "../../ui/settings";
import { agentName } from "../common/attributes";
import { goalKeys, goalOf, type Proposal } from "../common/goal-picker";

/** So few settings are not worth folding away. */
const MAX_UNFOLDED = 2;
/** The code path changes the speed, and never a move. */
const EXPERTS_KEY = "kernel";

export class AgentForm {
  #schema: Schema | undefined;

  /** `understanding` is the engine's reading of the game that `spec` plays. Until it comes, the controls only hold their places. */
  constructor(
    private spec: string,
    private understanding: GameSettings | undefined,
    private propose: (proposal: Proposal) => Promise<void>,
  ) {
    this.#schema = catalog.agents.find(({ name }) => name === (this.description?.name ?? agentName(spec)));
  }

  private get description(): Description | undefined {
    return this.understanding?.agent;
  }

  /** `beam` needs a part, so it is offered only where goals are, or where it plays already. */
  picker(saved: readonly SavedPlayer[], offersGoals: boolean): unknown {
    const rules = this.understanding?.rules;
    const isResearch = (rules?.mode ?? "research") === "research";
    const isOffered = (agent: Schema) => offersGoals || agent.name !== "beam" || agent === this.#schema;
    const options = [
      ...catalog.agents.filter(isOffered).map(({ name, title }): Option => [name, declared(title)]),
      ...saved.map((player): Option => [specOf(player), t("Yours: {name}", { name: player.name })]),
    ];
    const isSaved = saved.some((player) => specOf(player) === this.spec);
    // Code is no agent of the catalog.
    if (!isSaved && !this.#schema) options.push([this.spec, words(this.description?.title)]);
    const chosen = isSaved ? this.spec : (this.#schema?.name ?? this.spec);
    const choose = (agent: string) => {
      const game = saved.find((player) => specOf(player) === agent)?.gameFor?.(rules);
      return game ? this.propose({ changes: { ...removing(RULE_KEYS), agent, ...game } }) : this.#choose(agent);
    };
    const isLimited = !isResearch && !this.description?.abilities.steers;
    const { summary = "" } = this.#schema ?? {};
    const about = isLimited
      ? t("This agent knows only straight drops. It cannot slide or spin under blocks.")
      : declared(summary);
    return choiceField("agent", t("Agent"), options, chosen, choose, about);
  }

  /** The control for one parameter or weight, if this agent has it. */
  control(key: string): unknown {
    const param = this.#param(key);
    const set = (text: string) => this.#set(key, text);
    if (param) return field("agent", param, this.description?.values[key], set);
    const isWeight = key in catalog.features && this.#usesWeights;
    return isWeight ? weightField("single", key, this.description?.weights[key], set) : nothing;
  }

  /** Everything but the picker and the keys in `shown`, folded away. */
  rest(shown: string[]): unknown {
    // Only old links to matches choose a model.
    const elsewhere = [...shown, "weights", "goal", "model", EXPERTS_KEY];
    const isOffered = (param: Param) => !elsewhere.includes(param.key) && hasChoice(param);
    const params = this.#schema?.params.filter(isOffered).map(({ key }) => this.control(key)) ?? [];
    if (this.#schema?.textbook) params.unshift(this.#textbook(this.#schema));
    const isBrief = params.length <= MAX_UNFOLDED && !this.#usesWeights;
    const hasExperts = this.#param(EXPERTS_KEY) && !shown.includes(EXPERTS_KEY);
    return html`${isBrief ? html`<div class="stack brief">${params}</div>` : fold(t("More settings"), params)}
    ${this.#usesWeights ? fold(t("Weights"), this.#weights()) : nothing}
    ${hasExperts ? fold(t("For experts"), this.control(EXPERTS_KEY)) : nothing}`;
  }

  get #usesWeights(): boolean {
    const judgesByWeights = !this.#param("evaluator") || this.description?.values.evaluator === "linear";
    return this.#param("weights") !== undefined && judgesByWeights;
  }

  #param(key: string): Param | undefined {
    return this.#schema?.params.find((param) => param.key === key);
  }

  #choose(agent: string): Promise<void> {
    const goal = this.understanding ? goalOf(this.understanding) : "auto";
    return this.propose({ changes: { agent }, agentKeys: goalKeys(goal, agent) });
  }

  #set(key: string, text: string): Promise<void> {
    return this.propose({ agentKeys: { [key]: text } });
  }

  #textbook({ name }: Schema): unknown {
    const choose = (on: boolean) => this.#choose(on ? `${name}:preset=textbook` : name);
    const help = t("The search as textbooks teach it. It is slower and weaker.");
    return checkbox("textbook", t("Textbook settings"), this.description?.is_textbook ?? false, choose, help);
  }

  #weights(): unknown[] {
    return [this.control("weights"), weightFields("agent", this.description, (key, text) => this.#set(key, text))];
  }
}
