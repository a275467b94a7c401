// The players that a network's curve is drawn against. `docs/measurements.md` has the same figures, with their method.

import { msg } from "../../engine/words";

export const PUBLISHED_ROWS = 10;

/** `lines` is the mean of a game on that many rows. */
export const PUBLISHED_PLAYERS = [
  { weights: "lee", name: msg("Lee's weights"), lines: 108 },
  { weights: "dellacherie", name: msg("Dellacherie's weights"), lines: 2342 },
  { weights: "rvce", name: msg("The published record"), lines: 5379 },
];
