// What the site's engine has beyond the embed's: jobs, estimates and their statistics.

import { type Pool, sharedPool } from "./pool";
import type { Functions, Rules, Settings } from "./types";

export interface Job {
  rules: Rules;
  agent: string;
  seed: string;
  first: number;
  games: number;
  cap: number | null;
}

export interface Outcome {
  pieces: number;
  lines: number;
  score: number;
  capped: boolean;
}

export type Interval = [low: number, high: number];

export interface Summary {
  agent: string;
  games: number;
  capped: number;
  pieces: number;
  mean_lines: number;
  ci95: Interval;
  mean_score: number;
  mean_holes: number;
  holes_ci95: Interval;
  mean_rows_with_holes: number;
  rows_with_holes_ci95: Interval;
}

export interface Study {
  rules: Rules;
  agent: string;
  seed: string;
  moves: number;
}

export interface Estimate {
  mean_lines: number;
  ci95: Interval;
  rough: boolean;
}

export type Curve = [lines: number, alive: number][];

interface LabFunctions extends Functions {
  rules(settings: Settings): Rules;
  defaultMoves(agent: string): number;
  trials(study: Study): Study[];
  estimate(totals: unknown[]): Estimate;
  summarize(agent: string, outcomes: Outcome[]): [Summary, Curve];
  workloads(): Job[];
}

/** The shared workers, for quick calls. Long work gets a pool of its own; see `tasks.ts`. */
export const lab = sharedPool as unknown as Pool<LabFunctions>;
