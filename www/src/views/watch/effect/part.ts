// Plays two settings of an agent on the same pieces, and says how they differ. It is loaded after the first change.

import { engine } from "../../../engine/local";
import { Pool } from "../../../engine/pool";
import { playGames, withSandboxes } from "../../../engine/tasks";
import type { Bindings, GameResult, Job, Message, Settings } from "../../../engine/types";
import { msg } from "../../../engine/words";
import { describeEffect, type Effect } from "./sentence";
import { type Goal, testGames } from "./test-games";

export interface AgentChange {
  /** The spec before the change, and the one after it. */
  agents: string[];
  rules: Settings;
}

/** Every look at the results is a chance for a false verdict, so there are only these few. */
const SAMPLE_SIZES = [8, 16, 32, 64, 128];
const BUDGET_MS = 30_000;
const MAX_KEPT_JOBS = 8;

/** The finished games of recent settings, oldest first. A setting is compared again with the one that follows it. */
const kept = new Map<string, GameResult[]>();

/** The first `count` games of a job. */
async function firstGames(pool: Pool, job: Job, count: number): Promise<GameResult[]> {
  const key = JSON.stringify(job);
  const known = kept.get(key) ?? [];
  kept.delete(key);
  kept.set(key, known);
  for (const old of [...kept.keys()].slice(0, -MAX_KEPT_JOBS)) kept.delete(old);
  const first = known.length;
  if (first < count) {
    await playGames(pool, { ...job, first, games: count - first }, (games) => {
      known.push(...games.slice(known.length - first));
    });
  }
  return known.slice(0, count);
}

/** A measurement of games that have been played already. They serve as its pilot games too. */
function measured(job: Job, goal: Goal, games: GameResult[]): InstanceType<Bindings["Measurement"]> {
  const measurement = new engine.Measurement({ ...job, games: games.length }, goal);
  for (let work = measurement.work(); work && "games" in work; work = measurement.work()) {
    measurement.addGames(games.slice(0, work.games.games));
  }
  return measurement;
}

async function compare(pool: Pool, jobs: Job[], goal: Goal, count: number): Promise<Effect> {
  const side = async (job: Job) => {
    const games = await firstGames(pool, job, count);
    const measurement = measured(job, goal, games);
    // The engine judges survival by lines, but how long a game lasts is its pieces.
    const figure = goal === "survive" ? engine.summarize(job, games).mean_pieces : measurement.finding().strength?.mean;
    return { measurement, figure: figure ?? Number.NaN };
  };
  const [before, after] = [await side(jobs[0] as Job), await side(jobs[1] as Job)];
  const difference = before.measurement.difference(0, after.measurement, 1);
  const isBetter = difference?.verdict === "settled" ? difference.better === 1 : undefined;
  return { goal, games: count, isBetter, ratio: after.figure / before.figure };
}

/**
 * Calls `say` with a sentence after each sample size. It ends when two sizes in a row give the same settled verdict,
 * when the budget is spent, or at once and in silence when `signal` is aborted.
 */
export async function measureChange(
  { agents, rules }: AgentChange,
  say: (sentence: Message) => void,
  signal: AbortSignal,
): Promise<void> {
  if (signal.aborted) return;
  const { goal, jobs, name } = testGames(agents, rules);
  const spare = new Pool(1);
  const stop = () => spare.close();
  const timer = setTimeout(stop, BUDGET_MS);
  signal.addEventListener("abort", stop);
  let effect: Effect | undefined;
  try {
    await withSandboxes(spare, agents, async (pool) => {
      for (const count of SAMPLE_SIZES) {
        const earlier = effect;
        effect = await compare(pool, jobs, goal, count);
        if (signal.aborted || (effect.isBetter !== undefined && effect.isBetter === earlier?.isBetter)) return;
        say(describeEffect(effect, name, false));
      }
    });
  } catch (error) {
    // Closing the pool makes its work fail.
    if (!spare.isClosed) throw error;
  } finally {
    clearTimeout(timer);
    stop();
  }
  if (!signal.aborted)
    say(effect ? describeEffect(effect, name, true) : msg("These settings are too slow to test here."));
}
