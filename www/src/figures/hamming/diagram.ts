// The network from top to bottom: the surface, a layer of neurons for each turn of the piece, and the MAXNET's bars.

import { nothing, svg, type TemplateResult } from "lit";
import type { Cell } from "../../engine/types";
import { t } from "../../engine/words";
import { WIDTH } from "../../ui/board/scene";
import { cellsPath } from "../../ui/board/thumbnails";
import { textWidth } from "../../ui/format";
import type { Decision, NetworkState, PlacedNeuron } from "./decision";
import { SURFACE_ROWS, surface } from "./surface";

const MOST_LAYERS = 4;
/** The space for the piece icons, beside the layers and under the bars. */
const GUTTER = 30;
const FOOT = 22;
const HEADING = 26;
/** About how wide a letter of the MAXNET's heading and note is. */
const LETTER = 7;
/** The gap between two layers' bars, in bars. */
const GROUP_GAP = 1;
/** From this width the MAXNET stands beside the layers, and not under them. */
const WIDE = 440;

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** Where things lie, in pixels. */
interface DiagramLayout {
  cell: number;
  /** The surface's bottom left corner. */
  left: number;
  floor: number;
  layerHeight: number;
  bars: Box;
}

export interface Diagram {
  decision: Decision;
  state: NetworkState;
  /** The neuron under the pointer, and the function that changes it. */
  pointed: number | undefined;
  point(neuron: number | undefined): void;
}

function layoutOf(width: number, height: number): DiagramLayout {
  const isWide = width >= WIDE;
  const room = isWide ? { width: width * 0.55, height } : { width, height: height * 0.7 };
  const cell = Math.min((room.width - GUTTER) / WIDTH, (room.height - 6) / (SURFACE_ROWS + MOST_LAYERS));
  const left = Math.max(GUTTER, (room.width - cell * WIDTH) / 2);
  const layerHeight = Math.min(1.3 * cell, (room.height - 6 - cell * SURFACE_ROWS) / MOST_LAYERS);
  const [x, y] = isWide ? [room.width + 16, HEADING] : [0, room.height + HEADING];
  const bars = { x, y, width: width - x, height: height - y - FOOT };
  return { cell, left, floor: cell * SURFACE_ROWS, layerHeight, bars };
}

/** The piece in a layer's rotation, centred on a point. */
function pose(
  { piece }: Decision,
  { cells, left, top, bias, layer }: PlacedNeuron,
  [x, y]: Cell,
  size: number,
): unknown {
  const centred = cells.map(([x, y]): Cell => [x - left - layer.width / 2, y - (top + bias) / 2]);
  return svg`<path transform="translate(${x} ${y}) scale(${size})" d=${cellsPath(centred)} fill="var(--${piece})" />`;
}

/** The first neuron of each layer that has one. */
const firsts = ({ units }: Decision) => units.filter((unit, index) => unit.row !== units[index - 1]?.row);

const layerY = ({ floor, layerHeight }: DiagramLayout, { row }: PlacedNeuron) => floor + 6 + layerHeight * (row + 0.5);
const neuronX = ({ left, cell }: DiagramLayout, unit: PlacedNeuron) => left + cell * (unit.left + unit.layer.width / 2);

/** A neuron's lines to the columns that it reads. */
function wires(layout: DiagramLayout, unit: PlacedNeuron): string {
  const wire = (_: unknown, column: number) =>
    `M${neuronX(layout, unit)} ${layerY(layout, unit)}L${layout.left + layout.cell * (unit.left + column + 0.5)} ${layout.floor}`;
  return Array.from({ length: unit.layer.width }, wire).join("");
}

/** An invisible area that reacts to the pointer. After a tap, the neuron stays selected. */
function target({ point }: Diagram, neuron: number, { x, y, width, height }: Box): TemplateResult {
  const leave = ({ pointerType }: PointerEvent) => pointerType === "touch" || point(undefined);
  return svg`<rect class="target" x=${x} y=${y} width=${width} height=${height}
    @pointerenter=${() => point(neuron)} @pointerleave=${leave} />`;
}

