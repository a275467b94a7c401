// Stops code that holds too much memory, before the browser ends the whole tab for it.
//
// A worker cannot ask how much memory it uses, so this adds up what the code's variables refer to. It cannot see what
// only a closure or a private field holds.

import { msg } from "../../engine/words";
import { Move } from "./moves";
import { BadResult } from "./program";

const MAX_MEGABYTES = 256;
const MAX_BYTES = MAX_MEGABYTES * 2 ** 20;
/** Rough sizes in bytes. A move's includes its share of its turn's array of numbers. */
const BYTES = { object: 100, member: 8, entry: 32, move: 1000 };
/** A longer array may have gaps, or be a table of numbers, and is sampled before it is read. */
const LONG = 1000;
const SAMPLES = 16;
/** In milliseconds of the code's running time: before the first count, and the usual time between counts. */
const FIRST_COUNT_MS = 20;
const REST_MS = 250;

/** What an object holds, and the bytes that it takes to hold that. Getters are not called, since that would run the code. */
function contents(value: object): [bytes: number, lists: Iterable<unknown>[]] {
  if (value instanceof ArrayBuffer) return [value.byteLength, []];
  if (ArrayBuffer.isView(value)) return [0, [[value.buffer]]];
  if (value instanceof Move) return [BYTES.move, []];
  if (value instanceof Map) return [value.size * BYTES.entry, [value.keys(), value.values()]];
  if (value instanceof Set) return [value.size * BYTES.entry, [value]];
  if (Array.isArray(value)) {
    const bytes = value.length * BYTES.member;
    if (value.length <= LONG) return [bytes, [value]];
    const sample = Array.from({ length: SAMPLES }, (_, index) => Math.floor((index * value.length) / SAMPLES));
    if (sample.every((index) => typeof value[index] === "number")) return [bytes, []];
    // The browser stores only the items of a very long array with gaps.
    if (bytes < MAX_BYTES || sample.every((index) => index in value)) return [bytes, [value]];
  }
  const keys = Object.keys(value);
  return [keys.length * BYTES.entry, [keys.map((key) => Object.getOwnPropertyDescriptor(value, key)?.value)]];
}

/** About how many bytes can be reached from `roots`. Returns Infinity as soon as that is over the limit. */
function sizeOf(roots: unknown[]): number {
  const seen = new Set<object>([roots]);
  let bytes = 0;
  for (const holder of seen) {
    const [own, lists] = contents(holder);
    bytes += own;
    for (const list of lists) {
      for (const value of list) {
        if (typeof value === "string") bytes += value.length;
        else if (typeof value === "object" || typeof value === "function") seen.add(value ?? roots);
        if (bytes + seen.size * BYTES.object > MAX_BYTES) return Infinity;
      }
    }
  }
  return bytes + seen.size * BYTES.object;
}

export class MemoryLimit {
  #spentMs = 0;
  #dueMs = FIRST_COUNT_MS;
  #bytes = 0;

  constructor(private roots: () => unknown[]) {}

  /** Takes the time that the code has just run for, and throws if it is found to hold too much. */
  check(milliseconds: number): void {
    this.#spentMs += milliseconds;
    if (this.#spentMs < this.#dueMs) return;
    const start = performance.now();
    const bytes = sizeOf(this.roots());
    if (bytes > MAX_BYTES) {
      throw new BadResult(
        msg(
          "The code was stopped, because it holds over {size} MB of memory. Look for a list that grows at every move.",
          { size: MAX_MEGABYTES },
        ),
      );
    }
    // Counting takes a tenth of the time at most, except that a steady leak is counted again before it has doubled.
    const rest = Math.max(REST_MS, 10 * (performance.now() - start));
    this.#dueMs = this.#spentMs + (bytes > this.#bytes ? Math.min(rest, this.#spentMs) : rest);
    this.#bytes = bytes;
  }
}
