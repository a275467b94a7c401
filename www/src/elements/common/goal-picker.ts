// One control for the goal and the mode. Each goal brings the game that shows it best, and keeps the agent.

import { html } from "lit";
import { isCode } from "../../engine/code";
import type { Changes, GameSettings, Settings } from "../../engine/types";
import { choiceButton } from "../../ui/forms/buttons";
import { guarded } from "../../ui/forms/guarded";
import { RULE_KEYS, removing, START_KEYS } from "../../ui/settings";

/** What the reader asks for with a control. */
export interface Proposal {
  changes?: Changes;
  /** Keys of the agent's spec. */
  agentKeys?: Settings;
}

const GOALS: { goal: string; label: string; game: Settings; help: string }[] = [
  { goal: "survive", label: "Survive", game: {}, help: "Plays to survive. Pieces drop straight down." },
  {
    goal: "score",
    label: "Score",
    // Modern points reward the same spins as attack does, and would look alike.
    game: { scoring: "classic", hold: "on", preview: "3" },
    help: "Plays for points. Tetrises score the most.",
  },
  {
    goal: "attack",
    label: "Attack",
    game: { mode: "modern" },
    help: "Plays to attack. Spins and perfect clears send garbage.",
  },
  { goal: "dig", label: "Dig", game: { mode: "cheese" }, help: "Digs through garbage, in as few pieces as it can." },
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
      choiceButton(entry.label, entry === chosen, () => attempt(() => choose(entry)));
    return html`<div class="field" role="group" aria-label="Goal">
      <span>Goal</span>
      <div class="goals whole">${GOALS.map(button)}</div>
      ${note}<p class="hint">${chosen?.game.mode === understanding?.record.mode ? chosen?.help : ""}&nbsp;</p>
    </div>`;
  });
}
