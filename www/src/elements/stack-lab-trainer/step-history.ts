// Keeps a run's steps for its pictures, in limited memory: the newest steps, and an evenly spaced sample of the rest.

import type { TrainingStep } from "../../engine/types";

/** The limit, in characters of JSON. That is about 300 generations of 100 genomes, or 10,000 proposals. */
const MAX_SIZE = 12_000_000;
/** The share of it that goes to the newest steps. */
const NEWEST_SHARE = 0.25;

export class StepHistory {
  /** In the order of their numbers. */
  #steps: TrainingStep[] = [];
  /** The numbers of the newest steps, oldest first. These are always kept. */
  #newest = new Set<number>();
  /** Of the older steps, step 1 and every multiple of this are kept. */
  #stride = 1;
  /** The steps of a run are all about as large as each other. */
  #stepSize = 1;

  constructor(private maxSize = MAX_SIZE) {}

  add(step: TrainingStep): void {
    const count = this.#countUpTo(step.number);
    const twin = this.#steps[count - 1]?.number === step.number;
    if (twin) return;
    this.#steps.splice(count, 0, step);
    this.#newest.add(step.number);
    // The first generation has no parents and is smaller, so the size is measured over a few steps.
    if (this.#newest.size < 4) this.#stepSize = Math.max(this.#stepSize, JSON.stringify(step).length);
    const capacity = Math.max(16, this.maxSize / this.#stepSize);
    for (const oldest of this.#newest) {
      if (this.#newest.size <= capacity * NEWEST_SHARE) break;
      this.#newest.delete(oldest);
      if (!this.#isSpared(oldest)) this.#steps.splice(this.#countUpTo(oldest) - 1, 1);
    }
    while (this.#steps.length > capacity) {
      this.#stride *= 2;
      this.#steps = this.#steps.filter(({ number }) => this.#isSpared(number));
    }
  }

  /** The step of this number, or else the last one before it that is kept. */
  at(number: number): TrainingStep | undefined {
    return this.#steps[this.#countUpTo(number) - 1];
  }

  upTo(number: number): TrainingStep[] {
    return this.#steps.slice(0, this.#countUpTo(number));
  }

  /** Whether a step is kept, or lies among those that were thinned out. */
  covers(number: number): boolean {
    const before = this.at(number)?.number ?? -Infinity;
    const after = this.#steps[this.#countUpTo(number)]?.number ?? Infinity;
    return before === number || after - before <= this.#stride;
  }

  /** The next step forwards or backwards, skipping those that were thinned out. */
  neighbour(number: number, way: 1 | -1): number {
    const next = number + way;
    if (!this.covers(next)) return next;
    return (way > 0 ? this.#steps[this.#countUpTo(number)] : this.at(next))?.number ?? next;
  }

  #isSpared(number: number): boolean {
    return number === 1 || number % this.#stride === 0 || this.#newest.has(number);
  }

  #countUpTo(number: number): number {
    let [low, high] = [0, this.#steps.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#steps[middle] as TrainingStep).number <= number) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
