// One control for the goal and the mode. Each goal brings the game that shows it best, and keeps the agent.

import { html } from "lit";
import { isCode } from "../../engine/code";
import type { Changes, GameSettings, Message, Settings } from "../../engine/types";
import { msg, t, words } from "../../engine/words";
import { choiceButton } from "../../ui/forms/buttons";
import { guarded } from "../../ui/forms/guarded";
import { RULE_KEYS, removing, START_KEYS } from "../../ui/settings";

/** What the reader asks for with a control. */
export interface Proposal {
  changes?: Changes;
  /** Keys of the agent's spec. */
  agentKeys?: Settings;
}

const GOALS: { goal: string; label: Message; game: Settings; help: Message }[] = [
  {
    goal: "survive",
    label: msg("goal::Survive"),
    game: {},
    help: msg("Plays to survive. Pieces drop straight down, with no spins."),
  },
  {
    goal: "score",
    label: msg("goal::Score"),
    // Modern points reward the same spins as attack does, and would look alike.
    game: { scoring: "classic", hold: "on", preview: "3" },
    help: msg("Plays for points. A tetris (four lines at once) gives the most points."),
  },
  {
    goal: "attack",
    label: msg("goal::Attack"),
    game: { mode: "modern" },
    help: msg("Plays to attack. T-spins and tetrises would send garbage rows to an opponent."),
  },
  {
    goal: "dig",
    label: msg("goal::Dig"),
    game: { mode: "cheese" },
    help: msg("Plays to dig: it clears the grey garbage rows with as few pieces as possible."),
  },
];

/** The spec of code names no goal, so the rules tell whether code plays for points. */
export function goalOf({ agent, goal, record }: GameSettings): string {
  return agent.name === "code" && record.scoring === "classic" ? "score" : goal;
}

/** The keys that give an agent a goal. Every goal but `score` is its mode's own. */
export function goalKeys(goal: string, spec: string | undefined): Settings {
  return isCode(spec) ? {} : { goal: goal === "score" ? goal : "auto" };
}

export function goalPicker(understanding: GameSettings | undefined, propose: (proposal: Proposal) => unknown): unknown {
  const choose = ({ goal, game }: (typeof GOALS)[number]) => {
    const changes = { ...removing([...START_KEYS, ...RULE_KEYS, "no-clear"]), ...game };
    return propose({ changes, agentKeys: goalKeys(goal, understanding?.record.agent) });
  };
  const chosen = GOALS.find(({ goal }) => understanding && goal === goalOf(understanding));
  return guarded(chosen?.goal ?? "", (attempt, note) => {
    const button = (entry: (typeof GOALS)[number]) =>
      choiceButton(words(entry.label), entry === chosen, () => attempt(() => choose(entry)));
    return html`<div class="field" role="group" aria-label=${t("Goal")}>
      <span>${t("Goal")}</span>
      <div class="goals whole">${GOALS.map(button)}</div>
      ${note}<p class="hint two-lines">${chosen?.game.mode === understanding?.record.mode ? words(chosen?.help) : ""}</p>
    </div>`;
  });
}
