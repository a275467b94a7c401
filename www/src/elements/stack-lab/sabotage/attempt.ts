// The visitor's attempt in the game on screen, as the tools and the result describe it.

import type { Attempt, SabotageAttempt, Settings } from "../../../engine/types";
import type { GameState } from "../../../playback/watched-game";
import { changed, PROGRESS_KEYS, pick, RULE_KEYS, removing, START_KEYS } from "../../../ui/settings";

export interface ShownAttempt extends SabotageAttempt {
  /** The settings of the game from its first piece, with the agent in play and no sabotage. */
  game: Settings;
  /** Whether the changes came with a link or an attribute. */
  isReplay: boolean;
  hasWon: boolean;
  /** What it counts for as a personal best. A game from a given board or queue has no best. */
  best: Attempt | undefined;
}

export function attemptIn({ understanding: { record }, turn }: GameState): ShownAttempt {
  const { attempt, agent } = turn;
  const game = changed(record, { ...removing(PROGRESS_KEYS), agent });
  const hasWon = turn.game.state.over && attempt.pieces !== null;
  const isOwn = record.sabotage === undefined;
  const rules = Object.entries(pick(game, RULE_KEYS)).map((rule) => rule.join("="));
  const best: Attempt = {
    key: ["sabotage", ...rules, agent].join(),
    measure: "fewest-pieces",
    is_unaided: isOwn && attempt.is_fair,
    value: hasWon && isOwn && attempt.is_fair ? attempt.pieces : null,
  };
  const hasBest = START_KEYS.every((key) => !(key in game));
  return { ...attempt, game, isReplay: !isOwn, hasWon, best: hasBest ? best : undefined };
}
