// An agent's ranking of a person's move in the research game, in words.

import { html } from "lit";
import type { MoveRanking } from "../../engine/types";
import { words } from "../../engine/words";
import { counted, figure } from "../../ui/format";

/** A move that raises the risk by less than this is no mistake. */
const TOLERANCE = 1.2;

function price({ rank, cost, reason }: MoveRanking): string {
  if (rank === 1) return "";
  if (cost < TOLERANCE) return "It cost next to nothing.";
  const harm = cost === Infinity ? "It lost the game." : `It made a loss ${figure(cost)} times as likely.`;
  return reason ? `${harm} ${words(reason)}` : harm;
}

function place({ rank, moves, best, tuck }: MoveRanking): string {
  if (!best && !tuck) return "No straight drop fitted, so the game was lost before this move.";
  if (moves === 1) return "The only move.";
  return rank === 1 ? `The best of ${counted(moves, "move")}.` : `Ranked ${rank} of ${moves}.`;
}

export function ranking(judgement: MoveRanking): unknown {
  const tuck = judgement.tuck ? "A tuck or spin, judged by the board it leaves." : "";
  return html`<b>${place(judgement)}</b> ${tuck} ${price(judgement)}`;
}
