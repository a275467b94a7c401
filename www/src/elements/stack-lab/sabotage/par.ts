// Works out the par of a game in a spare worker.

import { LatestRequest } from "../../../engine/latest-request";
import type { Pool } from "../../../engine/pool";
import { withObject } from "../../../engine/retry";
import type { Settings } from "../../../engine/types";

export class Par {
  /** The pieces that the agent lasts. It is undefined until that is known, and if the agent does not lose. */
  pieces: number | undefined;
  #game: string | undefined;
  #work = new LatestRequest();

  constructor(private onDone: () => void) {}

  /** Works on the par of this game, unless that is known or under way. */
  follow(game: Settings, pool: Pool, isWanted: boolean): void {
    const key = JSON.stringify(game);
    if (key === this.#game && (isWanted || this.pieces !== undefined)) return;
    const signal = this.#work.renew();
    this.pieces = undefined;
    this.#game = isWanted ? key : undefined;
    // An agent that fails here also fails in the game on screen, which reports it.
    if (isWanted) this.#play(game, pool, signal).catch(() => {});
  }

  async #play(game: Settings, pool: Pool, signal: AbortSignal): Promise<void> {
    const pieces = await withObject(
      () => pool.open("Par", game),
      async (run) => {
        while (!(await run.call("advance"))) signal.throwIfAborted();
        return await run.call("par");
      },
    );
    signal.throwIfAborted();
    this.pieces = pieces;
    this.onDone();
  }
}