function layers(drawing: Diagram, layout: DiagramLayout, focus: number | undefined): TemplateResult {
  const { decision, state } = drawing;
  const { cell, layerHeight } = layout;
  const radius = 0.4 * Math.min(cell, layerHeight);
  const outputs = decision.units.map(({ output }) => output);
  const [least, most] = [Math.min(...outputs), Math.max(...outputs)];
  const neuron = (unit: PlacedNeuron, index: number) => {
    const [x, y] = [neuronX(layout, unit), layerY(layout, unit)];
    // Scores differ by little, so the discs show where each lies between the worst and the best.
    const standing = most > least ? (unit.output - least) / (most - least) : 1;
    const size = state.levels[index] ? radius * (0.2 + 0.8 * standing) : 0;
    return svg`<circle class="neuron ${index === focus ? "focus" : ""}" cx=${x} cy=${y} r=${radius} />
      <circle class="level ${index === focus ? "focus" : ""}" cx=${x} cy=${y} r=${size} />
      ${target(drawing, index, { x: x - cell / 2, y: y - layerHeight / 2, width: cell, height: layerHeight })}`;
  };
  const chosen = decision.units[focus ?? -1];
  const living = decision.units.filter((unit, index) =>
    state.round === undefined ? unit.row === chosen?.row : state.levels[index],
  );
  return svg`<path class="wires" d=${living.map((unit) => wires(layout, unit)).join("")} />
    ${decision.units.map(neuron)}
    ${chosen ? svg`<path class="wires focus" d=${wires(layout, chosen)} />` : nothing}
    ${firsts(decision).map((unit) => pose(decision, unit, [layout.left - GUTTER / 2, layerY(layout, unit)], layerHeight / 4.5))}`;
}

function maxnet(drawing: Diagram, { bars }: DiagramLayout, focus: number | undefined): TemplateResult {
  const { decision, state } = drawing;
  const { units } = decision;
  const pitch = bars.width / (units.length + GROUP_GAP * (units.at(-1)?.row ?? 0));
  const barX = (unit: PlacedNeuron) => bars.x + pitch * (units.indexOf(unit) + GROUP_GAP * unit.row);
  const base = bars.y + bars.height;
  const bar = (unit: PlacedNeuron, index: number) => svg`
    <rect class="level bar ${index === focus ? "focus" : ""}" x=${0.1 * pitch} y=${-bars.height} width=${0.8 * pitch}
      height=${bars.height} transform="translate(${barX(unit)} ${base}) scale(1 ${state.levels[index] ?? 0})" />
    ${target(drawing, index, { ...bars, x: barX(unit), width: pitch })}`;
  const group = (unit: PlacedNeuron) => {
    const width = pitch * unit.layer.neurons.length;
    return svg`<path class="base" d="M${barX(unit)} ${base + 0.5}h${width}" />
      ${pose(decision, unit, [barX(unit) + width / 2, base + FOOT / 2 + 1], 4.5)}`;
  };
  const { round } = state;
  const heading = round === undefined ? "MAXNET" : t("MAXNET, round {round}", { round });
  const aside = t("relative to the tallest");
  const hasRoom = bars.width >= LETTER * textWidth(heading + aside);
  return svg`<text class="heading" x=${bars.x} y=${bars.y - 7}>${heading}</text>
    <text class="aside" x=${bars.x + bars.width} y=${bars.y - 7}>${hasRoom ? aside : ""}</text>
    ${units.map(bar)}${firsts(decision).map(group)}`;
}

/** Shapes for a sheet of this many pixels. */
export function diagram(drawing: Diagram, [width, height]: [number, number]): TemplateResult {
  const { decision, state, pointed } = drawing;
  const layout = layoutOf(width, height);
  const focus = pointed ?? state.focus;
  return svg`<g transform="translate(${layout.left} ${layout.floor}) scale(${layout.cell})">
      ${surface(decision, state, decision.units[focus ?? -1])}
    </g>
    ${layers(drawing, layout, focus)}${maxnet(drawing, layout, focus)}`;
}
