// Reads and checks the attributes of a match.

import { sandboxFor } from "../../../engine/code";
import { fetchModels, partPool } from "../../../engine/parts";
import type { Pool } from "../../../engine/pool";
import { retrying } from "../../../engine/retry";
import type { MatchSettings, Ruleset, Settings } from "../../../engine/types";
import { msg, type Sayable } from "../../../engine/words";
import { changed, removing } from "../../../ui/settings";
import { attributeWarnings, settingsOf } from "../../common/attributes";
import { matchEngine } from "../../common/parts";
import { TAGS } from "../../common/tags";

/** The attributes that only change how a match is shown. Changing them does not restart it. */
const PRESENTATION = ["agent-name", "rival-name", "speed", "theme", "loop", "autoplay"];
/** The attributes that identify a match. The engine warns about those that only a duel uses. */
export const MATCH_KEYS = TAGS.duel.attributes.filter((name) => !PRESENTATION.includes(name));

export interface MatchSetup extends MatchSettings {
  settings: Settings;
  /** The workers whose build of the engine can play it. */
  pool: Pool;
}

export function hasHuman({ rival }: Settings): boolean {
  return rival?.trim().toLowerCase() === "reader";
}

export function matchSettings(tag: Element): Settings {
  return settingsOf(tag, TAGS.duel.attributes);
}

/** Rejects settings with which no match could start. If a reader has no opponent set, `usualLevel` picks one. */
export async function readMatchSetup(
  settings: Settings,
  usualLevel: (levels: number, ruleset: Ruleset) => number,
): Promise<MatchSetup> {
  const sandbox = await sandboxFor(settings.agent, settings.rival);
  const pool = sandbox ?? (await partPool(matchEngine(hasHuman(settings))));
  const given = changed(settings, removing(["agent-name", "rival-name"]));
  const understand = (settings: Settings) => retrying(() => pool.call("understandMatch", settings));
  const setup = await understand(given);
  for (const { models } of setup.agents) fetchModels(pool, models);
  if (!setup.level || "level" in given || "moves" in given) return { ...setup, settings, pool };
  return {
    ...(await understand({ ...given, level: `${usualLevel(setup.ladder.length, setup.ruleset)}` })),
    settings,
    pool,
  };
}

export function matchWarnings(tag: Element): Sayable[] {
  const idle = ["show", "controls"].filter((name) => tag.hasAttribute(name));
  return [
    ...attributeWarnings(tag),
    ...idle.map((name) => msg("The attribute {name} has no effect in a match", { name })),
  ];
}
