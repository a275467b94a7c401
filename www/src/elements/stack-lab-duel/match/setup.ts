// What the attributes of a match come to.

import { sandboxFor } from "../../../engine/code";
import { partPool } from "../../../engine/parts";
import type { Pool } from "../../../engine/pool";
import { retrying } from "../../../engine/retry";
import type { MatchTerms, Settings } from "../../../engine/types";
import { changed, removing } from "../../../ui/settings";
import { attributeWarnings, settingsOf } from "../../common/attributes";
import { matchEngine } from "../../common/parts";
import { TAGS } from "../../common/tags";

/** What says how a match is shown. It goes on when these change. */
const PRESENTATION = ["agent-name", "rival-name", "speed", "theme", "loop", "autoplay"];
/** What says which match it is. The engine warns of those that only a duel has a use for. */
export const MATCH_KEYS = TAGS.duel.attributes.filter((name) => !PRESENTATION.includes(name));

export interface MatchSetup extends MatchTerms {
  settings: Settings;
  /** The workers whose build of the engine can play it. */
  pool: Pool;
}

export function hasReader({ rival }: Settings): boolean {
  return rival?.trim().toLowerCase() === "reader";
}

export function matchSettings(tag: Element): Settings {
  return settingsOf(tag, TAGS.duel.attributes);
}

/** It rejects settings with which no match could start. A reader who is given no opponent meets `usualLevel`. */
export async function readMatchSetup(settings: Settings, usualLevel: (levels: number) => number): Promise<MatchSetup> {
  const sandbox = await sandboxFor(settings.agent, settings.rival);
  const pool = sandbox ?? (await partPool(matchEngine(hasReader(settings))));
  const given = changed(settings, removing(["agent-name", "rival-name"]));
  const understand = (settings: Settings) => retrying(() => pool.call("understandMatch", settings));
  const setup = await understand(given);
  if (!setup.level || "level" in given || "moves" in given) return { ...setup, settings, pool };
  return { ...(await understand({ ...given, level: `${usualLevel(setup.ladder.length)}` })), settings, pool };
}

export function matchWarnings(tag: Element): string[] {
  const idle = ["show", "controls"].filter((name) => tag.hasAttribute(name));
  return [...attributeWarnings(tag), ...idle.map((name) => `The attribute ${name} has no effect in a match`)];
}
