// The players that a network's curve is drawn against. `docs/measurements.md` has the same figures, with their method.

export const PUBLISHED_ROWS = 10;

/** `lines` is the mean of a game on that many rows. */
export const PUBLISHED_PLAYERS = [
  { weights: "lee", name: "Lee's weights", lines: 108 },
  { weights: "dellacherie", name: "Dellacherie's weights", lines: 2342 },
  { weights: "rvce", name: "The published record", lines: 5379 },
];
