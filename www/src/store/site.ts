// What the site hands to each view. A view knows nothing else of the site, and nothing of the other views.

import type { Rules, Settings } from "../engine/types";
import type { SavedPlayer } from "../ui/player-name";
import type { Storage } from "../ui/storage";
import type { Address } from "./address";
import type { LastMatches } from "./last-matches";
import { withDistinctNames } from "./names";
import type { SavedFile, SavedPlayers } from "./players";
import type { SavedScripts } from "./scripts";

export interface Site {
  address: Address;
  storage: Storage;
  players: SavedPlayers;
  scripts: SavedScripts;
  matches: LastMatches;
}

/** Files with the same weights are listed as one player, under the user's names for them or else the first run's. */
function distinctWeights(entries: SavedFile[]): SavedPlayer[] {
  return entries.flatMap((entry) => {
    const twins = entries.filter(({ settings }) => settings === entry.settings).reverse();
    if (entry !== twins[0]) return [];
    const given = twins.filter(({ run }) => !run).map(({ name }) => name);
    return { ...entry, name: given.join(" / ") || entry.name, gameFor: (rules?: Rules) => gameFor(entry, rules) };
  });
}

/** The rules to change to for a player that would be useless under these. */
function gameFor({ rules: own }: SavedFile, rules: Rules | undefined): Settings | undefined {
  if (!own || !rules) return own ?? undefined;
  // A network knows only the research game, and maybe only one board height.
  const suits = (own.mode ?? "research") === rules.mode && Number(own.rows ?? rules.rows) === rules.rows;
  return suits ? undefined : own;
}

/** All that the user can choose as a player, beside the usual agents. No two have the same name. */
export function ownPlayers({ players, scripts }: Site): SavedPlayer[] {
  const { entries } = players;
  const playable = scripts.entries.filter(({ spec }) => spec);
  return [...withDistinctNames(playable, entries), ...distinctWeights(entries)];
}
