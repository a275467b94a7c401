// Finds out whether two agents are about to play different moves, before either move is shown.

import type { Cell, Grid, Piece } from "../../engine/types";
import type { StackLab } from "../stack-lab/stack-lab";
import type { Pair } from "./setup";

export interface NextMove {
  piece: Piece;
  cells: Cell[];
  hold: boolean;
}

export interface Disagreement {
  /** How many pieces both agents have played in the same way, and the board after those. */
  pieces: number;
  board: Grid;
  agent: NextMove;
  rival: NextMove;
}

async function nextMove(board: StackLab, signal: AbortSignal): Promise<NextMove | undefined> {
  const before = board.frame;
  const after = await board.peek(signal);
  if (!after?.landing) return undefined;
  const { piece, cells } = after.landing;
  return { piece, cells, hold: after.held !== before?.held };
}

const spell = ({ piece, cells, hold }: NextMove) => `${[piece, hold, cells.map(String).sort()]}`;

/** The two next moves, if they differ. Returns undefined if it is aborted. */
export async function differingMoves(boards: StackLab[], signal: AbortSignal): Promise<Pair<NextMove> | undefined> {
  const [agent, rival] = await Promise.all(boards.map((board) => nextMove(board, signal)));
  return agent && rival && spell(agent) !== spell(rival) ? [agent, rival] : undefined;
}
