// How a person has done against each level of the ladder under one rule set, kept in this browser.

import type { Ruleset } from "../../../engine/types";
import { msg, type Sayable } from "../../../engine/words";
import type { Storage } from "../../../ui/storage";

const STORAGE_KEY = "stacklab.ladder";
const FORMAT_VERSION = 1;

export interface LevelResults {
  wins: number;
  losses: number;
}

const countOf = (stored: unknown) => (Number.isSafeInteger(stored) ? Math.max(Number(stored), 0) : 0);

export class LadderResults {
  /** Set if the results could not be read or stored. */
  warning: Sayable | undefined;
  /** By level, from 1. */
  #scores: Record<string, Partial<LevelResults> | undefined> = {};
  #isForeign = false;
  #key: string;

  constructor(
    private storage: Storage,
    ruleset: Ruleset = "guideline",
  ) {
    this.#key = ruleset === "guideline" ? STORAGE_KEY : `${STORAGE_KEY}.${ruleset}`;
    this.reload();
  }

  of(level: number): LevelResults {
    const { wins, losses } = this.#scores[level] ?? {};
    return { wins: countOf(wins), losses: countOf(losses) };
  }

  /** The level after the highest that was beaten. */
  next(levels: number): number {
    let level = levels;
    while (level > 1 && this.of(level).wins + this.of(level - 1).wins === 0) level--;
    return level;
  }

  note(level: number, hasWon: boolean): void {
    // Another tab may have stored results of its own.
    this.reload();
    const { wins, losses } = this.of(level);
    this.#scores[level] = { wins: wins + Number(hasWon), losses: losses + Number(!hasWon) };
    if (this.#isForeign) return;
    const isStored = this.storage.write(this.#key, JSON.stringify({ version: FORMAT_VERSION, levels: this.#scores }));
    if (!isStored)
      this.warning = msg("This browser would not store your results. They will be lost when you close the page.");
  }

  /** Reads the results from storage again. */
  reload(): void {
    const stored = this.storage.read(this.#key).get("");
    if (stored === undefined) return;
    try {
      const { version, levels } = JSON.parse(stored);
      // Results that a later release wrote must not be overwritten.
      this.#isForeign = version > FORMAT_VERSION;
      if (version !== FORMAT_VERSION) throw new Error("another version");
      this.#scores = { ...levels };
    } catch {
      this.warning = msg("Your stored results could not be read, so the ladder starts again from level 1.");
    }
  }
}
