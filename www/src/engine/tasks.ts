// Runs many tasks on a pool of workers. Results keep the order of the tasks, however many workers there are.

import { sandboxFor } from "./code";
import { cores, type Handle, Pool } from "./pool";
import { withObject } from "./retry";
import type { Bindings, GameResult, Job, MatchResult, Series, TaskProgress, Trial } from "./types";

interface Task<T> {
  advance(): TaskProgress<T>;
}

export interface Watchers<T> {
  onResult?(result: T, index: number): void;
  /** Awaited between slices, which is how work is paused. */
  gate?(): Promise<void> | undefined;
}

type TaskName = "SeededGamesTask" | "JobTask" | "SeriesTask" | "TrialTask";
type TaskInput = ConstructorParameters<Bindings["SeededGamesTask"]>[0] | Job | Series | Trial;

/** A job is split into at most this many parts. */
const MAX_PARTS = 200;

function runTask<T>(pool: Pool, kind: TaskName, input: TaskInput, watchers: Watchers<T>): Promise<T> {
  const open = () => pool.open(kind, input as never) as Handle<Task<T>>;
  return withObject(open, async (task) => {
    for (;;) {
      await watchers.gate?.();
      const { result } = await task.call("advance");
      if (result !== null) return result;
    }
  });
}

export async function runTasks<T>(
  pool: Pool,
  kind: TaskName,
  inputs: TaskInput[],
  watchers: Watchers<T> = {},
): Promise<T[]> {
  const results: T[] = [];
  const waiting = inputs.entries();
  let hasFailed = false;
  const lane = async () => {
    for (const [index, input] of waiting) {
      // The pool may have other work, which should not wait behind tasks that nobody wants.
      if (hasFailed) return;
      const result = await runTask(pool, kind, input, watchers);
      results[index] = result;
      watchers.onResult?.(result, index);
    }
  };
  // Each worker gets two tasks at a time, so that it has work while its last answer is on its way.
  await Promise.all(Array.from({ length: 2 * pool.size }, lane)).catch((error) => {
    hasFailed = true;
    throw error;
  });
  return results;
}

/** Plays a job in parts. `onGames` gets the finished games from the first on, up to the first unfinished one. */
async function playInParts<Result>(
  pool: Pool,
  kind: TaskName,
  job: Job | Series,
  onGames?: (outcomes: Result[]) => void,
): Promise<Result[]> {
  const size = Math.ceil(job.games / MAX_PARTS);
  const parts = Array.from({ length: Math.ceil(job.games / size) }, (_, index) => ({
    ...job,
    first: job.first + index * size,
    games: Math.min(size, job.games - index * size),
  }));
  // Short games end first, so counting games as they end would make every agent look weak at the start.
  const finished = new Map<number, Result[]>();
  const outcomes: Result[] = [];
  let next = 0;
  const onResult = (result: Result[], index: number) => {
    finished.set(index, result);
    for (let part = finished.get(next); part; part = finished.get(++next)) outcomes.push(...part);
    if (index < next) onGames?.(outcomes);
  };
  await runTasks(pool, kind, parts, { onResult });
  return outcomes;
}

export function playGames(pool: Pool, job: Job, onGames?: (outcomes: GameResult[]) => void): Promise<GameResult[]> {
  return playInParts(pool, "JobTask", job, onGames);
}

export function playMatches(pool: Pool, series: Series, onMatches: (results: MatchResult[]) => void): Promise<unknown> {
  return playInParts(pool, "SeriesTask", series, onMatches);
}

/** Does work on `pool` or, if any of the agents is code, on as many sandboxes, which end with the work or the pool. */
export async function withSandboxes<T>(pool: Pool, agents: string[], work: (pool: Pool) => Promise<T>): Promise<T> {
  const shared = await sandboxFor(...agents);
  if (!shared) return work(pool);
  const own = new Pool(pool.size, shared.build);
  pool.dependants.add(own);
  try {
    if (pool.isClosed) own.close();
    return await work(own);
  } finally {
    own.close();
    pool.dependants.delete(own);
  }
}

/** Gives `work` a new pool, and closes the pool afterwards. */
export async function withWorkers<T>(work: (pool: Pool) => Promise<T>, size = cores): Promise<T> {
  const pool = new Pool(size);
  try {
    return await work(pool);
  } finally {
    pool.close();
  }
}
