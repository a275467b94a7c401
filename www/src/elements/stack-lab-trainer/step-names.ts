// What each method calls its steps: proposals, generations, or just steps.

import type { RunView } from "../../engine/types";
import { msg } from "../../engine/words";

/** The messages about step `number` of a run. */
export function stepNames({ trainer, step }: RunView, number: number, count = step) {
  if (trainer.name === "annealing") {
    return {
      name: msg("Proposal {number}", { number }),
      place: msg("Proposal {number} of {count}", { number, count }),
      slider: msg("The proposal on show"),
      previous: msg("Previous proposal"),
      next: msg("Next proposal"),
      replay: msg("Replay to proposal {number}", { number }),
      after: msg("After proposal {number}", { number }),
    };
  }
  if (trainer.name === "network") {
    return {
      name: msg("training::Step {number}", { number }),
      place: msg("training::Step {number} of {count}", { number, count }),
      slider: msg("The step on show"),
      previous: msg("Previous step"),
      next: msg("Next step"),
      replay: msg("Replay to step {number}", { number }),
      after: msg("After step {number}", { number }),
    };
  }
  return {
    name: msg("Generation {number}", { number }),
    place: msg("Generation {number} of {count}", { number, count }),
    slider: msg("The generation on show"),
    previous: msg("Previous generation"),
    next: msg("Next generation"),
    replay: msg("Replay to generation {number}", { number }),
    after: msg("After generation {number}", { number }),
  };
}
