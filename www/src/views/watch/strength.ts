// One sentence on how good an agent is. Every figure is from docs/measurements.md, and a test checks that.

import type { GameSettings, Settings } from "../../engine/types";
import { t } from "../../engine/words";
import { figure } from "../../ui/format";

export interface Measured {
  /** The agent and the rules that were measured. */
  settings: Settings;
  sentence(): string;
}

const attack = (agent: string, rows: string, losses: number, rules: Settings = {}): Measured => ({
  settings: { agent, mode: "modern", ...rules },
  sentence: () =>
    losses === 0
      ? t("In 100 test games, this AI sent {rows} garbage rows per piece, and never lost.", { rows })
      : t("In 100 test games, this AI sent {rows} garbage rows per piece, and lost {losses|# game|# games}.", {
          rows,
          losses,
        }),
});

const points = (agent: string, points: string, rules: Settings = {}): Measured => ({
  settings: { agent, scoring: "classic", ...rules },
  sentence: () => t("In tests, this AI scored {points} points with 1,000 pieces, on average.", { points }),
});

const lines = (agent: string, rows: number, lines: string): Measured => ({
  settings: { agent, rows: `${rows}` },
  sentence: () => t("In tests, this AI cleared {lines} lines per game, on average.", { lines }),
});

const estimate = (agent: string, lines: number): Measured => ({
  settings: { agent },
  sentence: () => t("This AI clears an estimated {lines} lines per game, on average.", { lines: figure(lines) }),
});

const TETRIO = { ruleset: "tetrio" };

export const MEASURED: Measured[] = [
  attack("mcts", "1.031", 0),
  attack("beam", "1.092", 0),
  attack("network", "0.922", 0),
  attack("greedy", "0.409", 18),
  attack("mcts", "1.136", 0, TETRIO),
  attack("beam", "1.161", 0, TETRIO),
  attack("network", "0.534", 1, TETRIO),
  attack("greedy", "0.433", 13, TETRIO),
  {
    settings: { agent: "beam", mode: "cheese" },
    sentence: () =>
      t("In 400 test games, this AI dug through 100 garbage rows in {pieces} pieces, on average.", { pieces: "195.6" }),
  },
  points("network", "19,102"),
  points("network:goal=score", "74,695"),
  points("beam:goal=score", "116,535", { hold: "on", preview: "3" }),
  estimate("network", 158e9),
  estimate("greedy:weights=dt20", 58.5e6),
  lines("greedy:weights=uct-rollout", 20, "61"),
  lines("network", 10, "97,300"),
  lines("mcts:iterations=16", 10, "496,000"),
  lines("greedy:weights=bcts", 10, "3,951"),
  lines("greedy:weights=dt10", 10, "5,175"),
  lines("greedy:weights=dt20", 10, "4,523"),
  lines("greedy:weights=rvce", 10, "5,300"),
  lines("greedy", 7, "240"),
  lines("uct", 7, "677"),
  lines("mcts:weights=dt10", 7, "614"),
  lines("greedy", 6, "90"),
  lines("mcts:preset=textbook", 6, "148"),
  lines("mcts:iterations=1", 6, "153"),
  lines("mcts:iterations=64", 6, "330"),
];

/** Keys of a record that leave a figure true: it is a mean over seeds, of games with no sabotage. */
const NEUTRAL_KEYS = ["agent", "seed", "from", "sabotage"];

/** All that decides how well a game goes. Different specs can name one agent, so this compares what they mean. */
function identity({ agent, goal, record }: GameSettings): string {
  const { name, is_textbook, weights, high, modern_weights } = agent;
  const values = Object.entries(agent.values).filter(([key]) => !["goal", "kernel"].includes(key));
  const rules = Object.entries(record).filter(([key]) => !NEUTRAL_KEYS.includes(key));
  return JSON.stringify([name, is_textbook, values, weights, high, modern_weights, goal, rules]);
}

/** The sentence for exactly this agent, goal and rules, or "" if they have not been measured. */
export function strengthOf(game: GameSettings, understand: (settings: Settings) => GameSettings): string {
  const wanted = identity(game);
  const isMatch = ({ settings }: Measured) =>
    settings.agent?.split(":")[0] === game.agent.name && identity(understand(settings)) === wanted;
  return MEASURED.find(isMatch)?.sentence() ?? "";
}
