// The search for the perfect clears of a position. It runs in a worker, in slices, and uses no DOM.

import { LatestRequest } from "../../engine/latest-request";
import { sharedPool } from "../../engine/pool";
import { causeOf } from "../../engine/protocol";
import { withObject } from "../../engine/retry";
import type { Settings, SolveProgress } from "../../engine/types";
import type { Sayable } from "../../engine/words";

export interface SolveQuestion {
  position: Settings;
  /** Empty for the position's own pieces. */
  pattern: string;
  lines: string;
}

export class Solver {
  /** What has been found for the latest question. It stays when the search is stopped. */
  progress: SolveProgress | undefined;
  /** Why the latest question was refused, or why its search failed. */
  error: Sayable | undefined;
  isRunning = false;
  /** The latest question, as text. */
  #topic: string | undefined;
  #request = new LatestRequest();

  constructor(private onChange: () => void) {}

  /** Starts a search if the question is new, and drops what was found for the last one. */
  follow(question: SolveQuestion): void {
    if (JSON.stringify(question) !== this.#topic) this.start(question);
  }

  async start(question: SolveQuestion): Promise<void> {
    this.dismiss();
    this.#topic = JSON.stringify(question);
    this.isRunning = true;
    const { signal } = this.#request;
    const open = () => sharedPool.open("PendingSolve", question.position, question.pattern, question.lines);
    try {
      await withObject(open, async (search) => {
        while (!signal.aborted && this.isRunning) {
          const progress = await search.call("advance");
          if (signal.aborted) return;
          this.progress = progress;
          this.isRunning = !progress.is_done;
          this.onChange();
        }
      });
    } catch (error) {
      if (signal.aborted) return;
      this.stop();
      this.error = causeOf(error);
      this.onChange();
    }
  }

  stop(): void {
    this.#request.renew();
    this.isRunning = false;
  }

  /** Stops, and forgets the question. */
  dismiss(): void {
    this.stop();
    this.#topic = undefined;
    this.progress = undefined;
    this.error = undefined;
  }
}
