// Runs a comparison, and keeps the results of recent ones. Results are stored under the games that gave them, so
// they are only ever shown with their own settings.

import { html, nothing } from "lit";
import { checked } from "../../engine/checked";
import { cores, Pool } from "../../engine/pool";
import { causeOf } from "../../engine/protocol";
import type { MeasurementStage } from "../../engine/types";
import { type Sayable, t } from "../../engine/words";
import type { Storage } from "../../ui/storage";

const STORAGE_KEY = "stacklab.findings";
const MAX_KEPT = 8;

/** The games of each agent or pair, and what they are judged by. */
export interface Comparison<Job, Goal> {
  jobs: Job[];
  goal: Goal;
}

/** How one kind of comparison is measured. */
export interface ComparisonMethod<Job, Goal, Finding> {
  /** What is known before anything has been played. */
  blank(): Finding;
  /** Starts a comparison. The returned function measures one job, and rejects if that fails. */
  begin(pool: Pool, goal: Goal): (job: Job, place: number, report: (found: Finding) => void) => Promise<unknown>;
}

/** A finding, or a blank one with the message of the failure that ended its games. */
export type Fallible<Finding> = Finding & { failure?: Sayable };

interface StoredComparison<Finding> {
  label: string;
  findings: Fallible<Finding>[];
}

/** The key under which a comparison is stored: the version of Stacklab, the goal and the games. */
function labelOf({ jobs, goal }: Comparison<unknown, unknown>): string {
  return JSON.stringify([VERSION, goal, jobs]);
}

const versionIn = (label: string) => label.split('"')[1];

/** Version 0.2.0 stored these beside a job's rules, and only if they were not the defaults. */
const MODE_RULES = { mode: "research", ruleset: "guideline", pressure: 0, garbage: 100 };

/** The goal and the games of a label, in one spelling for every version. */
function gamesIn(label: string): string {
  const [, goal, jobs] = JSON.parse(label);
  const flat = ({ rules, ...job }: { rules?: object }) => Object.entries({ ...MODE_RULES, ...rules, ...job }).sort();
  return JSON.stringify([goal, jobs.map(flat)]);
}

export class ComparisonRunner<Job, Goal, Finding extends { stage: MeasurementStage }> {
  #running: (StoredComparison<Finding> & { pool: Pool }) | undefined;
  /** Newest first. They are here too because storage may be full or forbidden. */
  #kept: StoredComparison<Finding>[];

  constructor(
    private method: ComparisonMethod<Job, Goal, Finding>,
    private storage: Storage,
    private onChange: () => void,
  ) {
    this.#kept = this.#stored();
    addEventListener("storage", ({ key }) => (key === null || key === STORAGE_KEY) && this.#takeUpStored());
    addEventListener("pagehide", () => this.#running && this.#keep(this.#running));
  }

  /** The results for each agent, if this comparison has been run. */
  findings(comparison: Comparison<Job, Goal>): Fallible<Finding>[] | undefined {
    return this.#latest(comparison)?.findings;
  }

  /** Says so if another version gave the findings, since it may have measured in another way. */
  versionNote(comparison: Comparison<Job, Goal>): unknown {
    const version = versionIn(this.#latest(comparison)?.label ?? "") ?? VERSION;
    if (version === VERSION) return nothing;
    return html`<p class="hint">${t("Measured by Stacklab {version}. Play the games again to get results for this version.", { version })}</p>`;
  }

  #latest(comparison: Comparison<Job, Goal>): StoredComparison<Finding> | undefined {
    const games = gamesIn(labelOf(comparison));
    return [this.#running, ...this.#kept].find((stored) => stored && gamesIn(stored.label) === games);
  }

  isRunning(comparison: Comparison<Job, Goal>): boolean {
    return this.#running?.label === labelOf(comparison);
  }

  /** Measures each agent, and stops any other comparison. One agent's failure does not stop the others. */
  async run(comparison: Comparison<Job, Goal>): Promise<void> {
    this.stop();
    const findings: Fallible<Finding>[] = comparison.jobs.map(() => this.method.blank());
    const run = { label: labelOf(comparison), findings, pool: new Pool(cores) };
    this.#running = run;
    this.onChange();
    const measure = this.method.begin(run.pool, comparison.goal);
    const measureOne = async (job: Job, place: number) => {
      const record = (finding: Fallible<Finding>) => {
        // Stopping makes the tasks fail, and some tasks may still answer after another has failed.
        if (this.#running !== run || findings[place]?.failure !== undefined) return;
        findings[place] = finding;
        this.onChange();
      };
      try {
        await measure(job, place, record);
      } catch (error) {
        record({ ...this.method.blank(), failure: causeOf(error) });
      }
    };
    await Promise.all(comparison.jobs.map(measureOne));
    if (this.#running === run) this.stop();
  }

  stop(): void {
    if (!this.#running) return;
    this.#running.pool.close();
    this.#keep(this.#running);
    this.#running = undefined;
    this.onChange();
  }

  #keep({ label, findings }: StoredComparison<Finding>): void {
    // Unfinished results must not replace finished ones for the same games.
    const earlier = this.#kept.find((stored) => gamesIn(stored.label) === gamesIn(label))?.findings;
    const wasStopped = findings.some(({ stage, failure }) => stage !== "done" && failure === undefined);
    if (wasStopped && earlier?.every(({ stage }) => stage === "done")) return;
    const withThis = (comparisons: StoredComparison<Finding>[]) =>
      [{ label, findings }, ...comparisons.filter((other) => gamesIn(other.label) !== gamesIn(label))].slice(
        0,
        MAX_KEPT,
      );
    this.#kept = withThis(this.#kept);
    // Another tab may have stored comparisons of its own.
    this.storage.write(STORAGE_KEY, JSON.stringify(withThis(this.#stored())));
  }

  /** Reads the comparisons that another tab or an import has stored. */
  #takeUpStored(): void {
    const isNew = ({ label }: StoredComparison<Finding>) => !this.#kept.some((stored) => stored.label === label);
    this.#kept.push(...this.#stored().filter(isNew));
    this.onChange();
  }

  #stored(): StoredComparison<Finding>[] {
    const read = (): StoredComparison<Finding>[] => JSON.parse(this.storage.read(STORAGE_KEY).get("") ?? "[]");
    const isWhole = ({ label, findings }: StoredComparison<Finding>) =>
      gamesIn(label) && findings.every(({ stage }) => stage);
    return checked(() => read().filter(isWhole)).value ?? [];
  }
}
