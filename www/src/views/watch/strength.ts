// One sentence on how good an agent is. Every figure is from docs/measurements.md, and a test checks that.

import type { GameSettings, Settings } from "../../engine/types";

export interface Measured {
  /** The agent and the rules that were measured. */
  settings: Settings;
  sentence: string;
}

const attack = (agent: string, rows: string, losses: string, rules: Settings = {}): Measured => ({
  settings: { agent, mode: "modern", ...rules },
  sentence: `Over 100 test games, this AI sent ${rows} garbage rows a piece, and ${losses}.`,
});

const points = (agent: string, total: string, rules: Settings = {}): Measured => ({
  settings: { agent, scoring: "classic", ...rules },
  sentence: `In tests, this AI scored ${total} points in 1,000 pieces, on average.`,
});

const lines = (agent: string, rows: number, total: string): Measured => ({
  settings: { agent, rows: `${rows}` },
  sentence: `In tests, this AI cleared ${total} lines before it lost, on average.`,
});

const estimate = (agent: string, total: string): Measured => ({
  settings: { agent },
  sentence: `This AI clears an estimated ${total} lines before it loses, on average.`,
});

const TETRIO = { ruleset: "tetrio" };

export const MEASURED: Measured[] = [
  attack("mcts", "1.031", "never lost"),
  attack("beam", "1.092", "never lost"),
  attack("network", "0.922", "never lost"),
  attack("greedy", "0.409", "lost 18 games"),
  attack("mcts", "1.136", "never lost", TETRIO),
  attack("beam", "1.161", "never lost", TETRIO),
  attack("network", "0.534", "lost 1 game", TETRIO),
  attack("greedy", "0.433", "lost 13 games", TETRIO),
  {
    settings: { agent: "beam", mode: "cheese" },
    sentence: "Over 400 test games, this AI dug through 100 rows in 195.6 pieces, on average.",
  },
  points("network", "19,102"),
  points("network:goal=score", "74,695"),
  points("beam:goal=score", "116,535", { hold: "on", preview: "3" }),
  estimate("network", "158 billion"),
  estimate("greedy:weights=dt20", "58.5 million"),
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
  return MEASURED.find(isMatch)?.sentence ?? "";
}
