// Where each node of a search tree is drawn.
//
// The root's moves keep their places whatever C is. Under them every line takes the same width, so a tree is as wide
// as the number of lines that it has tried.

import type { Picture, Piece, TreeNode } from "../../engine/types";

/** The number of colours. Tone 0 is for the best lines. */
export const TONES = 5;
const UNTRIED_TONE = 2;
/** A tree with fewer lines or levels than these does not fill the sheet. */
const FULL = { lines: 64, levels: 6, chanceLevels: 4 };
const ROLLOUT_LEVELS = 3;
/** This share of the lines is spread over the colours. The rest all get the worst colour. */
const TONED_SHARE = 0.85;
const MARGIN = 4;
const ROOT_Y = 14;
/** A small board's height over its width. */
export const SMALL_BOARD_SHAPE = 0.8;

/** A place in the picture: the root, a move, or the dealing of a piece. */
export interface PlacedNode {
  /** Identifies the same move in every iteration. */
  key: string;
  parent: PlacedNode | undefined;
  /** From left to right. */
  children: PlacedNode[];
  node?: TreeNode;
  /** The piece that is dealt, at a chance node. */
  dealt?: Piece;
  /** In moves. A chance node lies half-way between two. */
  depth: number;
  visits: number;
  tone: number;
  x: number;
  y: number;
  /** Half the height of the node's small board, so that edges end at its border. It is 0 below the first row. */
  reach?: number;
}

export type PlacedMove = PlacedNode & { node: TreeNode };

export interface Layout {
  picture: Picture;
  width: number;
  height: number;
  root: PlacedNode;
  /** All but the root, each after its parent. */
  spots: PlacedNode[];
  moves: PlacedMove[];
  /** By the node's place in the picture's list. */
  byPlace: (PlacedMove | undefined)[];
  byKey: Map<string, PlacedMove>;
  /** The width of a small board in the first row, and the distance between two later rows. */
  boardWidth: number;
  levelGap: number;
}

/** Puts the first item in the middle, and the others alternately to its left and right. */
export function fromTheMiddle<T>(items: T[]): T[] {
  return [...items.filter((_, index) => index % 2 === 1).reverse(), ...items.filter((_, index) => index % 2 === 0)];
}

/** The nodes from the first move down to this one. */
export function lineTo(spot: PlacedNode | undefined): PlacedNode[] {
  return spot?.parent ? [...lineTo(spot.parent), spot] : [];
}

export function isMove(spot: PlacedNode): spot is PlacedMove {
  return spot.node !== undefined;
}

function toneScale({ nodes }: Picture): (node: TreeNode) => number {
  const shortfalls = nodes.flatMap(({ visits, shortfall }) => (visits > 0 && shortfall > 0 ? shortfall : []));
  const worst = shortfalls.sort((a, b) => a - b)[Math.floor(TONED_SHARE * shortfalls.length)] ?? 1e-6;
  return ({ shortfall }) => Math.min(TONES - 1, Math.round(((TONES - 1) * shortfall) / worst));
}

function buildTree(picture: Picture, showsNew: boolean): Pick<Layout, "root" | "spots" | "byPlace"> {
  const root: PlacedNode = { key: "", parent: undefined, children: [], depth: 0, visits: 0, tone: 0, x: 0, y: ROOT_Y };
  const spots: PlacedNode[] = [];
  const byPlace: Layout["byPlace"] = [];
  const toneOf = toneScale(picture);
  const add = <T extends Partial<PlacedNode>>(parent: PlacedNode, own: T) => {
    const spot = { key: "", parent, children: [], depth: 0, visits: 0, tone: TONES - 1, x: 0, y: 0, ...own };
    parent.children.push(spot);
    spots.push(spot);
    return spot;
  };
  for (const [place, node] of picture.nodes.entries()) {
    const above = node.parent === null ? root : byPlace[node.parent];
    const isDrawn = above === root || node.visits > 0 || picture.chosen.includes(place) || (showsNew && node.is_new);
    if (!above || !isDrawn) continue;
    const { dealt, visits, index } = node;
    const tone = visits === 0 && above === root ? UNTRIED_TONE : toneOf(node);
    let parent = above;
    if (node.chance < 1) {
      const known = above.children.find((child) => child.dealt === dealt);
      parent = known ?? add(above, { key: `${above.key}/${dealt}`, dealt, depth: above.depth + 0.5 });
      parent.visits += visits;
      parent.tone = Math.min(parent.tone, tone);
    }
    if (above === root) root.visits += visits;
    byPlace[place] = add(parent, { key: `${parent.key}/${index}`, node, depth: above.depth + 1, visits, tone });
  }
  for (const spot of [root, ...spots]) {
    spot.children.sort((a, b) => (a.node?.index ?? 0) - (b.node?.index ?? 0) || (a.key < b.key ? -1 : 1));
    spot.children = fromTheMiddle(spot.children);
  }
  return { root, spots, byPlace };
}

