// What the code makes of a move: a number, or named terms that add up to one.

import type { Message } from "../../engine/types";
import { msg } from "../../engine/words";
import { cut, spelled, warn } from "./log";
import { BadResult, isPlain } from "./program";

export type Score = number | Record<string, number>;

export const EXAMPLE = { example: "{ holes: -4 }" };

const returned = (value: string) => msg("score returned {value}, which is not a number.", { value });
const ofTerm = (name: string, value: string) =>
  msg("score's term {name} is {value}, which is not a number.", { name: cut(name), value });
const summed = (value: string) => msg("score's terms add up to {value}, which is not a number.", { value });

function number(value: unknown, fault: (value: string) => Message): number {
  if (typeof value === "number" && !Number.isNaN(value)) return value;
  const cause = fault(
    cut(value instanceof Promise ? "Promise" : typeof value === "string" ? `"${value}"` : spelled(value)),
  );
  if (value === undefined) throw new BadResult(msg("{cause} Look for a missing return.", { cause }));
  throw new BadResult(Number.isNaN(value) ? msg("{cause} Look for a misspelled name.", { cause }) : cause);
}

/** Terms are copied, since the code may use one object for every move. `total` checks them. */
export function readScore(result: unknown): Score {
  if (!isPlain(result)) return number(result, returned);
  if (result instanceof Map) return Object.fromEntries(result);
  if (Object.getPrototypeOf(result) === Object.prototype) return { ...result } as Score;
  const terms: Record<string, unknown> = {};
  for (const name in result) terms[name] = result[name];
  if (hasTerms(terms as Score) || Object.getPrototypeOf(result) === null || Array.isArray(result))
    return terms as Score;
  const kind = Object.prototype.toString.call(result).slice("[object ".length, -1);
  throw new BadResult(
    msg("score returned an object ({kind}) that has no terms. Return a number, or named terms such as {example}.", {
      kind,
      ...EXAMPLE,
    }),
  );
}

export function hasTerms(score: Score): boolean {
  return typeof score === "number" || Object.keys(score).length > 0;
}

export function total(score: Score): number {
  if (typeof score === "number") return score;
  let sum = 0;
  for (const name in score) {
    const term = score[name];
    sum += typeof term === "number" && !Number.isNaN(term) ? term : number(term, ofTerm.bind(undefined, name));
  }
  return number(sum, summed);
}

/** A `move.score` is only for the why panel, so a bad one does not end the game. */
export function readShownScore(given: unknown): Score {
  try {
    const score = given === undefined ? 0 : readScore(given);
    total(score);
    return score;
  } catch (error) {
    if (!(error instanceof BadResult)) throw error;
    warn(msg("A move.score must be a number or named terms. One was not, so its value is shown as 0."));
    return 0;
  }
}
