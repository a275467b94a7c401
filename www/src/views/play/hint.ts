// The hint: where it lies on the board, why, and the keys that get there.

import { html, nothing } from "lit";
import type { AgentDecision, Hint } from "../../engine/types";
import { t, words } from "../../engine/words";
import type { KeyPreferences } from "../../human-play/key-preferences";
import { keycaps } from "../../human-play/presses";
import { type Ghost, planGhosts } from "../../ui/board/scene";
import { moveLabel } from "../../ui/format";
import type { CoachedGame } from "./coached-game";

function agentsChoice({ explanation }: AgentDecision): Ghost | undefined {
  return explanation.candidates[explanation.choice ?? -1];
}

/** The move, and the pieces that would follow it. */
export function hintGhosts({ hint, answer }: CoachedGame): Ghost[] {
  const best = hint?.line[0] ?? (answer && agentsChoice(answer));

  return best ? [{ ...best, label: "★", emphasised: true }, ...planGhosts(hint?.plan ?? [])] : [];
}

function coachsHint({ line: [first], reason, presses }: Hint, hasHeld: boolean, preferences: KeyPreferences): unknown {
  if (!first) return nothing;
  const hold = first.hold && !hasHeld;
  const keys = presses && keycaps(presses, hold, preferences.keys);
  return html`<b>${t("hint::{move}.", { move: moveLabel({ ...first, hold }) })}</b> ${words(reason)} ${keys}`;
}

export function hintWords({ hint, answer, frame }: CoachedGame, preferences: KeyPreferences): unknown {
  if (hint) return coachsHint(hint, frame.person.hold_used, preferences);
  if (hint === null) return t("There is no room for this piece.");
  if (!answer) return nothing;
  const best = agentsChoice(answer);
  return best
    ? html`<b>${t("hint::{move}.", { move: moveLabel(best) })}</b> ${words(answer.advice?.reason)}`
    : t("There is no room to drop this piece straight down.");
}
