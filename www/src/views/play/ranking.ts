// An agent's ranking of a person's move in the research game, in words.

import { html } from "lit";
import type { MoveRanking } from "../../engine/types";
import { t, words } from "../../engine/words";
import { figure } from "../../ui/format";

/** A move that raises the risk by less than this is no mistake. */
const TOLERANCE = 1.2;

function price({ rank, cost, reason }: MoveRanking): string {
  if (rank === 1) return "";
  if (cost < TOLERANCE) return t("This move is almost as good as the best one.");
  const harm =
    cost === Infinity
      ? t("This move lost the game.")
      : t("This move made losing {times} times as likely.", { times: figure(cost) });
  return reason ? `${harm} ${words(reason)}` : harm;
}

function place({ rank, moves, best, tuck }: MoveRanking): string {
  if (!best && !tuck)
    return t("There was no room to drop the piece straight down, so the game was lost before this move.");
  if (moves === 1) return t("This was the only possible move.");
  return rank === 1
    ? t("The best of {count|# move|# moves}.", { count: moves })
    : t("Ranked {rank} of {count} moves.", { rank, count: moves });
}

export function ranking(judgement: MoveRanking): unknown {
  const tuck = judgement.tuck
    ? t("You slid or spun the piece under other blocks, so the AI judged the resulting board.")
    : "";
  return html`<b>${place(judgement)}</b> ${tuck} ${price(judgement)}`;
}
