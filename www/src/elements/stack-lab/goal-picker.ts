// One control for what the agent plays for. Each goal brings the game that shows it best.

import catalog from "virtual:catalog";
import { html } from "lit";
import type { Settings, Understanding } from "../../engine/types";
import { choiceButton } from "../../ui/forms/buttons";
import { guarded } from "../../ui/forms/guarded";
import { removing, START_KEYS } from "../../ui/settings";
import { DEFAULT_AGENT } from "../common/attributes";
import type { Proposal } from "./settings-queue";

const GOALS: { goal: string; label: string; game: Settings; help: string }[] = [
  { goal: "survive", label: "Survive", game: {}, help: "Straight drops, and any piece may come: it plays to last." },
  {
    goal: "score",
    label: "Score",
    // Modern points reward the same spins as attack does, and would look alike.
    game: { scoring: "classic", hold: "on", preview: "3" },
    help: "Classic points, which come from tetrises.",
  },
  {
    goal: "attack",
    label: "Attack",
    game: { mode: "modern" },
    help: "The modern game, for the garbage that it sends.",
  },
  { goal: "dig", label: "Dig", game: { mode: "cheese" }, help: "A race through garbage, in as few pieces as it can." },
];

export function hasGoals(name: string | undefined): boolean {
  return catalog.agents.some((agent) => agent.name === name && agent.params.some(({ key }) => key === "goal"));
}

export function goalPicker(
  understanding: Understanding | undefined,
  propose: (proposal: Proposal) => unknown,
): unknown {
  const { name, values } = understanding?.agent ?? {};
  // Code plays for whatever its author wrote, so a goal only gives it that goal's game.
  const isCode = name === "code";
  const choose = ({ goal, game }: (typeof GOALS)[number]) => {
    const changes = { ...removing([...START_KEYS, "mode"]), ...game };
    if (isCode) return propose({ changes });
    // Only a network knows what a goal is worth.
    if (!hasGoals(name) || values?.evaluator === "linear") changes.agent = DEFAULT_AGENT;
    return propose({ changes, agentKeys: { goal: goal === "score" ? goal : "auto" } });
  };
  const inForce = isCode && understanding?.record.scoring === "classic" ? "score" : understanding?.goal;
  const chosen = GOALS.find(({ goal }) => goal === inForce);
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
