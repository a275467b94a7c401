// The front door's switch between the rule sets.

import { html } from "lit";
import { goalKeys } from "../../elements/common/goal-picker";
import type { Context } from "../../elements/stack-lab/context";
import type { Ruleset } from "../../engine/types";
import { t, words } from "../../engine/words";
import { choiceButton } from "../../ui/forms/buttons";
import { RULESETS, rulesetHint } from "../../ui/forms/game-form";
import { guarded } from "../../ui/forms/guarded";
import { RULE_KEYS, removing, START_KEYS } from "../../ui/settings";

/** The research game has no rule set, so there a choice starts the modern game. */
export function rulesetPicker({ game, propose }: Context): unknown {
  const { rules, record } = game.state?.understanding ?? {};
  const isResearch = rules?.mode === "research";
  const chosen = isResearch ? undefined : rules?.ruleset;
  const choose = (ruleset: Ruleset) => {
    if (!isResearch) return ruleset === chosen || propose({ changes: { ruleset } });
    const changes = { ...removing([...START_KEYS, ...RULE_KEYS, "no-clear"]), mode: "modern", ruleset };
    return propose({ changes, agentKeys: goalKeys("attack", record?.agent) });
  };
  return guarded(chosen ?? "", (attempt, note) => {
    const button = ([ruleset, name]: (typeof RULESETS)[number]) =>
      choiceButton(words(name), ruleset === chosen, () => attempt(() => choose(ruleset)));
    return html`<div class="field" role="group" aria-label=${t("Rule set")}>
      <span>${t("Rule set")}</span>
      <div class="goals rulesets">${RULESETS.map(button)}</div>
      ${note}<p class="hint">${isResearch ? t("Choosing a rule set starts the modern game.") : rulesetHint(chosen)}</p>
    </div>`;
  });
}
