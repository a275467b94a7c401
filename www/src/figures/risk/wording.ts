// A risk in words.

import type { BestReply } from "../../engine/types";
import { t } from "../../engine/words";
import { figure, tick } from "../../ui/format";

/** From this risk up, a share is easier to read than odds. */
const LARGE_RISK = 0.1;

/** A risk as "1 in 2,300" or "35%". `isShort` is for a label with little room. */
export function riskInWords(risk: number, isShort = false): string {
  if (risk >= LARGE_RISK) return `${Math.round(100 * risk)}%`;
  const odds = Number((1 / risk).toPrecision(isShort ? 2 : 3));
  const short = odds < 1000 || odds >= 1e6 ? tick(odds) : `${odds / 1000}k`;
  return t("1 in {odds}", { odds: isShort ? short : figure(odds) });
}

export function replyInWords({ cells, risk }: BestReply, isShort = false): string {
  return cells ? riskInWords(risk, isShort) : t("no room");
}

/** The piece whose best reply leaves the most risk. */
export function worstReply(replies: BestReply[]): BestReply {
  return replies.reduce((worst, reply) => (reply.risk > worst.risk ? reply : worst));
}
