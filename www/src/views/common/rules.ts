// Helpers for the views that have rules of their own.

import type { Changes, Rules } from "../../engine/types";
import { gameInWords, listed, variations } from "../../ui/format";
import { RULE_KEYS, removing } from "../../ui/settings";

/** The changes that switch to a mode with its default rules. The old mode's rules are removed. */
export function entering(mode: string): Changes {
  return { ...removing(RULE_KEYS), mode: mode === "research" ? undefined : mode };
}

export function rulesInWords(rules: Rules): string {
  const pieces = rules.mode === "research" ? [] : variations(rules);
  return listed([gameInWords(rules), ...pieces]);
}
