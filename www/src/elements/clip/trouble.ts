// What a clip says about sabotage. The viewer sees no hand on the tools, so each change gets a call-out.

import type { Cell, Report } from "../../engine/types";
import { t } from "../../engine/words";

const COLUMNS = 10;
/** One change, as the engine spells it: its turn, and then garbage rows, a cell or a piece. */
const CHANGE = /(\d+)(?:g(\d+)|c(\d)(\d+)|([A-Z]))/g;

/** The changes that were made at one turn, in words, and the cells of its board that they touched. */
export function troubleAt(sabotage: string, { pieces, board }: Pick<Report, "pieces" | "board">) {
  let rows = 0;
  let toggled: Cell[] = [];
  let dealt: string | undefined;
  for (const [, turn, garbage, x, y, piece] of sabotage.matchAll(CHANGE)) {
    if (Number(turn) !== pieces) continue;
    const rise = Number(garbage ?? 0);
    rows += rise;
    toggled = toggled.map(([x, y]) => [x, y + rise]);
    if (x) toggled.push([Number(x), Number(y)]);
    dealt = piece ?? dealt;
  }
  const isFilled = ([x, y]: Cell) => (board.at(-1 - y)?.[x] ?? ".") !== ".";
  const risen = Array.from({ length: rows * COLUMNS }, (_, at): Cell => [at % COLUMNS, Math.floor(at / COLUMNS)]);
  const painted = toggled.filter(isFilled).length;
  const words = [
    ...(rows > 0 ? [t("+{count|# garbage row|# garbage rows}", { count: rows })] : []),
    ...(painted > 0 ? [t("{count|# cell|# cells} painted", { count: painted })] : []),
    ...(painted < toggled.length ? [t("{count|# cell|# cells} erased", { count: toggled.length - painted })] : []),
    ...(dealt ? [t("Next piece set to {piece}", { piece: dealt })] : []),
  ];
  return { words, cells: [...risen.filter(isFilled), ...toggled] };
}
