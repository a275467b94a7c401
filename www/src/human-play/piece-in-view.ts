// Under TETR.IO's rules the piece in hand can be above the highest row that is drawn, and is then painted lower.

import type { Cell } from "../engine/types";
import { inSight, type Scene, type Shape } from "../ui/board/scene";

const bottomOf = (cells: Cell[]) => Math.min(...cells.map(([, y]) => y));

function lowered<T extends Shape>(shape: T, rows: number): T {
  return { ...shape, cells: shape.cells.map(([x, y]): Cell => [x, y - rows]) };
}

/** Near the stack the exact distance matters, so all of the scene moves down with the piece, and loses its lowest rows. */
export function withPieceInView(scene: Scene): Scene {
  const { active, board, ghosts, rows } = scene;
  if (!active) return scene;
  const paintedAt = bottomOf(inSight(active.cells, rows));
  const shift = bottomOf(active.cells) - paintedAt;
  if (shift === 0 || paintedAt > board.length) return scene;
  return {
    rows,
    board: board.slice(0, -shift),
    active: lowered(active, shift),
    ghosts: ghosts?.map((ghost) => lowered(ghost, shift)),
  };
}
