// What a comparison can be judged by, and the words for each.

import { html } from "lit";
import type { ComparisonPlan, Mode } from "../../engine/types";
import { figure, fixed, whole } from "../../ui/format";
import { choiceButton } from "../../ui/forms/buttons";

export type Goal = ComparisonPlan["goal"];
/** Agents are judged by a goal, each alone, or by their matches against each other. */
export type GoalChoice = Goal | "versus";

interface Wording {
  label: string;
  /** The game that shows it best. */
  mode: Mode;
  question: string;
  /** The name of its figure in a table, and in a CSV. */
  heading: string;
  column: string;
  format(value: number): string;
}

export const GOALS: Record<Goal, Wording> = {
  survive: {
    label: "Survive",
    mode: "research",
    question: "Who lasts longest?",
    heading: "Lines a game",
    column: "mean_lines",
    format: figure,
  },
  score: {
    label: "Score",
    mode: "modern",
    question: "Who scores most?",
    heading: "Points a game",
    column: "mean_score",
    format: whole,
  },
  attack: {
    label: "Attack",
    mode: "modern",
    question: "Who attacks hardest?",
    heading: "Attack a piece",
    column: "attack_per_piece",
    format: (value) => fixed(value, 3),
  },
  dig: {
    label: "Dig",
    mode: "cheese",
    question: "Who digs in the fewest pieces?",
    heading: "Pieces to dig",
    column: "pieces_to_dig",
    format: (value) => fixed(value, 1),
  },
};

/** None is `chosen` while the link is refused. */
export function goalButtons(chosen: GoalChoice | undefined, choose: (goal: GoalChoice) => void): unknown {
  const button = (goal: GoalChoice) =>
    choiceButton(goal === "versus" ? "Versus" : GOALS[goal].label, goal === chosen, () => choose(goal));
  return html`<div class="row goal-choice" role="group" aria-label="Goal">
    <span>Goal</span>${(Object.keys(GOALS) as Goal[]).map(button)}${button("versus")}
  </div>`;
}
