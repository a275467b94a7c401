// A network's learning curve: its held-out games, against the lines of published players.

import { nothing, svg } from "lit";
import type { HeldOutResult, RunView } from "../../engine/types";
import { t } from "../../engine/words";
import type { Scene } from "../../ui/board/scene";
import { figure, whole } from "../../ui/format";
import { textTable } from "../../ui/table";
import { PUBLISHED_PLAYERS, PUBLISHED_ROWS } from "./published-players";
import { decades, type Span, scale } from "./scales";
import { columnsOfGrid, type Drawing, dots, HEIGHT, label, path, polyline, rowsOfGrid } from "./shapes";
import { gamesInWords, intervalInWords } from "./wording";

/** Both axes are logarithmic. Fewer lines than this are drawn at the bottom, as 0. */
const LEAST_LINES = 0.3;
const LEAST_BOARDS = 1000;
/** The axis has room for a good result from the start, so that it does not move as the curve climbs. */
const USUAL_MOST_LINES = 40_000;

function testsOf({ history, verdict }: RunView): HeldOutResult[] {
  return [...history.probes, ...(verdict ? [verdict] : [])];
}

function linesInWords({ mean_lines, capped }: HeldOutResult): string {
  return capped > 0 ? t("at least {lines}", { lines: figure(mean_lines) }) : figure(mean_lines);
}

export function divergenceInWords(run: RunView): string {
  return t(
    "Training diverged after {boards} boards: the updates were too large, and the network stopped responding. The best network so far is kept. Try a lower learning rate.",
    { boards: figure(run.pieces) },
  );
}

function note(run: RunView): string {
  if (run.network?.has_diverged) return divergenceInWords(run);
  return t(
    "Each dot is the mean of test games that training never used. Its bar is the 95% interval. The network gets no help from hand-made weights.",
  );
}

/** `mark` is the boards learnt from by the step on show, unless that is the latest. */
export function networkCurve(run: RunView, width: number, mark: number | undefined, boards: () => Scene[]): Drawing {
  const tests = testsOf(run);
  const published = run.held_out_rules.rows === PUBLISHED_ROWS ? PUBLISHED_PLAYERS : [];
  const sides: Span = [38, width - 14];
  const [top, bottom] = [24, HEIGHT - 32];
  const spent: Span = [LEAST_BOARDS, Math.max(10 * LEAST_BOARDS, run.budget)];
  const most = Math.max(published.length > 0 ? USUAL_MOST_LINES : 10, ...tests.map(({ ci95: [, high] }) => 1.1 * high));
  const x = scale(spent, sides, (boards) => Math.log(Math.max(boards, LEAST_BOARDS)));
  const y = scale([LEAST_LINES, most], [bottom, top], (lines) => Math.log(Math.max(lines, LEAST_LINES)));
  const places = tests.map(({ pieces, mean_lines }) => [x(pieces), y(mean_lines)]);
  const intervals = tests.map(({ pieces, ci95: [low, high] }) => `M${x(pieces)} ${y(low)}V${y(high)}`).join("");
  const level = ({ name, lines }: (typeof published)[number]) =>
    svg`${path(`M${sides[0]} ${y(lines)}H${sides[1]}`, "warm line dashed")}
      ${label(t("{name}: {lines}", { name, lines }), sides[0] + 4, y(lines) - 3, "tiny haloed")}`;
  const last = tests.at(-1);
  const latest = last && `${linesInWords(last)} (${intervalInWords(last.ci95)})`;
  const end = x(run.pieces);
  const isEndLeft = end < (sides[0] + sides[1]) / 2;
  const divergence = svg`${path(`M${end} ${top}V${bottom}`, "mutant line thick")}
    ${label(t("diverged"), end + (isEndLeft ? 5 : -5), top + 12, `strong haloed ${isEndLeft ? "" : "end"}`)}`;
  const shapes = svg`${columnsOfGrid(decades(spent, 5), x, [top, bottom])}${rowsOfGrid([0, ...decades([1, most], 8)], y, sides)}
    ${label(t("boards learnt from"), (sides[0] + sides[1]) / 2, HEIGHT - 3, "middle")}${published.map(level)}
    ${path(intervals, "accent line")}${path(polyline(places), "accent line thick")}${dots(places, 3, "accent")}
    ${path("M0 8h20", "accent line thick")}${label(t("latest test"), 26, 12)}${label(latest ?? t("none yet"), width, 12, "end strong")}
    ${run.network?.has_diverged ? divergence : nothing}
    ${mark === undefined ? nothing : path(`M${x(mark)} ${top}V${bottom}`, "cut")}`;
  const rows = tests.map((test) => [
    whole(test.pieces),
    whole(test.games),
    linesInWords(test),
    intervalInWords(test.ci95),
  ]);
  return {
    title: t("Lines per game ({games})", { games: gamesInWords(run.held_out_rules) }),
    width,
    shapes,
    note: note(run),
    textForm: textTable([t("count::Boards"), t("Games"), t("Lines per game"), t("95% interval")], rows),
    boards,
  };
}
