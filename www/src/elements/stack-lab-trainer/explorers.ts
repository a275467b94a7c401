// The rounds of a network's run. Every worker explores a share of each round, while one of them also learns.

import type { Explorer, Trainer } from "virtual:bindings";
import type { Handle, Pool } from "../../engine/pool";

/** One worker learns alone, which takes a quarter of the work. So more explorers than this would only wait for it. */
const MAX_EXPLORERS = 6;
/** From this many workers on, the one that learns does not explore too. */
const MIN_WORKERS_FOR_OWN_LEARNER = 4;
/** A round has so many parts for each explorer, so that a slow worker can take fewer of them. */
const PARTS_PER_EXPLORER = 4;

export class Explorers {
  #explorers: Handle<Explorer>[];

  /** The pool gives each new object to its least busy worker, so each explorer gets a worker of its own. */
  constructor(
    pool: Pool,
    private trainer: Handle<Trainer>,
  ) {
    const length = pool.size < MIN_WORKERS_FOR_OWN_LEARNER ? pool.size : Math.min(MAX_EXPLORERS, pool.size - 1);
    this.#explorers = Array.from({ length }, () => pool.open("Explorer"));
  }

  /** Takes one step of the run. `gate` is awaited between rounds, which is how the step is paused. */
  async takeStep(gate: () => Promise<void>): Promise<void> {
    let round = await this.trainer.call("nextRound", new Uint8Array());
    while (round) {
      const [, found] = await Promise.all([this.trainer.call("learn"), this.#explore(round)]);
      await gate();
      round = await this.trainer.call("nextRound", found);
    }
  }

  close(): void {
    for (const explorer of this.#explorers) explorer.close();
  }

  async #explore(round: Uint8Array): Promise<Uint8Array> {
    const found = new Array<Uint8Array>(PARTS_PER_EXPLORER * this.#explorers.length);
    const waiting = found.keys();
    const lane = async (explorer: Handle<Explorer>) => {
      for (const part of waiting) found[part] = await explorer.call("explore", part, found.length);
    };
    // A worker answers in order, so nothing waits for `load`. With two lanes it has work while an answer is on its way.
    await Promise.all(
      this.#explorers.flatMap((explorer) => [explorer.call("load", round), lane(explorer), lane(explorer)]),
    );
    const joined = new Uint8Array(found.reduce((length, part) => length + part.length, 0));
    let length = 0;
    for (const part of found) {
      joined.set(part, length);
      length += part.length;
    }
    return joined;
  }
}
