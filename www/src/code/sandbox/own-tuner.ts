// Runs a script's own `tune`. Each time that it asks for fitness, the page is told, and plays the games.

import { RandomStream } from "virtual:bindings";
import { msg } from "../../engine/words";
import type { TunerStep } from "../protocol";
import { complaint } from "./complaints";
import { spelled } from "./log";
import { BadResult, type Instance, type Program, realm } from "./program";
import { Scope } from "./scope";

const MAX_SETS = 1000;
const MAX_GAMES = 100_000;

type Tune = (lab: object) => unknown;

export class Tuner {
  #dice: RandomStream;
  #instance: Instance;
  /** The pending promises: the page waits for the next step, and the code for the fitness. */
  #page: { resolve(step: TunerStep): void; reject(error: Error): void } | undefined;
  #code: ((fitness: number[]) => void) | undefined;

  constructor(
    private program: Program,
    seed: string,
  ) {
    this.#dice = new RandomStream(seed);
    this.#instance = program.start({});
  }

  next(fitness: number[]): Promise<TunerStep> {
    const isFirst = !this.#page;
    const step = new Promise<TunerStep>((resolve, reject) => {
      this.#page = { resolve, reject };
    });
    const waiting = this.#code;
    this.#code = undefined;
    // The code goes on after this has returned.
    this.#instance.scope.enter();
    if (isFirst) this.#run();
    else waiting?.(fitness);
    return step.finally(Scope.leave);
  }

  async #run(): Promise<void> {
    const { program } = this;
    realm.random = () => this.#dice.roll();
    const lab = { random: realm.random, fitness: (sets: unknown, seeds: unknown) => this.#ask(sets, seeds) };
    try {
      const best = program.checkWeights(await (this.#instance.defined.tune as Tune)(lab));
      this.#page?.resolve({ sets: [best] });
    } catch (error) {
      this.#page?.reject(program.blame("tune", error));
    }
  }

  #ask(sets: unknown, seeds: unknown): Promise<number[]> {
    if (this.#code)
      throw complaint(
        msg("await each call of fitness before you make the next. One call can take many sets of weights"),
      );
    if (!Array.isArray(sets) || !Array.isArray(seeds) || sets.length === 0 || seeds.length === 0) {
      throw complaint(msg("fitness needs a list of sets of weights, and a list of seeds"));
    }
    if (sets.length > MAX_SETS || sets.length * seeds.length > MAX_GAMES) {
      throw complaint(
        msg("one call of fitness may ask for at most {sets} sets and {games} games", {
          sets: MAX_SETS,
          games: MAX_GAMES,
        }),
      );
    }
    const odd = seeds.find((seed) => !Number.isSafeInteger(seed) || seed < 0);
    if (odd !== undefined)
      throw complaint(msg("a seed must be a whole number, 0 or more, not {value}", { value: spelled(odd) }));
    let checked: Record<string, number>[];
    try {
      checked = sets.map((set) => this.program.checkWeights(set));
    } catch (error) {
      // The new error has a stack trace with the line of the code's call.
      throw error instanceof BadResult ? complaint(error.detail) : error;
    }
    this.#page?.resolve({ sets: checked, seeds: seeds.map(String) });
    return new Promise((resolve) => {
      this.#code = resolve;
    });
  }
}
