// One decision of the Hamming network, in steps: each neuron is scored, and then the MAXNET runs.

import type { Cell, Grid, Layer, Neuron, Piece, Trace } from "../../engine/types";
import { t } from "../../engine/words";
import { moveLabel } from "../../ui/format";

/** A neuron, with its place in the network. */
export interface PlacedNeuron extends Neuron {
  layer: Layer;
  /** Which layer that is, from 0. */
  row: number;
  /** The first column of its box, and the row above that box. */
  left: number;
  top: number;
}

/** A cell that adds to W·P: a new hole, or one that stays open to the sky. */
export interface Cost {
  cell: Cell;
  amount: number;
  isHole: boolean;
}

/** The network at one step. */
export interface NetworkState {
  /** Each neuron's activity against the strongest, from 0 to 1. One that has not been scored has none. */
  levels: (number | undefined)[];
  /** The neuron that is being scored, or the one that has won. */
  focus: number | undefined;
  /** The MAXNET's round, once it has begun. */
  round: number | undefined;
}

/** Rounds away floating-point noise. */
export const tidy = (value: number) => `${Number(value.toFixed(2))}`;

/** P times the neuron's row of W, cell by cell. */
export function costsOf({ layer: { pose, width }, pattern, left, top }: PlacedNeuron): Cost[] {
  return pose.flatMap((amount, index): Cost[] => {
    const cell: Cell = [left + (index % width), top - 1 - Math.floor(index / width)];
    return amount > 0 && pattern[index] ? [{ cell, amount, isHole: amount === 1 }] : [];
  });
}

export class Decision {
  /** In the order of the MAXNET's activities. */
  readonly units: PlacedNeuron[];

  constructor(
    readonly trace: Trace,
    readonly board: Grid,
    readonly piece: Piece,
    /** How many pieces were played before it. */
    readonly pieces: number,
  ) {
    this.units = trace.layers.flatMap((layer, row) =>
      layer.neurons.map((neuron) => ({
        ...neuron,
        layer,
        row,
        left: Math.min(...neuron.cells.map(([x]) => x)),
        top: Math.max(...neuron.cells.map(([, y]) => y)) + 1,
      })),
    );
  }

  get lastStep(): number {
    return this.units.length + this.trace.rounds.length - 1;
  }

  isAboutSameTurn(other: Decision): boolean {
    return `${[this.pieces, this.piece, this.board]}` === `${[other.pieces, other.piece, other.board]}`;
  }

  at(step: number): NetworkState {
    const isScoring = step < this.units.length;
    const [round = 0, activities = []] = this.trace.rounds[isScoring ? 0 : step - this.units.length] ?? [];
    const strongest = Math.max(...activities, Number.MIN_VALUE);
    const levels = activities.map((activity, index) => (index <= step ? activity / strongest : undefined));
    if (isScoring) return { levels, focus: step, round: undefined };
    return { levels, focus: step === this.lastStep ? levels.indexOf(1) : undefined, round };
  }

  move({ cells }: PlacedNeuron): string {
    return moveLabel({ piece: this.piece, cells, hold: this.trace.hold });
  }

  /** A neuron's score, written out as a sum. */
  sum(unit: PlacedNeuron): string {
    const holes = costsOf(unit).filter(({ isHole }) => isHole).length;
    return t("{move} scores {start} − {holes} for holes − {open} for open cells − {height} for height = {output}.", {
      move: this.move(unit),
      start: tidy(unit.output + unit.distance + unit.bias),
      holes,
      open: tidy(unit.distance - holes),
      height: unit.bias,
      output: tidy(unit.output),
    });
  }

  sentence(step: number): string {
    const { levels, focus, round } = this.at(step);
    const unit = this.units[focus ?? -1];
    const { total_rounds: rounds } = this.trace;
    if (unit && round === undefined) return this.sum(unit);
    if (unit) {
      return t("After {rounds|# round|# rounds}, one neuron is left. The AI plays its move: {move}.", {
        rounds,
        move: this.move(unit),
      });
    }
    const all = levels.length;
    if (!round)
      return t("All {all} scores enter the MAXNET. In each round, every neuron lowers all the others.", { all });
    const left = levels.filter(Boolean).length;
    return t("Round {round} of {rounds}: {left} of {all|# neuron|# neurons} left.", { round, rounds, left, all });
  }
}
