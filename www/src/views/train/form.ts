// The settings of a new run. The engine makes every change to them, or refuses it.

import trainers from "virtual:trainers";
import { html, nothing } from "lit";
import { engine } from "../../engine/local";
import { cores } from "../../engine/pool";
import type { Changes, Param, RunPlan, Schema, Settings } from "../../engine/types";
import { declared, msg, t, words } from "../../engine/words";
import { featureLabel, figure } from "../../ui/format";
import { checkbox, choiceField, field, fold, type Option } from "../../ui/forms/fields";
import { rulesFold, seedField } from "../../ui/forms/game-form";
import { weightFields } from "../../ui/forms/weight-fields";
import { BOARDS, heightField } from "../common/network-plan";

const PREFIX = "train";
const JUDGING_KEYS = ["cap", "test_rows", "test_games", "test_cap"];
const GOAL_HELP = {
  research: msg("Pieces drop straight down. The board is short, so that games end quickly."),
  modern: msg("The AI plays the modern game, and learns to send garbage rows to an opponent."),
  cheese: msg("The AI learns to clear garbage rows with as few pieces as possible."),
};
const WEIGHT_KEYS = ["start", "features"];
/** The slider reaches this far even on a machine with fewer cores. */
const MIN_WORKERS_OFFERED = 4;

function optionsOf(param: Param | undefined): string[] {
  return param && "options" in param.kind ? param.kind.options : [];
}

export class PlanForm {
  #params = engine.planParams();
  #schema: Schema | undefined;

  /** `adopt` gets all the settings, after a change that the engine has accepted. */
  constructor(
    private plan: RunPlan,
    private adopt: (settings: Settings) => void,
  ) {
    this.#schema = trainers.find(({ name }) => name === plan.trainer.name);
  }

  method(): unknown {
    const options = trainers.map(({ name, title }): Option => [name, declared(title)]);
    const choose = (name: string) => this.#set("spec", name);
    return choiceField(
      "trainer",
      t("Method"),
      options,
      this.plan.trainer.name,
      choose,
      declared(this.#schema?.summary ?? ""),
    );
  }

  get #isNetwork(): boolean {
    return this.plan.trainer.name === "network";
  }

  get isOnAllHeights(): boolean {
    return this.#isNetwork && this.plan.settings.rows === undefined;
  }

  /** The controls that stand beside the method: its goal, or a network's learning rate. */
  mainChoices(): unknown {
    return this.#isNetwork ? this.#controls((key) => key === "rate") : this.#goal();
  }

  #goal(): unknown {
    const { trainer, training_rules: rules } = this.plan;
    const options = optionsOf(this.#param("goal")).map((goal): Option => [goal, featureLabel(goal)]);
    const choose = (goal: string) => this.#setTrainerKey("goal", goal);
    return choiceField(
      `${PREFIX}-goal`,
      t("Goal"),
      options,
      String(trainer.values.goal),
      choose,
      words(GOAL_HELP[rules.mode]),
    );
  }

  /** Everything else, folded away. */
  folds(): unknown {
    return this.#isNetwork ? this.#networkFolds() : this.#weightsFolds();
  }

