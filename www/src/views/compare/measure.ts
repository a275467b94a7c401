// Does on workers what the engine asks for to measure agents.

import { engine } from "../../engine/local";
import type { Pool } from "../../engine/pool";
import { playGames, runTasks, withSandboxes } from "../../engine/tasks";
import type { Bindings, Difference, Job, MeasurementStatus, TrialTotals } from "../../engine/types";
import type { ComparisonMethod } from "./comparison-runner";
import type { Goal } from "./goals";

type Measurement = InstanceType<Bindings["Measurement"]>;

/** Single games are too many to store, so each pair's difference is kept with the agent that finished later. */
export interface ComparedFinding extends MeasurementStatus {
  differences?: Difference[];
}

/** `onFinding` is called at the start, and after each new result. */
async function measure(
  pool: Pool,
  job: Job,
  goal: Goal,
  onFinding: (finding: MeasurementStatus) => void,
): Promise<Measurement> {
  // It is left to the garbage collector, since some of its tasks may still answer after another has failed.
  const measurement = new engine.Measurement(job, goal);
  const report = () => onFinding(measurement.finding());
  report();
  for (let work = measurement.work(); work; work = measurement.work()) {
    if ("games" in work) {
      let added = 0;
      await playGames(pool, work.games, (outcomes) => {
        measurement.addGames(outcomes.slice(added));
        added = outcomes.length;
        report();
      });
    } else {
      const onResult = (totals: TrialTotals, index: number) => {
        measurement.addTrial(index, totals);
        report();
      };
      await runTasks(pool, "TrialTask", work.trials, { onResult });
    }
  }
  return measurement;
}

export const MEASURING: ComparisonMethod<Job, Goal, ComparedFinding> = {
  blank: () => ({ stage: "piloting", strength: null, obstacle: null }),
  begin(pool, goal) {
    const done = new Map<number, Measurement>();
    return async (job, place, report) => {
      const measurement = await withSandboxes(pool, [job.agent], (pool) => measure(pool, job, goal, report));
      const differences = [...done].flatMap(
        ([rivalPlace, rival]) => measurement.difference(place, rival, rivalPlace) ?? [],
      );
      done.set(place, measurement);
      report({ ...measurement.finding(), differences });
    };
  },
};
