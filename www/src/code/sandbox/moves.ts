// The moves and the game as code sees them. src/agents/code/move_list.rs has the form in which they come.

import { codeMoves, codeRandom } from "virtual:bindings";
import { featureCount, pieces, readFeatures } from "virtual:menu";
import type { Cell, Piece } from "../../engine/types";
import { msg } from "../../engine/words";
import { complaint } from "./complaints";
import { harden } from "./lockdown";
import { cut, spelled } from "./log";

const WIDTH = 10;
const SPINS = ["none", "mini", "full"];
const MODES = ["research", "modern", "cheese", "versus"];
const CELLS_AT = 3;
const FEATURES_AT = CELLS_AT + 8;
const HEIGHT_AT = FEATURES_AT + featureCount;
/** The text of each row, by its bits. */
const ROWS = Array.from({ length: 1 << WIDTH }, (_, bits) =>
  Array.from({ length: WIDTH }, (_, x) => ((bits >> x) & 1 ? "#" : ".")).join(""),
);
const BITS = new Map(ROWS.map((row, bits) => [row, bits]));

/** Most code looks at only part of a move, so each part is made when it is first asked for. */
export class Move {
  readonly piece: Piece | undefined;
  readonly hold: boolean;
  readonly spin: string | undefined;
  /** What `choose` may set, for the why panel. */
  score: unknown;
  #numbers: Float32Array;
  #at: number;
  #features: Record<string, number> | undefined;
  #board: string[] | undefined;

  constructor(numbers: Float32Array, at: number) {
    this.#numbers = numbers;
    this.#at = at;
    this.piece = pieces[this.#number(0)];
    this.hold = this.#number(1) === 1;
    this.spin = SPINS[this.#number(2)];
  }

  get cells(): Cell[] {
    return [0, 2, 4, 6].map((cell) => [this.#number(CELLS_AT + cell), this.#number(CELLS_AT + cell + 1)]);
  }

  get features(): Record<string, number> {
    this.#features ??= readFeatures(this.#numbers, this.#at + FEATURES_AT);
    return this.#features;
  }

  get board(): string[] {
    if (this.#board) return this.#board;
    this.#board = [];
    for (let row = 1; row <= this.#number(HEIGHT_AT); row++)
      this.#board.push(ROWS[this.#number(HEIGHT_AT + row)] ?? "");
    return this.#board;
  }

  toJSON(): object {
    return { ...this, cells: this.cells, board: this.board, features: this.features };
  }

  #number(offset: number): number {
    return this.#numbers[this.#at + offset] as number;
  }
}

export function movesIn(numbers: Float32Array, end = numbers.length): Move[] {
  const moves: Move[] = [];
  for (let at = 0; at < end; at += HEIGHT_AT + 1 + (numbers[at + HEIGHT_AT] as number)) {
    moves.push(new Move(numbers, at));
  }
  return moves;
}

function bitsOf(row: unknown): number {
  const bits = BITS.get(row as string) ?? (typeof row === "string" ? BITS.get(row.replace(/[^.]/g, "#")) : undefined);
  if (bits === undefined)
    throw complaint(
      msg("a row must be text of {count} characters, not {value}", { count: WIDTH, value: cut(spelled(row)) }),
    );
  return bits;
}

function movesOn(board: unknown, piece: Piece): Move[] {
  if (!Array.isArray(board)) throw complaint(msg("game.moves needs a board, such as move.board, and then a piece"));
  if (!pieces.includes(piece))
    throw complaint(
      msg("a piece must be one of {pieces}, not {value}", { pieces: pieces.join(""), value: cut(spelled(piece)) }),
    );
  return movesIn(codeMoves(new Uint16Array(board.map(bitsOf)), pieces.indexOf(piece)));
}

/** A turn. Its numbers are read only if the code wants to know, which may be many moves later. */
export class Game {
  readonly moves = movesOn;
  readonly random = codeRandom;
  #numbers: Float32Array;
  #at: number;
  #facts: object | undefined;

  constructor(numbers: Float32Array, at: number) {
    this.#numbers = numbers;
    this.#at = at;
  }

  static {
    for (const name of ["mode", "rows", "board", "piece", "preview", "held", "combo", "backToBack", "pending"]) {
      Object.defineProperty(Game.prototype, name, {
        get(this: Game) {
          return Reflect.get(this.toJSON(), name);
        },
      });
    }
  }

  toJSON(): object {
    if (this.#facts) return this.#facts;
    const [mode = 0, rows, combo, backToBack, pending, held = -1, shown, ...rest] = this.#numbers.subarray(this.#at);
    const [piece, ...preview] = rest.slice(0, shown).map((piece) => pieces[piece]);
    this.#facts = {
      mode: MODES[mode],
      rows,
      piece,
      preview,
      held: pieces[held] ?? null,
      combo,
      backToBack: backToBack === 1,
      pending,
      board: rest.slice(shown).map((bits) => ROWS[bits]),
    };
    return this.#facts;
  }
}

/** In a match, neither code may change what the other is given. */
export function hardenMoves(): void {
  harden(Move, Game, movesOn, codeRandom);
}
