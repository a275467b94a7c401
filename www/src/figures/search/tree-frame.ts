// One frame of a tree's animation: while it grows, or in one phase of an iteration.

import { type Layout, lineTo, type PlacedMove, type PlacedNode } from "./layout";

export const [SELECT, EXPAND, SIMULATE, BACK_UP] = [0, 1, 2, 3];

export interface TreeFrame {
  /** A node's visits so far, or undefined if it does not exist yet. */
  visitsOf(spot: PlacedNode): number | undefined;
  /** The highlighted line of moves, and the other highlighted nodes. */
  line: PlacedNode[];
  lit: PlacedNode[];
  showsRollout: boolean;
  phase?: number;
}

function spotsAt({ byPlace }: Layout, places: number[]): PlacedNode[] {
  return lineTo(byPlace[places.at(-1) ?? -1]);
}

/** The tree as it stands. */
export function whole(layout: Layout): TreeFrame {
  const line = layout.picture.iterations > 0 ? spotsAt(layout, layout.picture.chosen) : [];
  return { visitsOf: ({ visits }) => visits, line, lit: [], showsRollout: true };
}

function passes({ picture, byPlace }: Layout, share: number): Map<PlacedNode, number> {
  const counts = new Map<PlacedNode, number>();
  for (const place of picture.growth.slice(0, Math.ceil(share * picture.growth.length))) {
    for (const spot of lineTo(byPlace[place])) counts.set(spot, (counts.get(spot) ?? 0) + 1);
  }
  return counts;
}

/** The tree after a share of its iterations, from 0 to 1. */
export function growing(layout: Layout, share: number): TreeFrame {
  const [soFar, inAll] = [passes(layout, share), passes(layout, 1)];
  // A node that is in no recorded iteration appears when its parent has all its visits.
  const grown = (spot: PlacedNode | undefined): number => {
    const all = spot && inAll.get(spot);
    return spot && all ? (soFar.get(spot) ?? 0) / all : spot ? Math.floor(grown(spot.parent)) : share;
  };
  const visitsOf = (spot: PlacedNode) => {
    const part = grown(spot);
    return part > 0 || spot.depth <= 1 ? Math.round(part * spot.visits) : undefined;
  };
  const line = whole(layout).line.filter((spot) => visitsOf(spot));
  return { visitsOf, line, lit: [], showsRollout: false };
}

/** One phase of the iteration that led from `before` to `after`. */
export function inPhase(before: Layout, after: Layout, phase: number): TreeFrame {
  const { trail, story } = after.picture;
  const selected = story?.selected ?? 0;
  const line = spotsAt(after, trail.slice(0, [selected, selected + 1][phase]));
  if (phase === BACK_UP) return { visitsOf: ({ visits }) => visits, line, lit: [], showsRollout: false, phase };

  const deepestNew = [0, selected + 1][phase] ?? Infinity;
  const isNew = (spot: PlacedNode): boolean => spot.node?.is_new ?? spot.children.some(isNew);
  const lit = after.spots.filter((spot) => isNew(spot) && spot.depth <= deepestNew);
  const earlier = new Map(before.spots.map(({ key, visits }) => [key, visits]));
  const isThere = (spot: PlacedNode) => line.includes(spot) || lit.includes(spot);
  const visitsOf = (spot: PlacedNode) => earlier.get(spot.key) ?? (isThere(spot) ? 0 : undefined);
  return { visitsOf, line, lit, showsRollout: phase === SIMULATE, phase };
}

/** The move that an arrow key selects. If none is selected yet, any arrow selects the first move of the line. */
export function neighbour(
  layout: Layout,
  frame: TreeFrame,
  from: PlacedNode | undefined,
  key: string,
): PlacedNode | undefined {
  const shown = layout.moves.filter((spot) => frame.visitsOf(spot) !== undefined);
  if (!from) return frame.line[0] ?? shown[0];
  const row = (depth: number) => shown.filter((spot) => spot.depth === depth);
  const beside = (step: number) => {
    const spots = row(from.depth).sort((a, b) => a.x - b.x);
    return spots[spots.indexOf(from as PlacedMove) + step];
  };
  const below = row(from.depth + 1).filter((spot) => lineTo(spot).includes(from));
  const moves: Record<string, PlacedNode | undefined> = {
    ArrowLeft: beside(-1),
    ArrowRight: beside(1),
    ArrowUp: lineTo(from).find(({ depth }) => depth === from.depth - 1),
    ArrowDown: below.sort((a, b) => b.visits - a.visits)[0],
  };
  return moves[key] ?? from;
}
