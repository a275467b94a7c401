// The messages of a sandbox's worker, beyond those of an ordinary worker.

import type { Reply } from "../engine/protocol";
import type { Sayable } from "../engine/words";

/** The functions and weights that a script defines, and a way to read all its top-level variables. */
export type Definitions = Partial<Record<Entry | "weights", unknown>> & { variables(): unknown[] };
/** A script, wrapped in a function. Its weights pass through `declare` before anything can read them. */
export type TopLevel = (declare: (weights: unknown) => unknown) => Definitions;
export type Entry = "score" | "choose" | "tune";

export const ENTRIES = { score: "score(move, game)", choose: "choose(moves, game)" };

export interface ScriptPlace {
  source: string;
  /** The script's first and last line within the worker's text. */
  firstLine: number;
  lastLine: number;
}

/** A failure of the code. The worker is of no use after one. */
export interface Fault {
  /** The script's place among those of the sandbox. */
  script: number;
  message: Sayable;
  line?: number | undefined;
  /** The function that returned a bad result, if nothing threw. */
  resultOf?: Entry | undefined;
}

export type SandboxReply = Reply & { fault?: Fault | undefined; logs: Sayable[] };

export interface Declarations {
  weights: Record<string, number>;
  hasTune: boolean;
}

/** The sets of weights that `tune` wants played. Without `seeds`, it has finished, and the one set is its result. */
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
