// The settings of a run that a reader's browser trains: how the address and a tag spell them, and their controls.

import trainers from "virtual:trainers";
import { html } from "lit";
import { engine } from "../../../engine/local";
import { withDetail } from "../../../engine/protocol";
import type { Changes, RunPlan, RunView, Settings } from "../../../engine/types";
import { declared, msg, t, words } from "../../../engine/words";
import { PLAN_KEYS, TRAINER_RULES } from "../../../store/embed-keys";
import { featureLabel, figure } from "../../../ui/format";
import { choiceField, fold, labelled, type Option, textBox, textField } from "../../../ui/forms/fields";
import { rulesFold, seedField } from "../../../ui/forms/game-form";
import type { Attempt } from "../../../ui/forms/guarded";
import { changed, pick, removing } from "../../../ui/settings";
import { BOARDS, heightField } from "../../common/network-plan";
import type { EmbedChoices } from "../embedding";

/** Every reader's device does the work, so a run gets this share of the usual budget unless its author says more. */
const READERS_SHARE = 1 / 20;

const budgetOf = (millions: number) => String(Math.round(millions * 1e6));

/** Its spec holds its budget, as `boards`. */
export const isNetwork = ({ trainer }: RunPlan) => trainer.name === "network";

/** It throws if any setting is refused. */
function understood(settings: Settings): RunPlan {
  const plan = engine.understandPlan(settings);
  if (plan.refusals.length === 0) return plan;
  const cause = plan.refusals.reduce((first, second) => msg("sentences::{first} {second}", { first, second }));
  throw withDetail(words(cause), cause);
}

export function readPlan(own: Settings): RunPlan {
  const given = pick(own, PLAN_KEYS);
  const plan = understood(given);
  return isNetwork(plan) ? plan : understood({ budget: budgetOf(plan.millions * READERS_SHARE), ...given });
}

/** The plan with which a saved run began. */
export function planOf({ spec, budget, seed, training_settings, held_out_rules, network }: RunView): RunPlan {
  if (network) return understood({ spec, seed, ...training_settings });
  const plan = understood({ spec, budget: String(budget), seed, ...training_settings });
  if (plan.held_out_rules.rows === held_out_rules.rows) return plan;
  return understood(engine.setTrainerKey(plan.settings, "test_rows", String(held_out_rules.rows)));
}

/** The tag always names the method, budget and seed, so that it gives the same run if the defaults change. */
export function planAttributes(plan: RunPlan): Settings {
  const { settings, trainer, millions, seed } = plan;
  if (isNetwork(plan)) {
    const { spec = trainer.name } = engine.setInPlan(settings, "millions", `${millions}`);
    return { trainer: spec, seed, ...pick(settings, TRAINER_RULES) };
  }
  return { trainer: settings.spec ?? trainer.name, budget: budgetOf(millions), seed, ...pick(settings, TRAINER_RULES) };
}

/** The method, budget and seed, and then what is folded away. */
export function planFields({ own, change }: EmbedChoices, plan: RunPlan): { open: unknown; folded: unknown } {
  const { trainer, training_rules: rules, millions, seed } = plan;
  // This leaves out the default budget, so that it can change with the goal.
  const given = pick(own, PLAN_KEYS);
  const adopt = (settings: Settings) => change({ ...removing(PLAN_KEYS), ...settings });
  const set = (key: string) => (text: string) => adopt(engine.setInPlan(given, key, text));
  const setRules = (changes: Changes) => {
    for (const [key, text = ""] of Object.entries(changes)) set(key)(text);
  };
  const schema = trainers.find(({ name }) => name === trainer.name);
  const methods = trainers.map(({ name, title }): Option => [name, declared(title)]);
  const spec = given.spec ?? trainer.name;
  const setSpec = (spec: string) => adopt(changed(given, { spec: spec.trim() }));
  const goal = schema?.params.find(({ key }) => key === "goal")?.kind;
  const goals = goal && "options" in goal ? goal.options.map((name): Option => [name, featureLabel(name)]) : [];
  const setGoal = (goal: string) => adopt(engine.setTrainerKey(given, "goal", goal));
  const budgetBox = (attempt: Attempt) => textBox("embed-budget", "number", `${millions}`, set("millions"), attempt);
  const cost = t("Each reader's device plays up to {count} pieces.", { count: figure(millions * 1e6) });
  const method = choiceField(
    "embed-method",
    t("Method"),
    methods,
    trainer.name,
    set("spec"),
    schema && declared(schema.summary),
  );
  const seedControl = seedField("embed", seed, set("seed"), engine.freshSeed);
  const specField = textField(
    "embed-spec",
    t("Method, as text"),
    spec,
    setSpec,
    t("The method and its settings in one line. Example: {example}", { example: "genetic:population=40" }),
  );
  if (isNetwork(plan)) {
    return {
      open: html`${method} ${labelled("embed-budget", declared(BOARDS.label), `${millions}`, budgetBox, declared(BOARDS.help))} ${seedControl}`,
      folded: fold(t("Settings"), [heightField("embed", plan, set("rows")), specField]),
    };
  }
  const settings = [choiceField("embed-goal", t("Goal"), goals, String(trainer.values.goal), setGoal), specField];
  return {
    open: html`${method} ${labelled("embed-budget", t("Budget (million pieces)"), `${millions}`, budgetBox, cost)} ${seedControl}`,
    folded: html`${fold(t("Goal and settings"), settings)} ${rulesFold("embed", rules, setRules)}`,
  };
}
