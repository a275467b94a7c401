// A search tree as shapes. Visits are thickness, and value is colour.

import { nothing, svg, type TemplateResult } from "lit";
import type { Formula } from "../../engine/types";
import { t } from "../../engine/words";
import { count, fixed } from "../../ui/format";
import { picture } from "../frame";
import { isMove, type Layout, lineTo, type PlacedMove, type PlacedNode, SMALL_BOARD_SHAPE, TONES } from "./layout";
import { smallBoard } from "./small-board";
import { BACK_UP, SELECT, type TreeFrame } from "./tree-frame";

const MIN_BOARD_WIDTH = 16;
const MIN_SCORE_WIDTH = 40;
/** On a narrower sheet, the right half of the legend would run into the root. */
const MIN_LEGEND_WIDTH = 290;
/** A node under the first row is a small board only if it has this share of all visits, or is on a marked line. */
const BUSY_SHARE = 0.15;
const BUSY_VISITS = 8;

interface Point {
  x: number;
  y: number;
}

const at = ({ x, y }: Point) => `${x.toFixed(1)} ${y.toFixed(1)}`;
const dot = (point: Point) => `M${at(point)}h0`;

function edge({ parent, children, x, y, reach = 0 }: PlacedNode): string {
  if (!parent) return "";
  const [top, bottom] = [parent.y + (parent.reach ?? 0), y - reach];
  const middle = (top + bottom) / 2;
  const curve = [at({ x: parent.x, y: middle }), at({ x, y: middle }), at({ x, y: bottom })];
  return `M${at({ x: parent.x, y: top })}C${curve.join(" ")}v${(reach * (children.length > 0 ? 2 : 1)).toFixed(1)}`;
}

/** Widths are rounded to half a pixel, so that hundreds of edges can share a few dozen paths. */
function thickness({ root, height }: Layout, visits: number): number {
  const share = visits / Math.max(1, root.visits);
  return Math.round(2 * (0.6 + Math.min(16, height / 22) * share ** 0.65)) / 2;
}

function branches(layout: Layout, frame: TreeFrame, spots: PlacedNode[]): TemplateResult[] {
  const paths = new Map<number, string>();
  for (const spot of spots) {
    const visits = frame.visitsOf(spot);
    if (visits === undefined) continue;
    const kind = 2 * thickness(layout, visits) * TONES + spot.tone;
    paths.set(kind, (paths.get(kind) ?? "") + edge(spot));
  }
  const path = ([kind, shape]: [number, string]) =>
    svg`<path class="branch-line tone-${kind % TONES}" d=${shape} stroke-width=${Math.floor(kind / TONES) / 2} />`;
  return [...paths].sort(([a], [b]) => a - b).map(path);
}

/** A highlighted line of moves, with an outline. */
function marked(layout: Layout, frame: TreeFrame, line: PlacedNode[], style: string): TemplateResult {
  const rim = (spot: PlacedNode) =>
    svg`<path class="branch-line ${style}" d=${edge(spot)}
      stroke-width=${thickness(layout, frame.visitsOf(spot) ?? 0) + 3.5} />`;
  return svg`${line.map(rim)}${branches(layout, frame, line)}`;
}

/** A dot for each move, a diamond for each piece that is dealt, and a dotted stub where branches are left out. */
function nodes(spots: PlacedNode[], size: number): TemplateResult {
  const dots = new Map<number, string>();
  const diamonds = new Map<string, string>();
  let stubs = "";
  for (const spot of spots) {
    const { dealt, tone, node, x, y } = spot;
    const diamond = () => `M${at({ x, y: y - size })}l${size} ${size}l${-size} ${size}l${-size} ${-size}z`;
    if (dealt) diamonds.set(dealt, (diamonds.get(dealt) ?? "") + diamond());
    else dots.set(tone, (dots.get(tone) ?? "") + dot(spot));
    if (node?.left_out) stubs += `M${at(spot)}v9`;
  }
  return svg`<path class="left-out" d=${stubs} />
    ${[...dots].map(([tone, d]) => svg`<path class="branch-line tone-${tone}" d=${d} stroke-width=${1.3 * size} />`)}
    ${[...diamonds].map(([piece, d]) => svg`<path class="dealt" d=${d} fill="var(--${piece})" />`)}`;
}

