// One control for the kind of game, with what it is about and the player's best at it.

import { html } from "lit";
import { DEFAULT_AGENT } from "../../elements/common/attributes";
import { checked } from "../../engine/checked";
import { engine } from "../../engine/local";
import type { Attempt, Changes, GameKind, PlaySettings, Settings } from "../../engine/types";
import type { Bests } from "../../human-play/bests";
import { choiceButton } from "../../ui/forms/buttons";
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

function changesFor(kind: GameKind, agent: string): Changes {
  const { settings } = KINDS[kind];
  const rival = checked(() => engine.understandPlay({ ...settings, agent })).value ? agent : DEFAULT_AGENT;
  return { ...removing(OF_A_KIND), ...settings, agent: rival, seed: engine.freshSeed() };
}

function bestLine(attempt: Attempt | null, bests: Bests): string {
  if (!attempt) return "";
  const best = bests.inWords(attempt);
  const caveat = attempt.is_unaided ? "" : " This game cannot set one.";
  return `${best ? `Your best: ${best}.` : "No personal best yet."}${caveat}`;
}

/** `change` starts the game that was chosen, or rejects. */
export function kindPicker(
  { kind: chosen, agent }: PlaySettings,
  attempt: Attempt | null,
  bests: Bests,
  change: (changes: Changes) => unknown,
): unknown {
  return guarded(chosen, (tryTo, note) => {
    const button = (kind: GameKind) =>
      choiceButton(KINDS[kind].label, kind === chosen, () => tryTo(() => change(changesFor(kind, agent))));
    return html`<div class="stack kinds" role="group" aria-label="Kind of game">
      <div class="choices">${(Object.keys(KINDS) as GameKind[]).map(button)}</div>
      ${note}
      <p class="hint"><span>${KINDS[chosen].help}</span> <span>${bestLine(attempt, bests)}</span></p>
      ${warningNotes(bests.warnings)}
    </div>`;
  });
}
