// The controls that stand beside the element's board: the goal, the agent, the seed and the rules.

import { html, nothing } from "lit";
import { sharedPool } from "../../engine/pool";
import type { Changes, Settings } from "../../engine/types";
import { t } from "../../engine/words";
import { rulesFold, seedField, startField } from "../../ui/forms/game-form";
import { DEFAULT_AGENT } from "../common/attributes";
import { goalPicker } from "../common/goal-picker";
import { AgentForm } from "./agent-form";
import type { Context } from "./context";
import type { ShowOptions } from "./show-attribute";
import type { SizeRules } from "./size";

/** With no knobs under a picture, the effect of a change is told under the agent's name. */
function effectLine(effect: string | undefined): unknown {
  if (effect === undefined) return nothing;
  return html`<p class="hint ${effect && "effect"} two-lines" aria-live="polite">
    ${effect || t("Change the agent or a setting. The page then measures the effect.")}
  </p>`;
}

/** Returns undefined if `show` names none of these controls. */
export function settingsPanel(context: Context, settings: Settings, shown: ShowOptions, rules: SizeRules): unknown {
  const { parts, knobs } = shown;
  const keys = shown.keys.filter((key) => !knobs.includes(key));
  if (keys.length === 0 && !["agent", "params", "seed", "rules"].some((part) => parts.includes(part))) return undefined;
  const { element, game, propose, rulesetPicker } = context;
  const understanding = game.state?.understanding;
  const record = understanding?.record ?? settings;
  const change = (changes: Changes) => propose({ changes });
  const form = new AgentForm(record.agent ?? DEFAULT_AGENT, understanding, propose);
  const offersGoals = keys.includes("goal");
  const freshSeed = () => sharedPool.call("freshSeed");
  return html`
    ${offersGoals ? goalPicker(understanding, propose) : nothing}${rulesetPicker}
    ${parts.includes("agent") ? form.picker(element.hosting?.players ?? [], offersGoals) : nothing}
    ${knobs[0] ? nothing : effectLine(element.hosting?.effect)}
    ${keys.filter((key) => key !== "goal").map((key) => form.control(key))}
    ${parts.includes("seed") ? seedField("game", record.seed ?? "1", (seed) => change({ seed }), freshSeed) : nothing}
    ${parts.includes("rules") ? startField(record, change) : nothing}
    <div>
      ${parts.includes("params") ? form.rest([...keys, ...knobs]) : nothing}
      ${parts.includes("rules") ? rulesFold("rule", understanding?.rules ?? rules, change, !rulesetPicker) : nothing}
    </div>`;
}
