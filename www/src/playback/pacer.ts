/** Turns elapsed time into pieces to play, at the same rate on any display. */
export class Pacer {
  // The first piece is due at once.
  #credit = 1;
  #last: number | undefined;

  /** How many pieces are due at the time `now`, in milliseconds. */
  due(now: number, piecesPerSecond: number): number {
    const earned = ((now - (this.#last ?? now)) * piecesPerSecond) / 1000;
    this.#last = now;
    // Credit is capped, so that a stall is not followed by a burst.
    this.#credit = Math.min(this.#credit + earned, 1.5 + piecesPerSecond / 10);
    return Math.floor(this.#credit);
  }

  spend(pieces: number): void {
    this.#credit -= pieces;
  }
}

/** Measures pieces a second over the last second or two. */
export class Speedometer {
  #samples: [time: number, pieces: number][] = [];

  add(time: number, pieces: number): void {
    this.#samples.push([time, pieces]);
    while (this.#samples.length > 2 && time - (this.#samples[1]?.[0] ?? time) > 1500) this.#samples.shift();
  }

  clear(): void {
    this.#samples = [];
  }

  get rate(): number {
    const [first, last] = [this.#samples[0], this.#samples.at(-1)];
    return first && last && last[0] > first[0] ? (1000 * (last[1] - first[1])) / (last[0] - first[0]) : 0;
  }
}