function leavesOf(spot: PlacedNode): PlacedNode[] {
  return spot.children.flatMap((child) => (child.children.length > 0 ? leavesOf(child) : child));
}

/** Places blocks in order, without overlap, as near as possible to their `wish`. Returns their left edges. */
function pack(blocks: { wish: number; size: number }[], low: number, high: number): number[] {
  // After subtracting the sizes of earlier blocks, the edges only have to be in order (isotonic regression).
  const runs: { sum: number; count: number }[] = [];
  let total = 0;
  const offsets = blocks.map(({ wish, size }) => {
    const run = { sum: wish - size / 2 - total, count: 1 };
    for (let last = runs.at(-1); last && last.sum / last.count > run.sum / run.count; last = runs.at(-1)) {
      run.sum += last.sum;
      run.count += last.count;
      runs.pop();
    }
    runs.push(run);
    total += size;
    return total - size;
  });
  const edges = runs.flatMap(({ sum, count }) => Array<number>(count).fill(sum / count));
  return edges.map((edge, index) => Math.max(low, Math.min(high - total, edge)) + (offsets[index] ?? 0));
}

function spread({ root, spots }: Pick<Layout, "root" | "spots">, width: number, boardWidth: number): void {
  const room = width - 2 * MARGIN;
  root.x = width / 2;
  const { length } = root.children;
  const slot = Math.min(room / length, (room - boardWidth) / Math.max(1, length - 1));
  for (const [index, spot] of root.children.entries()) spot.x = root.x + slot * (index - (length - 1) / 2);
  const subtrees = root.children.map((spot) => ({ wish: spot.x, leaves: leavesOf(spot) }));
  const grown = subtrees.filter(({ leaves }) => leaves.length > 0);
  const pitch = room / Math.max(FULL.lines, grown.flatMap(({ leaves }) => leaves).length);
  const blocks = grown.map(({ wish, leaves }) => ({ wish, size: pitch * leaves.length }));
  for (const [subtree, edge] of pack(blocks, MARGIN, width - MARGIN).entries()) {
    for (const [index, leaf] of grown[subtree]?.leaves.entries() ?? []) leaf.x = edge + pitch * (index + 0.5);
  }
  // A node leans towards its busiest children, which keeps a trunk straight.
  for (const spot of [...spots].reverse().filter(({ depth, children }) => depth > 1 && children.length > 0)) {
    const weight = ({ visits }: PlacedNode) => visits + 0.1;
    const total = spot.children.reduce((sum, child) => sum + weight(child), 0);
    spot.x = spot.children.reduce((sum, child) => sum + child.x * weight(child), 0) / total;
  }
}

/** `showsNew` adds the unvisited nodes that the last iteration made. */
export function layOut(picture: Picture, [width, height]: [number, number], showsNew = false): Layout {
  const tree = buildTree(picture, showsNew);
  const boardWidth = Math.min(Math.max(30, width / tree.root.children.length - 10), height / 5.8, 60);
  spread(tree, width, boardWidth);
  const reach = (SMALL_BOARD_SHAPE * boardWidth) / 2;
  const firstRow = ROOT_Y + 0.15 * height + reach;
  const tail = Math.min(ROLLOUT_LEVELS, picture.story?.rollout.length ?? 0);
  const hasChance = tree.spots.some(({ dealt }) => dealt);
  const levels = Math.max(hasChance ? FULL.chanceLevels : FULL.levels, ...tree.spots.map(({ depth }) => depth + tail));
  const levelGap = (height - firstRow - reach - MARGIN / 2) / (levels - 0.65);
  for (const spot of tree.spots) {
    spot.y = spot.depth > 1 ? firstRow + reach + levelGap * (spot.depth - 1) : firstRow;
    spot.reach = spot.depth > 1 ? 0 : reach;
  }
  const moves = tree.spots.filter(isMove);
  const byKey = new Map(moves.map((spot) => [spot.key, spot]));
  return { ...tree, picture, width, height, moves, byKey, boardWidth, levelGap };
}

/** The move that is drawn nearest to a point, of those that `isShown`. */
export function nearest(
  layout: Layout,
  x: number,
  y: number,
  isShown: (spot: PlacedNode) => boolean,
): PlacedMove | undefined {
  const distance = (spot: PlacedNode) => Math.hypot(spot.x - x, spot.y - y);
  const near = layout.moves.filter((spot) => distance(spot) < layout.boardWidth && isShown(spot));
  return near.sort((a, b) => distance(a) - distance(b))[0];
}
