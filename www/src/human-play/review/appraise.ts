// Has the coach judge turns in a worker, and caches the answers.

import { think } from "../../engine/ask";
import { partPool } from "../../engine/parts";
import type { CoachFeedback, TurnRecord } from "../../engine/types";

/** Enough for two games of the greatest length that is reviewed. */
const REMEMBERED = 2000;

/** A turn always gets the same answer, so a review need not ask again about the moves that were judged in play. */
const answers = new Map<string, CoachFeedback>();

/** Returns undefined if it is aborted. */
export async function appraise(turn: TurnRecord, signal: AbortSignal): Promise<CoachFeedback | undefined> {
  const pool = await partPool("lab");
  const key = JSON.stringify(turn);
  const appraisal = answers.get(key) ?? (await think<CoachFeedback>(() => pool.open("Coach", turn), signal));
  if (appraisal) answers.set(key, appraisal);
  const [oldest = ""] = answers.keys();
  if (answers.size > REMEMBERED) answers.delete(oldest);
  return appraisal;
}
