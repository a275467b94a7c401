// The controls for the kind of game and its rule set, with what the game is about and the player's best at it.

import { html, nothing } from "lit";
import { DEFAULT_AGENT } from "../../elements/common/attributes";
import { checked } from "../../engine/checked";
import { engine } from "../../engine/local";
import type { Attempt, Changes, GameKind, PlaySettings, Ruleset, Settings } from "../../engine/types";
import type { Bests } from "../../human-play/bests";
import { choiceButton } from "../../ui/forms/buttons";
import { RULESETS, rulesetHint } from "../../ui/forms/game-form";
import { guarded, warningNotes } from "../../ui/forms/guarded";
import { RULE_KEYS, removing, START_KEYS } from "../../ui/settings";

const KINDS: Record<GameKind, { label: string; settings: Settings; help: string }> = {
  free: { label: "Free play", settings: { mode: "modern" }, help: "T-spins, combos and perfect clears, for points." },
  pressure: {
    label: "Under pressure",
    settings: { mode: "modern", pressure: "0.3" },
    help: "Garbage keeps coming. Attack to cancel it.",
  },
  sprint: {
    label: "40-line sprint",
    settings: { mode: "modern", sprint: "on" },
    help: "Clear 40 lines as fast as you can.",
  },
  cheese: {
    label: "Cheese race",
    settings: { mode: "cheese", garbage: "18", race: "on" },
    help: "Dig through the garbage in few pieces.",
  },
  research: { label: "Research game", settings: {}, help: "The agents' plain game: lines count, and spins do not." },
};
const OF_A_KIND = [...RULE_KEYS, ...START_KEYS, "sprint", "race", "coach"];

function changesFor(kind: GameKind, agent: string, ruleset: Ruleset): Changes {
  const settings = { ...KINDS[kind].settings, ...(kind !== "research" && { ruleset }) };
  const rival = checked(() => engine.understandPlay({ ...settings, agent })).value ? agent : DEFAULT_AGENT;
  return { ...removing(OF_A_KIND), ...settings, agent: rival, seed: engine.freshSeed() };
}

function bestLine(attempt: Attempt | null, bests: Bests): string {
  if (!attempt) return "";
  const best = bests.inWords(attempt);
  const caveat = attempt.is_unaided ? "" : " This game cannot set one.";
  return `${best ? `Your best: ${best}.` : "No personal best yet."}${caveat}`;
}

function rulesetPicker(chosen: Ruleset, choose: (ruleset: Ruleset) => unknown): unknown {
  const button = ([ruleset, name]: [Ruleset, string]) =>
    choiceButton(`${name} rules`, ruleset === chosen, () => choose(ruleset));
  return html`<div class="choices" role="group" aria-label="Rule set">${RULESETS.map(button)}</div>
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
      choiceButton(KINDS[kind].label, kind === chosen, () => tryTo(() => change(changesFor(kind, agent, ruleset))));
    return html`<div class="stack kinds" role="group" aria-label="Kind of game">
      <div class="choices">${(Object.keys(KINDS) as GameKind[]).map(button)}</div>
      <p class="hint"><span>${KINDS[chosen].help}</span> <span>${bestLine(attempt, bests)}</span></p>
      ${chosen === "research" ? nothing : rulesetPicker(ruleset, (ruleset) => tryTo(() => change({ ruleset })))}
      ${note} ${warningNotes(bests.warnings)}
    </div>`;
  });
}
