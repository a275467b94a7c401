// What a comparison can be judged by, and the words for each.

import { html } from "lit";
import type { ComparisonPlan, Mode } from "../../engine/types";
import { figure, fixed, whole } from "../../ui/format";
import { choiceButton } from "../../ui/forms/buttons";

export type Goal = ComparisonPlan["goal"];
interface Wording {
  question: string;
  /** The name of its figure in a table, and in a CSV. */
  heading: string;
  column: string;
  format(value: number): string;
}

export const GOALS: Record<Goal, Wording> = {
  survive: {
    question: "Who lasts longest?",
    heading: "Lines a game",
    column: "mean_lines",
    format: figure,
  },
  score: {
    question: "Who scores most?",
    heading: "Points a game",
    column: "mean_score",
    format: whole,
  },
  attack: {
    question: "Who attacks hardest?",
    heading: "Attack a piece",
    column: "attack_per_piece",
    format: (value) => fixed(value, 3),
  },
  dig: {
    question: "Who digs in the fewest pieces?",
    heading: "Pieces to dig",
    column: "pieces_to_dig",
    format: (value) => fixed(value, 1),
  },
};

/** A goal with its game. With `versus`, the agents are judged by their matches against each other. */
export interface GoalChoice {
  label: string;
  goal: Goal | "versus";
  mode: Mode;
}

const CHOICES: GoalChoice[] = [
  { label: "Survive", goal: "survive", mode: "research" },
  { label: "Classic score", goal: "score", mode: "research" },
  { label: "Score", goal: "score", mode: "modern" },
  { label: "Attack", goal: "attack", mode: "modern" },
  { label: "Dig", goal: "dig", mode: "cheese" },
  // A match has no mode to choose.
  { label: "Versus", goal: "versus", mode: "research" },
];

/** There is no `plan` while the link is refused. */
export function goalButtons(plan: ComparisonPlan | undefined, choose: (choice: GoalChoice) => void): unknown {
  const isChosen = ({ goal, mode }: GoalChoice) =>
    plan?.matches ? goal === "versus" : goal === plan?.goal && mode === plan.rules.mode;
  const button = (choice: GoalChoice) => choiceButton(choice.label, isChosen(choice), () => choose(choice));
  return html`<div class="row goal-choice" role="group" aria-label="Goal"><span>Goal</span>${CHOICES.map(button)}</div>`;
}
