// The controls for the kind of game and its rule set, with what the game is about and the player's best at it.

import { html, nothing } from "lit";
import { DEFAULT_AGENT } from "../../elements/common/attributes";
import { checked } from "../../engine/checked";
import { engine } from "../../engine/local";
import type { Attempt, Changes, GameKind, Message, PlaySettings, Ruleset, Settings } from "../../engine/types";
import { msg, t, words } from "../../engine/words";
import type { Bests } from "../../human-play/bests";
import { choiceButton } from "../../ui/forms/buttons";
import { rulesetHint } from "../../ui/forms/game-form";
import { guarded, warningNotes } from "../../ui/forms/guarded";
import { RULE_KEYS, removing, START_KEYS } from "../../ui/settings";

const KINDS: Record<GameKind, { label: Message; settings: Settings; help: Message }> = {
  free: {
    label: msg("Free play"),
    settings: { mode: "modern" },
    help: msg("Play for points. T-spins, combos and perfect clears score extra."),
  },
  pressure: {
    label: msg("Under pressure"),
    settings: { mode: "modern", pressure: "0.3" },
    help: msg("Garbage rows keep rising from below. Your attacks cancel them."),
  },
  sprint: {
    label: msg("40-line sprint"),
    settings: { mode: "modern", sprint: "on" },
    help: msg("Clear 40 lines as fast as you can."),
  },
  cheese: {
    label: msg("Cheese race"),
    settings: { mode: "cheese", garbage: "18", race: "on" },
    help: msg("Clear all the garbage rows with as few pieces as you can."),
  },
  research: {
    label: msg("Research game"),
    settings: {},
    help: msg("The simple rules that AI research uses. Only cleared lines count."),
  },
};
const RULESETS: [Ruleset, Message][] = [
  ["guideline", msg("Guideline rules")],
  ["tetrio", msg("TETR.IO rules")],
];
const OF_A_KIND = [...RULE_KEYS, ...START_KEYS, "sprint", "race", "coach"];

function changesFor(kind: GameKind, agent: string, ruleset: Ruleset): Changes {
  const settings = { ...KINDS[kind].settings, ...(kind !== "research" && { ruleset }) };
  const rival = checked(() => engine.understandPlay({ ...settings, agent })).value ? agent : DEFAULT_AGENT;
  return { ...removing(OF_A_KIND), ...settings, agent: rival, seed: engine.freshSeed() };
}

function bestLine(attempt: Attempt | null, bests: Bests): string {
  if (!attempt) return "";
  const best = bests.inWords(attempt);
  const line = best ? t("Your best: {best}.", { best }) : t("No personal best yet.");
  return attempt.is_unaided ? line : `${line} ${t("This game cannot set a personal best.")}`;
}

function rulesetPicker(chosen: Ruleset, choose: (ruleset: Ruleset) => unknown): unknown {
  const button = ([ruleset, name]: [Ruleset, Message]) =>
    choiceButton(words(name), ruleset === chosen, () => choose(ruleset));
  return html`<div class="choices" role="group" aria-label=${t("Rule set")}>${RULESETS.map(button)}</div>
    <p class="hint">${rulesetHint(chosen)}</p>`;
}

/** `ruleset` is that of the last game that had one. `change` starts the game that was chosen, or rejects. */
export function kindPicker(
  { kind: chosen, agent }: PlaySettings,
  ruleset: Ruleset,
  attempt: Attempt | null,
  bests: Bests,
  change: (changes: Changes) => unknown,
): unknown {
  return guarded(`${chosen} ${ruleset}`, (tryTo, note) => {
    const button = (kind: GameKind) =>
      choiceButton(words(KINDS[kind].label), kind === chosen, () =>
        tryTo(() => change(changesFor(kind, agent, ruleset))),
      );
    return html`<div class="stack kinds" role="group" aria-label=${t("Kind of game")}>
      <div class="choices">${(Object.keys(KINDS) as GameKind[]).map(button)}</div>
      <p class="hint"><span>${words(KINDS[chosen].help)}</span> <span>${bestLine(attempt, bests)}</span></p>
      ${chosen === "research" ? nothing : rulesetPicker(ruleset, (ruleset) => tryTo(() => change({ ruleset })))}
      ${note} ${warningNotes(bests.warnings)}
    </div>`;
  });
}
