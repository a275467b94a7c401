// What a comparison can be judged by, and the words for each.

import { html } from "lit";
import type { ComparisonPlan, Message, Mode } from "../../engine/types";
import { msg, t, words } from "../../engine/words";
import { figure, fixed, whole } from "../../ui/format";
import { choiceButton } from "../../ui/forms/buttons";

export type Goal = ComparisonPlan["goal"];
interface Wording {
  question: Message;
  /** The name of its figure in a table, and in a CSV. */
  heading: Message;
  column: string;
  format(value: number): string;
}

export const GOALS: Record<Goal, Wording> = {
  survive: {
    question: msg("Who lasts longest?"),
    heading: msg("Lines a game"),
    column: "mean_lines",
    format: figure,
  },
  score: {
    question: msg("Who scores most?"),
    heading: msg("Points a game"),
    column: "mean_score",
    format: whole,
  },
  attack: {
    question: msg("Who attacks hardest?"),
    heading: msg("Attack a piece"),
    column: "attack_per_piece",
    format: (value) => fixed(value, 3),
  },
  dig: {
    question: msg("Who clears the garbage with the fewest pieces?"),
    heading: msg("Pieces to dig"),
    column: "pieces_to_dig",
    format: (value) => fixed(value, 1),
  },
};

/** A goal with its game. With `versus`, the agents are judged by their matches against each other. */
export interface GoalChoice {
  label: Message;
  goal: Goal | "versus";
  mode: Mode;
}

const CHOICES: GoalChoice[] = [
  { label: msg("goal::Survive"), goal: "survive", mode: "research" },
  { label: msg("goal::Classic score"), goal: "score", mode: "research" },
  { label: msg("goal::Score"), goal: "score", mode: "modern" },
  { label: msg("goal::Attack"), goal: "attack", mode: "modern" },
  { label: msg("goal::Dig"), goal: "dig", mode: "cheese" },
  // A match has no mode to choose.
  { label: msg("goal::Versus"), goal: "versus", mode: "research" },
];

/** There is no `plan` while the link is refused. */
export function goalButtons(plan: ComparisonPlan | undefined, choose: (choice: GoalChoice) => void): unknown {
  const isChosen = ({ goal, mode }: GoalChoice) =>
    plan?.matches ? goal === "versus" : goal === plan?.goal && mode === plan.rules.mode;
  const button = (choice: GoalChoice) => choiceButton(words(choice.label), isChosen(choice), () => choose(choice));
  return html`<div class="row goal-choice" role="group" aria-label=${t("Goal")}><span>${t("Goal")}</span>${CHOICES.map(button)}</div>`;
}
