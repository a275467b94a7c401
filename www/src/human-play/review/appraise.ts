// Puts turns to the coach, in a worker, and remembers what it said.

import { think } from "../../engine/ask";
import { partPool } from "../../engine/parts";
import type { Appraisal, TurnRecord } from "../../engine/types";

/** Enough for two games of the longest that is reviewed. */
const REMEMBERED = 2000;

/** A turn always gets the same answer, so a review need not ask again about the moves that were judged in play. */
const answers = new Map<string, Appraisal>();

/** Gives up, with no answer, once `isWanted` says no. */
export async function appraise(turn: TurnRecord, isWanted: () => boolean): Promise<Appraisal | undefined> {
  const pool = await partPool("lab");
  const key = JSON.stringify(turn);
  const appraisal = answers.get(key) ?? (await think<Appraisal>(() => pool.open("Appraiser", turn), isWanted));
  if (appraisal) answers.set(key, appraisal);
  const [oldest = ""] = answers.keys();
  if (answers.size > REMEMBERED) answers.delete(oldest);
  return appraisal;
}
