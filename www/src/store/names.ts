// Keeps different players from sharing a name.

import catalog from "virtual:catalog";
import { declared } from "../engine/words";

/**
 * Adds a number to each name that an older player has, or a usual agent, or one of `others`. So a new player changes
 * no name but its own. The players come, and are returned, newest first.
 */
export function withDistinctNames<Player extends { name: string }>(
  players: readonly Player[],
  others: readonly { name: string }[] = [],
): Player[] {
  const taken = new Set([...catalog.agents.map(({ title }) => declared(title)), ...others.map(({ name }) => name)]);
  const named = [...players].reverse().map((player) => {
    let { name } = player;
    for (let number = 2; taken.has(name); number++) name = `${player.name} (${number})`;
    taken.add(name);
    return { ...player, name };
  });
  return named.reverse();
}