/** Shifts a small board's centre just enough to keep the board inside the picture. */
function withinSheet(layout: Layout, x: number, width: number): number {
  return Math.max(width / 2 + 3, Math.min(layout.width - width / 2 - 3, x));
}

function deepBoardWidth({ boardWidth, levelGap }: Layout): number {
  return Math.min(0.8 * boardWidth, (0.66 * levelGap) / SMALL_BOARD_SHAPE);
}

/** As many as fit without touching: the first row's, those of the marked lines, and the busiest. */
function smallBoards(layout: Layout, frame: TreeFrame, shown: PlacedNode[], pointed: PlacedNode[]): TemplateResult[] {
  const widthOf = (spot: PlacedNode) => {
    if (spot === pointed.at(-1)) return layout.boardWidth;
    return spot.depth === 1 ? layout.boardWidth : deepBoardWidth(layout);
  };
  const isBusy = ({ depth, visits }: PlacedNode) =>
    depth === 1 || (frame.phase === undefined && visits >= Math.max(BUSY_VISITS, BUSY_SHARE * layout.root.visits));
  const busy = shown
    .filter(isBusy)
    .sort((a, b) => Number(b.depth === 1) - Number(a.depth === 1) || b.visits - a.visits);
  const placed: PlacedMove[] = [];
  for (const spot of [...pointed.slice(-1), ...pointed, ...frame.line, ...busy].filter(isMove)) {
    const touches = (other: PlacedNode) => {
      const reach = (widthOf(spot) + widthOf(other)) / 2;
      return Math.abs(other.x - spot.x) < reach + 2 && Math.abs(other.y - spot.y) < 0.85 * SMALL_BOARD_SHAPE * reach;
    };
    if (spot.node.step && widthOf(spot) >= MIN_BOARD_WIDTH && !placed.some(touches)) placed.push(spot);
  }
  return placed.reverse().map((spot) => {
    const { node, y, depth, tone } = spot;
    const width = widthOf(spot);
    const x = withinSheet(layout, spot.x, width);
    const onLine = frame.phase === undefined ? "chosen marked" : "lit marked";
    const style = pointed.includes(spot) ? "lit marked" : frame.line.includes(spot) ? onLine : `tone-${tone}`;
    const visits = svg`<text class="visits" x=${x - width / 2 + 2} y=${y - (SMALL_BOARD_SHAPE * width) / 2 + 10}
      >${count(frame.visitsOf(spot) ?? 0)}</text>`;
    return svg`${node.step && smallBoard(node.step, x, y, width, style)}${depth === 1 ? visits : nothing}`;
  });
}

/** The first moves of the last rollout, which hang under the end of its trail. */
function rollout(layout: Layout, style: string): unknown {
  const { picture, byPlace, levelGap, height } = layout;
  const end = byPlace[picture.trail.at(-1) ?? -1];
  const steps = picture.story?.rollout ?? [];
  if (!end || steps.length === 0) return nothing;
  const width = deepBoardWidth(layout);
  const x = withinSheet(layout, end.x, width);
  const yOf = (index: number) => end.y + (end.reach ?? 0) + levelGap * (index + 1);
  const shown = steps.filter((_, index) => width >= MIN_BOARD_WIDTH && yOf(index) + width / 3 < height);
  const bottom = shown.length < steps.length ? height : yOf(steps.length - 1);
  return svg`<path class="rollout ${style}" d="M${at(end)}L${at({ x, y: yOf(0) })}V${bottom}" />
    ${shown.map((step, index) => smallBoard(step, x, yOf(index), width, `imagined ${style}`))}`;
}

/** Arrows along a line: down as it is selected, and up as its result is passed back. */
function arrows({ line, phase }: TreeFrame, boardWidth: number): unknown {
  if (phase !== SELECT && phase !== BACK_UP) return nothing;
  const tip = phase === SELECT ? 5 : -5;
  const arrow = ({ x, y }: PlacedNode) => `M${at({ x: x + boardWidth / 2 + 4, y: y - tip / 2 })}l4 ${tip}l4 ${-tip}`;
  return svg`<path class="arrows" d=${line.filter(isMove).map(arrow).join("")} />`;
}

