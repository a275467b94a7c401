// The three pictures that each method has of a step.

import { nudgedWeights, proposalDots, proposalTable } from "./annealing";
import { sampleTable, scatter, spreads } from "./cross-entropy";
import { breeding, generationTable, populationBits } from "./genetic";
import { lessonFigure } from "./lesson";
import type { Drawing, StepContext } from "./shapes";

export function stepFigure(name: "step" | "weights" | "table", context: StepContext): Drawing | undefined {
  const { picture } = context.step;
  switch (picture.method) {
    case "annealing":
      return { step: proposalDots, weights: nudgedWeights, table: proposalTable }[name](context, picture);
    case "genetic":
      return { step: breeding, weights: populationBits, table: generationTable }[name](context, picture);
    case "cross-entropy":
      return { step: scatter, weights: spreads, table: sampleTable }[name](context, picture);
    case "network":
      return name === "step" ? lessonFigure(context, picture) : undefined;
  }
}
