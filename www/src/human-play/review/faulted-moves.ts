// The moves of a game that the coach calls mistakes or blunders.

import { html } from "lit";
import type { CoachFeedback, Hint, MoveReview } from "../../engine/types";
import { t, words } from "../../engine/words";

const MOST_SHOWN = 5;
/** The same remark within this many moves counts as one mistake. */
const SAME_EPISODE = 4;

export interface FaultedMove {
  /** The move's index among the reviewed turns. */
  index: number;
  critique: MoveReview;
  better: Hint;
}

export function isFaulted({ grade }: MoveReview): boolean {
  return grade === "mistake" || grade === "blunder";
}

export function complaint({ grade, remark, price }: MoveReview): unknown {
  const verdict = grade === "blunder" ? t("A big mistake (blunder).") : t("A mistake.");
  return html`<b>${verdict}</b> ${words(remark)} ${words(price)}`;
}

/** The few that cost most, blunders first. */
export function costliest(appraisals: (CoachFeedback | undefined)[]): FaultedMove[] {
  const faulted = appraisals.flatMap((appraisal, index): FaultedMove[] => {
    const { critique, hint: better } = appraisal ?? {};
    return critique && better && isFaulted(critique) ? [{ index, critique, better }] : [];
  });
  const isBlunder = ({ critique }: FaultedMove) => Number(critique.grade === "blunder");
  faulted.sort((one, other) => isBlunder(other) - isBlunder(one) || other.critique.cost - one.critique.cost);
  const shown: FaultedMove[] = [];
  for (const finding of faulted) {
    const isRepeatOf = ({ index, critique }: FaultedMove) =>
      Math.abs(index - finding.index) <= SAME_EPISODE && words(critique.remark) === words(finding.critique.remark);
    if (shown.length < MOST_SHOWN && !shown.some(isRepeatOf)) shown.push(finding);
  }
  return shown;
}