  #networkFolds(): unknown {
    const { millions, seed } = this.plan;
    const height = heightField(PREFIX, this.plan, (rows) => this.#set("rows", rows));
    const length = [field(PREFIX, BOARDS, millions, (text) => this.#set(BOARDS.key, text)), this.#seed(), height];
    return html`<div class="stack">${this.#controls((key) => key === "discount")}</div>
      <div>
        ${this.#controls((key) => key === "inputs")}
        ${fold(t("Boards and seed"), length, t("{boards} boards, seed {seed}", { boards: figure(millions * 1e6), seed: `${seed}` }))} ${this.#workers()}
      </div>`;
  }

  #weightsFolds(): unknown {
    const { trainer, training_rules: rules, held_out_rules, millions, seed } = this.plan;
    const isOwnKey = (key: string) => !["goal", ...JUDGING_KEYS, ...WEIGHT_KEYS].includes(key);
    const isResearch = rules.mode === "research";
    const method = [this.#textbook(), this.#controls(isOwnKey)];
    const judging = this.#controls((key) => JUDGING_KEYS.includes(key) && (isResearch || key !== "test_rows"));
    const tests = isResearch
      ? t("{rows} rows", { rows: held_out_rules.rows })
      : t("{count|# game|# games}", { count: Number(trainer.values.test_games) });
    return html`<div>
      ${fold(t("Budget and seed"), this.#budgetAndSeed(), t("{pieces} pieces, seed {seed}", { pieces: figure(millions * 1e6), seed: `${seed}` }))}
      ${fold(t("The method's settings"), method, trainer.is_textbook ? t("textbook") : "")}
      ${this.#features()} ${fold(t("Starting weights"), this.#startingWeights())}
      ${fold(t("Caps and tests"), judging, tests)}
      ${rulesFold(`${PREFIX}-rule`, rules, (changes) => this.#setRule(changes))} ${this.#workers()}
    </div>`;
  }

  #setRule(change: Changes): void {
    for (const [key, text = ""] of Object.entries(change)) this.#set(key, text);
  }

  #set(key: string, text: string): void {
    this.adopt(engine.setInPlan(this.plan.settings, key, text));
  }

  #setTrainerKey(key: string, text: string): void {
    this.adopt(engine.setTrainerKey(this.plan.settings, key, text));
  }

  #control(param: Param, value: unknown = this.plan.trainer.values[param.key]): unknown {
    return field(PREFIX, param, value, (text) => this.#setTrainerKey(param.key, text));
  }

  #controls(isShown: (key: string) => boolean): unknown {
    return this.#schema?.params.filter(({ key }) => isShown(key)).map((param) => this.#control(param));
  }

  #param(key: string): Param | undefined {
    return this.#schema?.params.find((param) => param.key === key);
  }

  /** Offers only the features of the goal's mode. They are first in the list, so their bits do not change. */
  #features(): unknown {
    const param = this.#param("features");
    const { weights, modern_weights } = this.plan.trainer;
    const options = optionsOf(param).filter((name) => name in { ...weights, ...modern_weights });
    return param && this.#control({ ...param, kind: { type: "set", options } });
  }

  #budgetAndSeed(): unknown[] {
    const { millions } = this.#params;
    return [field(PREFIX, millions, this.plan.millions, (text) => this.#set(millions.key, text)), this.#seed()];
  }

  #seed(): unknown {
    return seedField(PREFIX, this.plan.seed, (seed) => this.#set("seed", seed), engine.freshSeed);
  }

  #textbook(): unknown {
    if (!this.#schema?.textbook) return nothing;
    const { name, is_textbook } = this.plan.trainer;
    const choose = (on: boolean) => this.#set("spec", on ? `${name}:preset=textbook` : name);
    const help = t("Use the settings of the published article. The AI learns much less with them.");
    return checkbox(`${PREFIX}-textbook`, t("Textbook settings"), is_textbook, choose, help);
  }

  #startingWeights(): unknown[] {
    const { trainer } = this.plan;
    return [
      this.#controls((key) => key === "start"),
      this.#control(this.#params.second_set, trainer.high !== null),
      trainer.high && this.#control(this.#params.high_above, trainer.high[0]),
      weightFields("start", trainer, (key, text) => this.#setTrainerKey(key, text)),
    ];
  }

  #workers(): unknown {
    const workers = this.plan.workers ?? cores;
    const kind = { type: "integer", min: 1, max: Math.max(cores, MIN_WORKERS_OFFERED) } as const;
    const control = field(PREFIX, { ...this.#params.workers, kind }, workers, (text) => this.#set("workers", text));
    return fold(t("Workers"), control, String(workers));
  }
}
