// Helpers for the views that have rules of their own.

import type { Changes, Ruleset } from "../../engine/types";
import { gameInWords, variations } from "../../ui/format";
import { RULESET_KEYS, removing } from "../../ui/settings";

/** The changes that switch to a mode with its default rules. The old mode's rules are removed. */
export function entering(mode: string): Changes {
  return { ...removing(RULESET_KEYS), mode: mode === "research" ? undefined : mode };
}

export function rulesetInWords(ruleset: Ruleset): string {
  const pieces = ruleset.mode === "research" ? [] : variations(ruleset.rules);
  return [gameInWords(ruleset), ...pieces].join(", ");
}
