// The short, hard games on which two settings of an agent are compared.

import { engine } from "../../../engine/local";
import type { ComparisonPlan, Job, Message, Settings } from "../../../engine/types";
import { msg } from "../../../engine/words";
import { pick } from "../../../ui/settings";

export type Goal = ComparisonPlan["goal"];

export interface TestGames {
  goal: Goal;
  /** The games of the earlier setting, and those of the new one. */
  jobs: Job[];
  /** What is played, such as "16 test games on 5 rows". */
  name(count: number): Message;
}

/** The rules of the game on screen that decide what an agent knows and can do. The others make a game easy or hard. */
const KEPT_RULES = ["mode", "ruleset", "preview", "hold"];

function taskFor(
  goal: Goal,
  { preview, hold }: ComparisonPlan["rules"],
): { name: TestGames["name"]; settings: Settings } {
  switch (goal) {
    case "survive": {
      const rows = preview > 0 || hold ? "4" : "5";
      return { name: (count) => msg("{count} test games on {rows} rows", { count, rows }), settings: { rows } };
    }
    case "score":
      return {
        name: (count) => msg("{count} test games of 100 pieces", { count }),
        settings: { rows: "10", cap: "100" },
      };
    case "attack":
      return {
        name: (count) => msg("{count} test games with incoming garbage", { count }),
        settings: { pressure: "1", cap: "50" },
      };
    case "dig":
      return {
        name: (count) => msg("{count} test games with 10 garbage rows", { count }),
        settings: { garbage: "10", cap: "100" },
      };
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
