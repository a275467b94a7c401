import type { Description } from "../../engine/types";
import { words } from "../../engine/words";
import type { Site } from "../../store/site";
import { playerName } from "../../ui/player-name";

/** The name that a tag must be given for a player, since a reader's page knows nothing of the author's saved ones. */
export function savedName({ players }: Site, spec: string, agent: Description): string | undefined {
  const name = playerName(spec, agent, players.entries);
  return name === words(agent.title) ? undefined : name;
}
