// The names of players. Users see a name wherever there is one, and not a spec.

import catalog from "virtual:catalog";
import type { Description, Rules, Settings } from "../engine/types";
import { declared, t, words } from "../engine/words";

/** Weights or a network that the user has trained or named, or code. */
export interface SavedPlayer {
  name: string;
  /** The weights or the model, as the settings of a spec. Code and networks have a whole spec too. */
  settings?: string;
  spec?: string | null | undefined;
  /** The rules to change to, if this player would be useless under the present ones. */
  gameFor?(rules: Rules | undefined): Settings | undefined;
}

/** With `agent`, that agent plays by the player's weights or model. */
export function specOf({ settings, spec }: Omit<SavedPlayer, "name">, agent?: string): string {
  return spec && !(agent && settings) ? spec : `${agent ?? "greedy"}:${settings}`;
}

export function playerName(spec: string, { name, title }: Description, saved: readonly SavedPlayer[]): string {
  const own = saved.find((player) => spec === specOf(player) || spec === specOf(player, name));
  if (!own) return words(title);
  const agent = catalog.agents.find((agent) => agent.name === name);
  return spec === specOf(own)
    ? own.name
    : t("{name}, with {agent}", { name: own.name, agent: declared(agent?.title ?? name) });
}
