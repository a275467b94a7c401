// The hint, and the coach's feedback on the last move.

import { html, nothing } from "lit";
import type { CoachFeedback, Message, MoveRanking, Step } from "../../engine/types";
import { msg, type Sayable, t, words } from "../../engine/words";
import type { KeyPreferences } from "../../human-play/key-preferences";
import { complaint, isFaulted } from "../../human-play/review/faulted-moves";
import { rowsFor, thumbnail } from "../../ui/board/thumbnails";
import { errorNote } from "../../ui/forms/guarded";
import type { CoachedGame } from "./coached-game";
import { hintWords } from "./hint";
import { ranking } from "./ranking";

/** What a coach judges by, for each goal. */
const STANDARDS: Record<string, Message> = {
  score: msg("The coach judges by points scored."),
  attack: msg("The coach judges by attack: the garbage rows that you send."),
  dig: msg("The coach judges by digging: how soon you clear the garbage rows."),
  survive: msg("The coach judges by how low and clean your stack is."),
};

/** `whose` names the move that stands beside the person's. */
function pictures(played: Step | undefined, best: Step | null | undefined, whose: string): unknown {
  const steps = [played, best].flatMap((step) => step ?? []);
  const picture = (step: Step, index: number) => html`<figure>
    ${thumbnail(step, rowsFor(steps))}<figcaption class="hint">${index === 0 ? t("move::Yours") : whose}</figcaption>
  </figure>`;
  return html`<div class="row">${steps.map(picture)}</div>`;
}

function ranked(judgement: MoveRanking): unknown {
  const { played, best, rank } = judgement;
  return html`<p>${ranking(judgement)}</p>${pictures(played, rank === 1 ? null : best, t("move::The AI's"))}`;
}

/** The coach says nothing about a good but ordinary move. */
function appraised({ critique, hint }: CoachFeedback): unknown {
  if (!critique?.remark) return undefined;
  if (!isFaulted(critique)) return html`<p><b>${t("Well played.")}</b> ${words(critique.remark)}</p>`;
  return html`<p>${complaint(critique)}</p>${pictures(critique.line[0], hint?.line[0], t("move::Better"))}`;
}

function lastMove({ coach: { feedback }, settings }: CoachedGame): unknown {
  const silence = settings.is_agent_coach
    ? t("After each piece, the AI ranks your move among all possible moves.")
    : `${words(STANDARDS[settings.goal])} ${t("Comments on your mistakes appear here.")}`;
  const word = feedback && ("rank" in feedback ? ranked(feedback) : appraised(feedback));
  // The placeholder is outside the live region, so that a screen reader does not repeat it.
  return html`<div class="stack last-move" aria-live="polite">${word ?? nothing}</div>
    ${word ? nothing : html`<p class="hint silence">${silence}</p>`}`;
}

/** `failure` is why a search last gave no answer. */
export function coachPanel(game: CoachedGame, preferences: KeyPreferences, failure: Sayable | undefined): unknown {
  const hint = hintWords(game, preferences);
  return html`<section class="coach ${hint === nothing ? "" : "with-hint"}" aria-labelledby="coach-title" tabindex="0">
    <h2 id="coach-title">${t("Coach")}</h2>
    ${errorNote(failure)}
    <p class="hint-line" aria-live="polite">${hint}</p>
    <div class="word" aria-busy=${game.coach.isBusy && !failure}>${lastMove(game)}</div>
  </section>`;
}
