// A script that plays one game, with one set of weights. The engine calls it once for each turn.

import { codeRandom } from "virtual:bindings";
import { msg } from "../../engine/words";
import { spelled } from "./log";
import { MemoryLimit } from "./memory";
import { Game, type Move, movesIn } from "./moves";
import { BadResult, type Instance, isPlain, type Program, realm } from "./program";
import { EXAMPLE, hasTerms, readScore, readShownScore, type Score, total } from "./scores";
import type { Weights } from "./weights";

type Call = (subject: unknown, game: Game) => unknown;

/** The engine keeps these, so that explaining a move runs none of the code. */
class Choice {
  constructor(
    readonly index: number,
    private scores: Score[],
  ) {}

  reasons(): { score: number; terms: [string, number][] }[] {
    return this.scores.map((score) => ({ score: total(score), terms: Object.entries(score) }));
  }
}

export class ScriptPlayer {
  #weights: Weights;
  /** Started at the first turn, since the engine also makes players that never play. */
  #instance: Instance | undefined;
  #memory = new MemoryLimit(() => [this.#instance?.defined.variables(), this.#instance?.scope.values]);
  #hasScored = false;

  constructor(
    private program: Program,
    weights: [name: string, value: number][],
  ) {
    this.#weights = program.guard(undefined, () => program.checkWeights(Object.fromEntries(weights)));
  }

  /** `menu` is a view of the engine's memory, which may move when the code calls `game.moves`. So it is copied. */
  choose(menu: Float32Array, turnAt: number): Choice {
    const numbers = menu.slice();
    const [moves, game] = [movesIn(numbers, turnAt), new Game(numbers, turnAt)];
    this.#instance ??= this.program.start(this.#weights);
    const { defined, scope } = this.#instance;
    const entry = typeof defined.choose === "function" ? "choose" : "score";
    realm.random = codeRandom;
    const decide = () => {
      const call = defined[entry] as Call;
      return entry === "choose" ? this.#byChoice(call, moves, game) : this.#byScore(call, moves, game);
    };
    const start = performance.now();
    const choice = this.program.guard(entry, () => scope.run(decide));
    this.program.guard(undefined, () => this.#memory.check(performance.now() - start));
    return choice;
  }

  #byScore(score: Call, moves: Move[], game: Game): Choice {
    let [best, highest] = [0, -Infinity];
    const scores = moves.map((move, index) => {
      const result = readScore(score(move, game));
      const value = total(result);
      if (value > highest) [best, highest] = [index, value];
      return result;
    });
    // Code that lists only the terms which apply may have none for some moves.
    this.#hasScored ||= scores.some(hasTerms);
    if (!this.#hasScored) {
      throw new BadResult(
        msg("score returned no terms for any move. Return a number, or named terms such as {example}.", EXAMPLE),
      );
    }
    return new Choice(best, scores);
  }

  #byChoice(choose: Call, moves: Move[], game: Game): Choice {
    // The code may sort its list.
    const choice = choose([...moves], game);
    const index = moves.indexOf(choice as Move);
    if (index < 0) {
      if (isPlain(choice))
        throw new BadResult(msg("choose must return one of the moves that it was given, not another object."));
      const value = choice instanceof Promise ? "Promise" : spelled(choice);
      throw new BadResult(msg("choose must return one of the moves that it was given, not {value}.", { value }));
    }
    return new Choice(
      index,
      moves.map((move) => readShownScore(move.score)),
    );
  }
}
