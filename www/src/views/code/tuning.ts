// The games of a run that tunes own code: its steps, by one of the three methods or by the code's own `tune`, and
// the test at its end.

import type { OwnTuner } from "../../code/protocol";
import { engine } from "../../engine/local";
import { type Handle, Pool } from "../../engine/pool";
import { runTasks, withSandboxes } from "../../engine/tasks";
import type { Settings, TaskResult, TuningTest } from "../../engine/types";
import type { Runnable } from "./code-draft";
import { declaredIn, sourceWithWeights, specWithWeights, type Weights, writtenWeights } from "./weights";

export const OWN_METHOD = "own";
/** The budget in pieces for a built-in method. A modern piece takes longer, but gives more information. */
const BUDGETS = { research: 1_000_000, modern: 400_000 };
const SEED = "1";

export interface TuningStep {
  /** The pieces played up to its end. */
  pieces: number;
  /** The best and the mean fitness of the step's sets of weights. */
  best: number;
  mean: number;
  /** The fitness of each set. To resume after a pause, all steps' values are fed to a new tuner. */
  fitness: number[][];
}

/** The code as it was tested, with one of its two sets of weights. */
export interface TestedVersion {
  source: string;
  weights: Weights;
}

export interface TuningResult {
  test: TuningTest;
  old: TestedVersion & { texts: Record<string, string> };
  new: TestedVersion;
}

/** A run as plain data, which is how it is stored. */
export interface TuningRun {
  /** The code and its weights at the start. Later edits do not change what is tuned. */
  spec: string;
  start: Weights;
  method: string;
  /** The settings of the games. */
  course: Settings;
  steps: TuningStep[];
  /** The best weights so far. */
  champion: Weights;
  /** There are to be no more steps. The test follows. */
  hasEnded: boolean;
  result?: TuningResult;
}

/** Undefined for the code's own tuner, which ends when it returns. */
export function budgetOf({ method, course }: TuningRun): number | undefined {
  return method === OWN_METHOD ? undefined : BUDGETS[course.mode ? "modern" : "research"];
}

export function piecesOf({ steps }: TuningRun): number {
  return steps.at(-1)?.pieces ?? 0;
}

/** Adds steps to a run until it is over. Closing the pool stops it, with an error. */
export function playSteps(pool: Pool, run: TuningRun, onStep: () => void): Promise<void> {
  return withSandboxes(pool, [run.spec], (players) => new Stepper(players, run, onStep).play());
}

class Stepper {
  constructor(
    private players: Pool,
    private run: TuningRun,
    private onStep: () => void,
  ) {}

  play(): Promise<void> {
    const budget = budgetOf(this.run);
    return budget ? this.#byMethod(budget) : this.#byOwnCode();
  }

  async #byMethod(budget: number): Promise<void> {
    const { run } = this;
    const names = Object.keys(run.start);
    const named = (vector: ArrayLike<number>) => Object.fromEntries(names.map((name, at) => [name, vector[at] ?? 0]));
    const tuning = new engine.Tuning(run.method, Float64Array.from(Object.values(run.start)), SEED);
    for (const { fitness } of run.steps) tuning.tell(fitness);
    while (piecesOf(run) < budget) {
      const { sets, seeds } = tuning.ask();
      tuning.tell(await this.#step(sets.map(named), seeds, ({ fitness }) => fitness));
      this.#setChampion(named(tuning.champion()));
    }
  }

  async #byOwnCode(): Promise<void> {
    // Games change the code's weights, so its tuner has a worker to itself.
    const own = new Pool(1, this.players.build);
    this.players.dependants.add(own);
    const tuner = own.open("OwnTuner" as "RandomStream", SEED) as unknown as Handle<OwnTuner>;
    let asked = await tuner.call("next", []);
    for (const { fitness } of this.run.steps) if (asked.seeds) asked = await tuner.call("next", fitness.flat());
    while (asked.seeds) {
      const means = (await this.#step(asked.sets, asked.seeds, ({ mean }) => [mean])).flat();
      this.#setChampion(asked.sets[means.indexOf(Math.max(...means))] ?? {});
      asked = await tuner.call("next", means);
    }
    this.#setChampion(asked.sets[0] ?? {});
  }

  async #step(sets: Weights[], seeds: string[], fitnessOf: (marks: TaskResult) => number[]): Promise<number[][]> {
    const { course, spec, steps } = this.run;
    const tasks = sets.map((weights) => ({ course, agent: specWithWeights(spec, weights), seeds }));
    const marks = await runTasks<TaskResult>(this.players, "SeededGamesTask", tasks);
    const means = marks.map(({ mean }) => mean);
    const fitness = marks.map(fitnessOf);
    steps.push({
      pieces: marks.reduce((sum, { pieces }) => sum + pieces, piecesOf(this.run)),
      best: Math.max(...means),
      mean: means.reduce((sum, mean) => sum + mean) / means.length,
      fitness,
    });
    return fitness;
  }

  #setChampion(weights: Weights): void {
    const rounded = Object.entries(weights).map(([name, value]) => [name, Number(value.toPrecision(3))]);
    this.run.champion = { ...this.run.start, ...Object.fromEntries(rounded) };
    this.onStep();
  }
}

/** Plays `code` as it is, and with the run's champion, on games that tuning never saw. */
export async function testChampion(pool: Pool, { course, champion }: TuningRun, code: Runnable): Promise<TuningResult> {
  const { source, spec, weights } = code;
  const tuned = declaredIn(code, champion);
  const seeds = engine.tuningTestSeeds(SEED, Float64Array.from(Object.values(weights)));
  const test = await withSandboxes(pool, [spec], async (players) => {
    const figures = async (agent: string) => {
      const games = seeds.map((seed) => ({ course, agent, seeds: [seed] }));
      return Float64Array.from(await runTasks<TaskResult>(players, "SeededGamesTask", games), ({ mean }) => mean);
    };
    return engine.judgeTuning(course, await figures(spec), await figures(specWithWeights(spec, tuned)));
  });
  return {
    test,
    old: { source, weights, texts: await writtenWeights(source) },
    new: { source: await sourceWithWeights(source, tuned), weights: tuned },
  };
}
