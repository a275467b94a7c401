// Finds out whether two agents are about to part, before either move is shown.

import type { Cell, Grid, Piece } from "../../engine/types";
import type { StackLab } from "../stack-lab/stack-lab";
import type { Pair } from "./setup";

export interface NextMove {
  piece: Piece;
  cells: Cell[];
  hold: boolean;
}

export interface Disagreement {
  /** How many pieces both have played alike, and the board that those left. */
  pieces: number;
  board: Grid;
  agent: NextMove;
  rival: NextMove;
}

async function nextMove(board: StackLab, isWanted: () => boolean): Promise<NextMove | undefined> {
  const before = board.frame;
  const after = await board.peek(isWanted);
  if (!after?.landing) return undefined;
  const { piece, cells } = after.landing;
  return { piece, cells, hold: after.held !== before?.held };
}

const spell = ({ piece, cells, hold }: NextMove) => `${[piece, hold, cells.map(String).sort()]}`;

/** The two next moves, if they differ. Gives up once `isWanted` says no. */
export async function differingMoves(boards: StackLab[], isWanted: () => boolean): Promise<Pair<NextMove> | undefined> {
  const [agent, rival] = await Promise.all(boards.map((board) => nextMove(board, isWanted)));
  return agent && rival && spell(agent) !== spell(rival) ? [agent, rival] : undefined;
}
