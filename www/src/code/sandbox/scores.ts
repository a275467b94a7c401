// What the code makes of a move: a number, or named terms that add up to one.

import { spelled, warn } from "./log";
import { BadResult, isPlain } from "./program";

export type Score = number | Record<string, number>;

function number(value: unknown, what: string): number {
  if (typeof value === "number" && !Number.isNaN(value)) return value;
  const hints = { undefined: " Is a return missing?", NaN: " Is a name misspelt?" };
  const text = value instanceof Promise ? "a promise" : typeof value === "string" ? `"${value}"` : spelled(value);
  throw new BadResult(`${what} ${text}, which is no number.${Reflect.get(hints, text) ?? ""}`);
}

/** Terms are copied, since the code may use one object for every move. `total` checks them. */
export function readScore(result: unknown, what: string): Score {
  if (!isPlain(result)) return number(result, what);
  if (result instanceof Map) return Object.fromEntries(result);
  if (Object.getPrototypeOf(result) === Object.prototype) return { ...result } as Score;
  const terms: Record<string, unknown> = {};
  for (const name in result) terms[name] = result[name];
  if (hasTerms(terms as Score) || Object.getPrototypeOf(result) === null || Array.isArray(result))
    return terms as Score;
  const kind = Object.prototype.toString.call(result).slice("[object ".length, -1);
  throw new BadResult(`${what} an object (${kind}) that has no terms. Give a number, or terms such as { holes: -4 }.`);
}

export function hasTerms(score: Score): boolean {
  return typeof score === "number" || Object.keys(score).length > 0;
}

export function total(score: Score): number {
  if (typeof score === "number") return score;
  let sum = 0;
  for (const name in score) {
    const term = score[name];
    sum += typeof term === "number" && !Number.isNaN(term) ? term : number(term, `score's term ${name} is`);
  }
  return number(sum, "score's terms add up to");
}

/** A `move.score` is only for the why panel, so a bad one does not end the game. */
export function readShownScore(given: unknown): Score {
  try {
    const score = given === undefined ? 0 : readScore(given, "it is");
    total(score);
    return score;
  } catch (error) {
    if (!(error instanceof BadResult)) throw error;
    warn("A move.score is neither a number nor named numbers, so the why panel shows 0 for it.");
    return 0;
  }
}
