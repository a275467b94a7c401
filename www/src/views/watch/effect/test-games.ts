// The short, hard games on which two settings of an agent are compared.

import { engine } from "../../../engine/local";
import type { ComparisonPlan, Job, Settings } from "../../../engine/types";
import { pick } from "../../../ui/settings";

export type Goal = ComparisonPlan["goal"];

export interface TestGames {
  goal: Goal;
  /** The games of the earlier setting, and those of the new one. */
  jobs: Job[];
  /** What is played, in words that follow a number. */
  name: string;
}

/** The rules of the game on screen that decide what an agent knows and can do. The others make a game easy or hard. */
const KEPT_RULES = ["mode", "ruleset", "preview", "hold"];

function taskFor(goal: Goal, { preview, hold }: ComparisonPlan["rules"]): { name: string; settings: Settings } {
  switch (goal) {
    case "survive": {
      const rows = preview > 0 || hold ? "4" : "5";
      return { name: `games on ${rows} rows`, settings: { rows } };
    }
    case "score":
      return { name: "games of 100 pieces", settings: { rows: "10", cap: "100" } };
    case "attack":
      return { name: "games under pressure", settings: { pressure: "1", cap: "50" } };
    case "dig":
      return { name: "races of 10 rows", settings: { garbage: "10", cap: "100" } };
  }
}

/** `rules` are those of the game on screen. */
export function testGames(agents: string[], rules: Settings): TestGames {
  const common = { ...pick(rules, KEPT_RULES), agents: agents.join(engine.comparisonForm({}).separator) };
  const usual = engine.planComparison(common);
  const { name, settings } = taskFor(usual.goal, usual.rules);
  const { goal, players } = engine.planComparison({ ...common, ...settings });
  const jobs = players.map(({ job, obstacle }) => {
    if (!job) throw new Error(obstacle?.text);
    // A capped game would not show how long the agent lasts.
    return goal === "survive" ? { ...job, cap: null } : job;
  });
  return { goal, jobs, name };
}
