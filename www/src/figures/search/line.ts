// A line of the tree, as the main board shows it.

import type { Ghost, Scene } from "../../ui/board/scene";
import { isMove, type PlacedNode } from "./layout";

/** Ghosts on the present board or, for a line that would not fit there, the board at its end. */
export function lineScene(line: PlacedNode[]): Partial<Scene> {
  const nodes = line.filter(isMove).map(({ node }) => node);
  const last = nodes.at(-1);
  const label = (index: number) => (index > 0 ? `+${index}` : "");
  if (last?.step && !last.ghost) {
    const ghost = { ...last.step, label: label(nodes.length - 1), emphasised: true };
    return { board: last.step.board, active: undefined, ghosts: [ghost] };
  }
  const ghosts = nodes.flatMap(({ piece, ghost }, index): Ghost[] => {
    const emphasised = index === 0 || index === nodes.length - 1;
    return ghost ? [{ piece, cells: ghost, label: label(index), emphasised, isPlanned: !emphasised }] : [];
  });
  return { ghosts };
}

/** The chosen move, and the following moves whose pieces are known. */
export function planScene(line: PlacedNode[]): Partial<Scene> {
  const end = line.findIndex(({ node }) => !node?.ghost);
  const { ghosts = [] } = lineScene(end < 0 ? line : line.slice(0, end));
  return { ghosts: ghosts.map((ghost, index) => ({ ...ghost, emphasised: index === 0, isPlanned: index > 0 })) };
}
