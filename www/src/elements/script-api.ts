// The `Stacklab` global.

import { sharedPool } from "../engine/pool";
import { withObject } from "../engine/retry";
import { poolFor, understand } from "../engine/settings";
import type { Report, Settings } from "../engine/types";
import { WarningLog } from "./common/events";

export interface PlayOptions {
  pieces?: number;
  trace?: boolean;
  signal?: AbortSignal;
  [setting: string]: unknown;
}

/** Options as the text that attributes would hold. A board may be a list of rows, or of lists of cells. */
function settingsOf(options: Record<string, unknown>): Settings {
  const settings: Settings = {};
  for (const [key, value] of Object.entries(options)) {
    if (value == null) continue;
    const separator = key === "board" ? "\n" : "";
    settings[key] = Array.isArray(value) ? value.join(separator) : String(value);
  }
  return settings;
}

/** Plays a game in a worker, without drawing. The result is that of `stacklab play --json`. */
async function play({ pieces, trace, signal, ...options }: PlayOptions = {}): Promise<Report> {
  if (pieces != null && !(Number.isSafeInteger(pieces) && pieces >= 0)) {
    throw new Error(`pieces must be a whole number from 0 up, not ${pieces}`);
  }
  if (options.code != null && options.agent != null) throw new Error("give code or agent, not both");
  const { record, warnings, pool } = await understand(settingsOf(options));
  new WarningLog().write(warnings);
  const open = () => pool.open("Watch", record);
  return withObject(open, async (watch) => {
    const cap = trace ? await watch.call("trace", pieces) : (pieces ?? Infinity);
    let { game } = await watch.call("view");
    while (game.state.pieces < cap && !game.ending) {
      signal?.throwIfAborted();
      ({ game } = await watch.call("advance", game.state.pieces, cap));
    }
    return await watch.call("report");
  });
}

export const api = {
  version: VERSION,
  play,
  /** The number that `stacklab bench` prints. */
  signature: (): Promise<number> => sharedPool.call("signature"),
  /** The number that `stacklab bench` prints for the modern game. */
  modernSignature: async (): Promise<number> => (await poolFor({ mode: "modern" })).call("modernSignature"),
};
