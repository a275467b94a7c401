// Has the engine check settings, and chooses the build that can play them.

import { codePart, sandboxFor } from "./code";
import { fetchModels, partPool } from "./parts";
import { type Pool, sharedPool } from "./pool";
import { causeOf } from "./protocol";
import type { GameSettings, Message, Settings } from "./types";
import { refusal } from "./words";

/** If this build cannot read the board, loads the `formats` part to turn it into plain rows. */
async function plain(settings: Settings): Promise<[Settings, Message[]]> {
  const problem = settings.board && (await sharedPool.call("boardProblem", settings.board));
  if (!problem) return [settings, []];
  const formats = await partPool("formats").catch((error) => {
    throw refusal("{problem}. If it is a fumen or in another program's format: {cause}", {
      problem,
      cause: causeOf(error),
    });
  });
  return formats.call("plainSettings", settings);
}

export interface Understood extends GameSettings {
  /** The workers whose build of the engine can play it. */
  pool: Pool;
}

/** The workers that can play some settings: those of the script itself, unless they need a sandbox or a part. */
export async function poolFor(settings: Settings, needsModern = false): Promise<Pool> {
  const sandbox = await sandboxFor(settings.agent);
  if (sandbox) return sandbox;
  return needsModern || (await sharedPool.call("needsModern", settings)) ? partPool("modern") : sharedPool;
}

/** The engine's reading of some settings. Rejects those with which no game could start. */
export async function understand({ code, ...settings }: Settings, needsModern = false): Promise<Understood> {
  if (code !== undefined) settings.agent ??= await (await codePart()).specOf(code);
  const [spelled, warnings] = await plain(settings);
  const pool = await poolFor(spelled, needsModern);
  const understanding = await pool.call("understand", spelled);
  fetchModels(pool, understanding.agent.models);
  return { ...understanding, pool, warnings: [...warnings, ...understanding.warnings] };
}
