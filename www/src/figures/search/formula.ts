// The UCT formula with its numbers, over a stacked bar for each of the root's moves.

import { nothing, svg, type TemplateResult } from "lit";
import type { Bar, Formula, Picture } from "../../engine/types";
import { t } from "../../engine/words";
import { figure, fixed, whole } from "../../ui/format";
import { picture } from "../frame";
import { fromTheMiddle, SMALL_BOARD_SHAPE } from "./layout";
import { smallBoard } from "./small-board";

const BARS_TOP = 78;
/** The room for the numbers of the scale. */
const AXIS = 38;
const MIN_LABELLED_WIDTH = 22;
/** The shortest value's bar, as a share of the span of them all. */
const STUB = 0.15;

/** The place of the bar at `x`, on a sheet this wide. */
export function barAt({ bars }: Formula, width: number, x: number): number | undefined {
  return fromTheMiddle([...bars.keys()])[Math.floor(((x - AXIS) / (width - AXIS)) * bars.length)];
}

/** The bonus in letters, or with the numbers of a bar. */
export function bonusText({ c, scale, head_start, visits }: Formula, bar?: Bar): string {
  const term = (letter: string, count: number | undefined) => {
    if (count !== undefined) return whole(count + head_start);
    return head_start ? `(${letter} + ${head_start})` : letter;
  };
  const factors = [...(scale === 1 ? [] : [figure(scale)]), bar ? figure(c) : "C"].join(" × ");
  return `${factors} × √(ln ${term("N", bar && visits)} / ${term("n", bar?.visits)})`;
}

function equations(formula: Formula, bar: Bar, middle: number): TemplateResult {
  const sum = (value: string, bonus: string) =>
    svg`<tspan class="value">${value}</tspan> + <tspan class="bonus">${bonus}</tspan>`;
  const numbers =
    bar.bonus === null
      ? t("n = 0: untried moves are tried first")
      : svg`${sum(fixed(bar.value), bonusText(formula, bar))} = ${fixed(bar.value + bar.bonus)}`;
  return svg`<g class="equation">
    <text x=${middle} y="17">${sum(t("formula::value"), bonusText(formula))}</text><text x=${middle} y="40">${numbers}</text>
  </g>`;
}

/** `focus` is the bar whose numbers fill the formula. */
export function formulaPicture(
  { nodes, next }: Picture,
  formula: Formula,
  [width, height]: [number, number],
  focus: number,
): TemplateResult {
  const { bars } = formula;
  const slot = (width - AXIS) / bars.length;
  const isLabelled = slot >= MIN_LABELLED_WIDTH;
  const barWidth = Math.min(44, 0.8 * slot);
  const floor = height - (isLabelled ? SMALL_BOARD_SHAPE * barWidth + 22 : 8);
  const tried = bars.filter(({ bonus }) => bonus !== null);
  const least = tried.length > 0 ? Math.min(...tried.map(({ value }) => value)) : 0;
  const most = Math.max(least + 0.01, ...tried.map(({ value, bonus }) => value + (bonus ?? 0)));
  // Only the differences matter, so if all values are far from zero the axis starts just under them.
  const low = least >= 0 && least < most / 2 ? 0 : least - STUB * (most - least);
  const high = tried.length < bars.length ? most + STUB * (most - low) : most;
  const yOf = (value: number) => floor - ((floor - BARS_TOP) * (value - low)) / (high - low);

  const column = ([place, { value, bonus, visits }]: [number, Bar], position: number) => {
    const x = AXIS + slot * (position + 0.5);
    const [split, top] = bonus === null ? [floor, BARS_TOP] : [yOf(value), yOf(value + bonus)];
    const step = nodes[place]?.step;
    const style = place === focus ? "lit marked" : "";
    const label = svg`${step && smallBoard(step, x, floor + 5 + (SMALL_BOARD_SHAPE * barWidth) / 2, barWidth, style)}
      <text class="tick" x=${x} y=${height - 2} text-anchor="middle">${figure(visits)}</text>`;
    const flag = svg`<text class="next" x=${Math.min(x, width - 16)} y=${top - 6}>${t("formula::next")}</text>`;
    return svg`<g opacity=${place === next || place === focus ? 1 : 0.6}>
        <rect class="value" x=${x - barWidth / 2} y=${split} width=${barWidth} height=${floor - split} />
        <rect class="bonus" x=${x - barWidth / 2} y=${top} width=${barWidth} height=${split - top} />
      </g>
      ${isLabelled ? label : nothing}${place === next ? flag : nothing}`;
  };
  const tick = (text: string, y: number) =>
    svg`<text class="tick" x=${AXIS - 4} y=${y} text-anchor="end">${text}</text>`;
  const focused = bars[focus];
  const shapes = svg`${focused && equations(formula, focused, width / 2)}
    <path class="level" d="M${AXIS} ${BARS_TOP}H${width}M${AXIS} ${floor}H${width}" />
    ${tick(tried.length < bars.length ? "∞" : figure(high), BARS_TOP + 4)}${tick(figure(low), floor + 2)}
    ${isLabelled ? tick("n", height - 2) : nothing}${fromTheMiddle([...bars.entries()]).map(column)}`;
  return picture(t("Each move's value and bonus, as a stacked bar"), [width, height], shapes);
}
