// What a sandbox's worker says and does, beyond what any worker of the engine does.

import type { Reply } from "../engine/protocol";

/** What a script defines of the names that mean something, and a way to read all the variables of its top level. */
export type Definitions = Partial<Record<Entry | "weights", unknown>> & { variables(): unknown[] };
/** A script as the worker's text has it. Its weights pass through `declare` before anything can read them. */
export type TopLevel = (declare: (weights: unknown) => unknown) => Definitions;
export type Entry = "score" | "choose" | "tune";

export const ENTRIES = "score(move, game) or choose(moves, game)";

export interface ScriptPlace {
  source: string;
  /** The lines of the worker's text that it takes. */
  firstLine: number;
  lastLine: number;
}

/** A failure of the code. The worker is of no use after one. */
export interface Fault {
  /** The script's place among those of the sandbox. */
  script: number;
  message: string;
  line?: number | undefined;
  /** The function whose result is at fault, where no line threw. */
  resultOf?: Entry | undefined;
}

export type SandboxReply = Reply & { fault?: Fault | undefined; logs: string[] };

export interface Declarations {
  weights: Record<string, number>;
  hasTune: boolean;
}

/** What the code's own tuner asks for next or, with no `seeds`, the one set that it has ended on. */
export interface TunerStep {
  sets: Record<string, number>[];
  seeds?: string[];
}

export interface SandboxFunctions {
  declarations(): Declarations;
}

export interface OwnTuner {
  /** Takes the fitness of each set of the last step. */
  next(fitness: number[]): TunerStep;
}
