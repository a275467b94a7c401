// The controls of an agent, generated from its declaration.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import type { Description, Param, Schema } from "../../engine/types";
import { checkbox, choiceField, field, fold, type Option } from "../../ui/forms/fields";
import { weightField, weightFields } from "../../ui/forms/weight-fields";
import { type SavedPlayer, specOf } from "../../ui/player-name";
import { agentName } from "../common/attributes";
import { hasGoals } from "./goal-picker";
import type { Proposal } from "./settings-queue";

/** So few settings are not worth folding away. */
const MAX_UNFOLDED = 2;

export class AgentForm {
  #schema: Schema | undefined;

  /** `description` is the engine's reading of `spec`. Until it comes, the controls only hold their places. */
  constructor(
    private spec: string,
    private description: Description | undefined,
    private propose: (proposal: Proposal) => Promise<void>,
  ) {
    this.#schema = catalog.agents.find(({ name }) => name === (description?.name ?? agentName(spec)));
  }

  /** `beam` needs a part, so it is offered only where goals are, or where it plays already. */
  picker(saved: readonly SavedPlayer[], offersGoals: boolean, mode: string | undefined): unknown {
    const isOffered = (agent: Schema) => offersGoals || agent.name !== "beam" || agent === this.#schema;
    const options = [
      ...catalog.agents.filter(isOffered).map(({ name, title }): Option => [name, title]),
      ...saved.map((player): Option => [specOf(player), `Yours: ${player.name}`]),
    ];
    const isSaved = saved.some((player) => specOf(player) === this.spec);
    // Code is no agent of the catalog.
    if (!isSaved && !this.#schema) options.push([this.spec, this.description?.title ?? ""]);
    const chosen = isSaved ? this.spec : (this.#schema?.name ?? this.spec);
    const choose = (agent: string) => {
      // Weights that were made for a modern game bring it along.
      const own = saved.find((player) => specOf(player) === agent)?.mode;
      return own && own !== mode ? this.propose({ changes: { agent, mode: own } }) : this.#choose(agent);
    };
    return choiceField("agent", "Agent", options, chosen, choose, this.#schema?.summary);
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
    const isOffered = ({ key, kind }: Param) =>
      !shown.includes(key) &&
      key !== "weights" &&
      key !== "goal" &&
      !(kind.type === "choice" && kind.options.length < 2);
    const params = this.#schema?.params.filter(isOffered).map(({ key }) => this.control(key)) ?? [];
    if (this.#schema?.textbook) params.unshift(this.#textbook(this.#schema));
    const isBrief = params.length <= MAX_UNFOLDED && !this.#usesWeights;
    return html`${isBrief ? html`<div class="stack brief">${params}</div>` : fold("More settings", params)}
    ${this.#usesWeights ? fold("Weights", this.#weights()) : nothing}`;
  }

  get #usesWeights(): boolean {
    const judgesByWeights = !this.#param("evaluator") || this.description?.values.evaluator === "linear";
    return this.#param("weights") !== undefined && judgesByWeights;
  }

  #param(key: string): Param | undefined {
    return this.#schema?.params.find((param) => param.key === key);
  }

  #choose(agent: string): Promise<void> {
    const goal = this.description?.values.goal;
    return this.propose({ changes: { agent }, agentKeys: goal && hasGoals(agent) ? { goal: String(goal) } : {} });
  }

  #set(key: string, text: string): Promise<void> {
    return this.propose({ agentKeys: { [key]: text } });
  }

  #textbook({ name }: Schema): unknown {
    const choose = (on: boolean) => this.#choose(on ? `${name}:preset=textbook` : name);
    const help = "As it is usually taught: slower and weaker.";
    return checkbox("textbook", "Textbook settings", this.description?.is_textbook ?? false, choose, help);
  }

  #weights(): unknown[] {
    return [this.control("weights"), weightFields("agent", this.description, (key, text) => this.#set(key, text))];
  }
}