/** Each first move's value and bonus, under its small board. The highest sum is selected. */
function scores({ byPlace, root, width, boardWidth }: Layout, { bars }: Formula): unknown {
  const slot = Math.min(width / root.children.length, 2 * boardWidth);
  return bars.map(({ value, bonus }, place) => {
    const spot = byPlace[place];
    if (!spot) return nothing;
    const top = spot.y + (spot.reach ?? 0) + 3;
    const texts = bonus === null ? [t("formula::new"), "+∞"] : [fixed(value), `+${fixed(bonus)}`];
    // Where the moves stand close, the numbers run downwards.
    return slot < MIN_SCORE_WIDTH
      ? svg`<text class="score" transform="translate(${spot.x - 0.35 * Math.min(11, slot)} ${top}) rotate(90)"
          font-size=${Math.min(11, slot)}><tspan class="value">${texts[0]}</tspan> <tspan class="bonus">${texts[1]}</tspan></text>`
      : svg`<text class="score" y=${top + 11} font-size="12" text-anchor="middle"><tspan class="value" x=${spot.x}
          >${texts[0]}</tspan> <tspan class="bonus" x=${spot.x} dy="14">${texts[1]}</tspan></text>`;
  });
}

function scoresLegend({ width }: Layout): TemplateResult {
  return svg`<g class="key">
    <text y="13"><tspan class="value">${t("formula::value")}</tspan> + <tspan class="bonus">${t("formula::bonus")}</tspan></text>
    <text x=${width} y="13" text-anchor="end">${width < MIN_LEGEND_WIDTH ? "" : t("The highest sum is selected")}</text>
  </g>`;
}

function legend({ width }: Layout): TemplateResult {
  const swatch = (tone: number) =>
    svg`<path class="swatch tone-${tone}" d="M${width - 42 - 9 * tone} 9h-9" stroke-width="6" />`;
  if (width < MIN_LEGEND_WIDTH)
    return svg`<g class="key"><path d="M0 9l16 -4v8z" /><text x="20" y="13">${t("more visits")}</text></g>`;
  return svg`<g class="key">
    <path class="wedge" d="M0 9l30 -4v8z" /><text x="35" y="13">${t("more visits")}</text>
    <text x=${width - 46 - 9 * TONES} y="13" text-anchor="end">${t("legend::worse")}</text>
    ${Array.from({ length: TONES }, (_, tone) => swatch(tone))}
    <text x=${width - 38} y="13">${t("legend::better")}</text>
  </g>`;
}

/** `formula` has the numbers by which the root selects in this frame. */
export function treePicture(
  layout: Layout,
  frame: TreeFrame,
  pointedAt: PlacedNode | undefined,
  formula?: Formula | null,
): TemplateResult {
  const { root, width, height } = layout;
  const shown = layout.spots.filter((spot) => frame.visitsOf(spot) !== undefined);
  const pointed = lineTo(pointedAt);
  const isWalk = frame.phase !== undefined;
  const size = Math.max(2.4, Math.min(4, width / 160));
  // After backing up, the numbers let a class predict the next selection before it is shown.
  const scored = (frame.phase === SELECT || frame.phase === BACK_UP) && formula;
  const shapes = svg`${scored ? scoresLegend(layout) : legend(layout)}
    <g opacity=${isWalk ? 0.4 : 1}>${branches(layout, frame, shown)}${nodes(shown, size)}</g>
    <path class="branch-line lit" d=${frame.lit.map(edge).join("")} stroke-width="1.2" />
    ${marked(layout, frame, frame.line, isWalk ? "lit" : "chosen")}${marked(layout, frame, pointed, "lit")}
    ${nodes([...frame.lit, ...frame.line, ...pointed], 1.3 * size)}
    ${frame.showsRollout ? rollout(layout, isWalk ? "lit" : "") : nothing}
    <circle class="root" cx=${root.x} cy=${root.y} r=${Math.min(10, height / 28)} />
    ${smallBoards(layout, frame, shown, pointed)}${arrows(frame, layout.boardWidth)}
    ${scored ? scores(layout, scored) : nothing}`;
  return picture(t("The search tree"), [width, height], shapes);
}
