// The names of players. Users see a name wherever there is one, and not a spec.

import catalog from "virtual:catalog";
import type { Description, Mode } from "../engine/types";

/** Weights that the user has trained or named, or code. */
export interface SavedPlayer {
  name: string;
  /** The weights, as the settings of a spec; or else the whole spec. */
  settings?: string;
  spec?: string | undefined;
  /** The game that they are for, unless that is the research game. */
  mode?: Mode | null;
}

export function specOf({ settings, spec }: SavedPlayer, agent = "greedy"): string {
  return spec ?? `${agent}:${settings}`;
}

export function playerName(spec: string, { name, title }: Description, saved: readonly SavedPlayer[]): string {
  const own = saved.find((player) => spec === specOf(player, name));
  if (!own) return title;
  const agent = catalog.agents.find((agent) => agent.name === name);
  return own.spec || name === "greedy" ? own.name : `${own.name}, with ${agent?.title}`;
}
