// The learning curve: fitness in training, and on games that training never saw.

import { nothing, svg } from "lit";
import type { RunView } from "../../engine/types";
import { t } from "../../engine/words";
import type { Scene } from "../../ui/board/scene";
import { figure, whole } from "../../ui/format";
import type { Line } from "../../ui/plot";
import { textTable } from "../../ui/table";
import { heldOut, inTraining } from "./lines";
import { networkCurve } from "./network-curve";
import { decades, type Span, scale, ticks } from "./scales";
import { columnsOfGrid, type Drawing, dots, HEIGHT, label, path, polyline, rowsOfGrid, shortened } from "./shapes";
import { fitnessInWords } from "./wording";

/** Each line differs in its dashes too, so that colour is not the only signal. */
const STYLES = ["accent line thick", "warm line", "grey line dashed"];
const KEY_ROW = 16;
/** The text form has about this many of the steps. */
const TEXT_ROWS = 10;
/** A logarithmic axis spans at most this factor, so that one hopeless step does not flatten the rest. */
const MAX_RATIO = 1e6;

/** The y axis. It is logarithmic for lines and points, with 0 placed under its lowest mark, and linear for rates. */
function upright(values: number[], isLogarithmic: boolean, span: Span) {
  const most = Math.max(0, ...values) || 1;
  if (!isLogarithmic) return { y: scale([0, 1.05 * most], span), marks: ticks([0, 1.05 * most], 5) };
  const least = Math.max(most / MAX_RATIO, Math.min(most / 10, ...values.filter((value) => value > 0)));
  const lowest = 10 ** Math.floor(Math.log10(least));
  const marks = decades([lowest, 1.3 * most], 8);
  const hasZero = values.includes(0);
  const floor = hasZero ? lowest / 3 : lowest;
  const y = scale([floor, 1.3 * most], span, (value) => Math.log(Math.max(value, floor)));
  return { y, marks: hasZero ? [0, ...marks] : marks };
}

function inWords({ history }: RunView, tests: Line): unknown {
  const gap = Math.ceil(history.points.length / TEXT_ROWS);
  const rows = history.points
    .filter((_, index, all) => (all.length - 1 - index) % gap === 0)
    .map(({ step, pieces, best, mean }) => {
      const test = tests.points.findLast(([spent]) => spent <= pieces);
      return [whole(step), whole(pieces), figure(best), figure(mean), test ? figure(test[1]) : "–"];
    });
  return textTable(
    [t("training::Step"), t("Pieces played"), t("fitness::Best"), t("fitness::Mean"), t("Latest test")],
    rows,
  );
}

/** `mark` is the pieces spent by the step on show, unless that is the latest. */
export function curve(run: RunView, width: number, mark: number | undefined, boards: () => Scene[]): Drawing {
  if (run.network) return networkCurve(run, width, mark, boards);
  const tests = heldOut(t("curve::test"), run, "fitness");
  const lines = [tests, inTraining(run, "best"), inTraining(run, "mean")];
  const isRate = run.training_rules.mode !== "research";
  const sides: Span = [38, width - 14];
  const [top, bottom] = [lines.length * KEY_ROW + 10, HEIGHT - 32];
  const spent: Span = [0, Math.max(run.pieces, mark ?? 0) || run.budget];
  const x = scale(spent, sides);
  const values = lines.flatMap(({ points }) => points.map(([, value]) => value));
  const { y, marks } = upright(values, !isRate, [bottom, top]);
  const places = ({ points }: Line) => points.map(([pieces, value]) => [x(pieces), y(value)]);
  const drawn = (line: Line, index: number) => {
    const row = (index + 1) * KEY_ROW - 4;
    const style = STYLES[index] ?? "";
    const last = line.points.at(-1);
    return svg`${path(`M0 ${row - 4}h20`, style)}${label(shortened(line.label, width - 50), 26, row)}
      ${last ? label(figure(last[1]), width, row, "end strong") : nothing}${path(polyline(places(line)), style)}
      ${dots(places(line).slice(line === tests ? 0 : -1), 2.5, style.split(" ")[0] ?? "")}`;
  };
  const shapes = svg`${columnsOfGrid(ticks(spent, width / 70), x, [top, bottom])}${rowsOfGrid(marks, y, sides)}
    ${label(t("pieces played in training"), (sides[0] + sides[1]) / 2, HEIGHT - 3, "middle")}${lines.map(drawn).reverse()}
    ${mark === undefined ? nothing : path(`M${x(mark)} ${top}V${bottom}`, "cut")}`;
  const cap = Number(run.trainer.values.cap);
  const stop = isRate
    ? t("Each training game counts as {cap|# piece|# pieces}, even if the AI loses sooner.", { cap })
    : t("A training game stops after {cap|# piece|# pieces}.", { cap });
  return {
    title: fitnessInWords(run),
    width,
    shapes,
    note: `${t("In a test, the best player plays games that training never used.")} ${stop}`,
    textForm: inWords(run, tests),
    boards,
  };
}
