// The player's personal bests, kept in this browser.

import type { Attempt, Measure } from "../engine/types";
import { t } from "../engine/words";
import type { Storage } from "../ui/storage";
import { stopwatch } from "./stats";

const PREFIX = "stacklab.best.";

const MEASURES: Record<Measure, { isLowerBetter: boolean; inWords(value: number): string }> = {
  "fewest-seconds": { isLowerBetter: true, inWords: (value) => stopwatch(value, 2) },
  "fewest-pieces": { isLowerBetter: true, inWords: (value) => t("{count|# piece|# pieces}", { count: value }) },
  "most-pieces": { isLowerBetter: false, inWords: (value) => t("{count|# piece|# pieces}", { count: value }) },
  "most-points": { isLowerBetter: false, inWords: (value) => t("{count|# point|# points}", { count: value }) },
};

export class Bests {
  #isStored = true;
  #values = new Map<string, number>();
  /** The game that set each, if it was played on this page. */
  #holders = new Map<string, object>();

  constructor(private storage: Storage) {
    this.reload();
  }

  /** Warnings that a best could not be stored. */
  get warnings(): string[] {
    return this.#isStored
      ? []
      : [t("This browser would not store your personal best. It will be lost when you close the page.")];
  }

  /** Reads the bests from storage again. */
  reload(): void {
    for (const [key, text] of this.storage.read(PREFIX)) {
      if (Number.isFinite(Number(text)) && Number(text) > 0) this.#values.set(key, Number(text));
    }
  }

  /** The best of an attempt's kind, if there is one. */
  inWords({ key, measure }: Attempt): string | undefined {
    const value = this.#values.get(key);
    return value === undefined ? undefined : MEASURES[measure].inWords(value);
  }

  isHeldBy(game: object, { key, value }: Attempt): boolean {
    return this.#holders.get(key) === game && this.#values.get(key) === value;
  }

  /** Keeps what a game has achieved, if that is a best. */
  note(game: object, attempt: Attempt): void {
    if (!this.#isBeatenBy(attempt)) return;
    // Another tab may have done better since.
    this.reload();
    if (attempt.value === null || !this.#isBeatenBy(attempt)) return;
    this.#values.set(attempt.key, attempt.value);
    this.#holders.set(attempt.key, game);
    this.#isStored = this.storage.write(PREFIX + attempt.key, String(attempt.value));
  }

  #isBeatenBy({ key, measure, value }: Attempt): boolean {
    const best = this.#values.get(key);
    return value !== null && (best === undefined || (MEASURES[measure].isLowerBetter ? value < best : value > best));
  }
}
