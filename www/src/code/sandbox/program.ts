// One script in a sandbox: what it defines, and how its failures are reported.

import { codeRandom, RandomStream } from "virtual:bindings";
import type { Message } from "../../engine/types";
import { msg, type Sayable, words } from "../../engine/words";
import {
  type Declarations,
  type Definitions,
  ENTRIES,
  type Entry,
  type Fault,
  type ScriptPlace,
  type TopLevel,
} from "../protocol";
import { complaintIn } from "./complaints";
import { cut, muted, shortened, spelled } from "./log";
import { Scope } from "./scope";
import { Declaration, type Weights } from "./weights";

const MAX_WEIGHTS = 100;

/** What `Math.random` gives at present, and the first failure of any script. */
export const realm: { random(): number; fault?: Fault } = { random: codeRandom };

/** A result that the code should not have returned. */
export class BadResult extends Error {
  readonly detail: Message;

  constructor(detail: Message) {
    super(words(detail));
    this.detail = shortened(detail);
  }
}

/** What the code threw, for the page to show. */
function thrown(error: unknown): Sayable {
  const text = cut(spelled(error));
  return complaintIn(error, text) ?? text;
}

export function isPlain(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !(value instanceof Promise);
}

function entriesOf(record: object): [string, unknown][] {
  return Object.entries(record instanceof Map ? Object.fromEntries(record) : record);
}

/** What one run of a script's top level has made. No two games share one. */
export interface Instance {
  defined: Definitions;
  scope: Scope;
}

export class Program {
  readonly declarations: Declarations;

  constructor(
    private index: number,
    private place: ScriptPlace,
    private topLevel: TopLevel,
  ) {
    const declaration = new Declaration({});
    const { defined } = this.#run(declaration);
    this.declarations = { weights: declaration.declared, hasTune: typeof defined.tune === "function" };
  }

  /** Fresh code with some weights set. What the top level logs was shown when the script loaded. */
  start(weights: Weights): Instance {
    return muted(() => this.#run(new Declaration(weights)));
  }

  /** Runs some of the code. An error unwinds through the engine, which cannot be trusted after that. */
  guard<T>(entry: Entry | undefined, run: () => T): T {
    try {
      return run();
    } catch (error) {
      throw this.blame(entry, error);
    }
  }

  blame(entry: Entry | undefined, error: unknown): Error {
    const isOwn = error instanceof BadResult;
    const message = isOwn ? error.detail : thrown(error);
    realm.fault ??= { script: this.index, message, line: isOwn ? undefined : this.#lineOf(error), resultOf: entry };
    return new Error(words(message));
  }

  /** Refuses a weight that the code does not declare, or that is no number. */
  checkWeights(weights: unknown): Record<string, number> {
    if (!isPlain(weights))
      throw new BadResult(
        msg("a set of weights must be an object of numbers, not {value}", { value: spelled(weights) }),
      );
    const entries = entriesOf(weights).map(([name, value]) => {
      if (!Object.hasOwn(this.declarations.weights, name))
        throw new BadResult(msg("the code declares no weight called {name}", { name }));
      if (!Number.isFinite(value))
        throw new BadResult(msg("the weight {name} must be a number, not {value}", { name, value: spelled(value) }));
      return [name, value];
    });
    return Object.fromEntries(entries);
  }

  #run(declaration: Declaration): Instance {
    const [scope, dice] = [new Scope(), new RandomStream("1")];
    realm.random = () => dice.roll();
    const run = () => {
      const defined = this.topLevel((weights) => declaration.intercept(weights));
      declaration.finish(defined.weights);
      if (typeof defined.score !== "function" && typeof defined.choose !== "function") {
        throw new BadResult(msg("The code must define {score} or {choose}.", ENTRIES));
      }
      if (Object.keys(declaration.declared).length > MAX_WEIGHTS) {
        throw new BadResult(msg("The code may declare at most {count} weights.", { count: MAX_WEIGHTS }));
      }
      return defined;
    };
    return { defined: this.guard(undefined, () => scope.run(run)), scope };
  }

  /** The innermost of the script's own lines in an error's stack. Every browser ends a frame in `:line:column`. */
  #lineOf(error: unknown): number | undefined {
    const { firstLine, lastLine } = this.place;
    const frames = `${error instanceof Error && error.stack}`.matchAll(/:(\d+):\d+\)?$/gm);
    const line = Array.from(frames, (frame) => Number(frame[1])).find((line) => line >= firstLine && line <= lastLine);
    return line && line - firstLine + 1;
  }
}
