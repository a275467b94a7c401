// A network's learning curve: its held-out games, against the lines of published players.

import { nothing, svg } from "lit";
import type { HeldOutResult, RunView } from "../../engine/types";
import type { Scene } from "../../ui/board/scene";
import { figure, whole } from "../../ui/format";
import { textTable } from "../../ui/table";
import { PUBLISHED_PLAYERS, PUBLISHED_ROWS } from "./published-players";
import { decades, type Span, scale } from "./scales";
import { columnsOfGrid, dots, drawing, HEIGHT, label, path, polyline, rowsOfGrid } from "./shapes";
import { gamesInWords, spentInWords } from "./wording";

/** Both axes are logarithmic. Fewer lines than this are drawn at the bottom, as 0. */
const LEAST_LINES = 0.3;
const LEAST_BOARDS = 1000;
/** The axis has room for a good result from the start, so that it does not move as the curve climbs. */
const USUAL_MOST_LINES = 40_000;

function testsOf({ history, verdict }: RunView): HeldOutResult[] {
  return [...history.probes, ...(verdict ? [verdict] : [])];
}

function linesInWords({ mean_lines, capped }: HeldOutResult): string {
  return capped > 0 ? `at least ${figure(mean_lines)}` : figure(mean_lines);
}

export function divergenceInWords(run: RunView): string {
  return `The run diverged after ${spentInWords(run, run.pieces)}. Its steps were so large that the network's units stopped responding to any board. The network that tested best is kept. Try a lower learning rate.`;
}

function note(run: RunView): string {
  if (run.network?.has_diverged) return divergenceInWords(run);
  return "Each point is the mean of games that training never saw, and its bar is the 95% interval. No hand-made weights help the network, in training or in play.";
}

/** `mark` is the boards learnt from by the step on show, unless that is the latest. */
export function networkCurve(run: RunView, width: number, mark: number | undefined, boards: () => Scene[]): unknown {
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
      ${label(`${name}: ${whole(lines)}`, sides[0] + 4, y(lines) - 3, "tiny haloed")}`;
  const last = tests.at(-1);
  const latest = last && `${linesInWords(last)} (${last.ci95.map(figure).join(" to ")})`;
  const end = x(run.pieces);
  const isEndLeft = end < (sides[0] + sides[1]) / 2;
  const divergence = svg`${path(`M${end} ${top}V${bottom}`, "mutant line thick")}
    ${label("diverged", end + (isEndLeft ? 5 : -5), top + 12, `strong haloed ${isEndLeft ? "" : "end"}`)}`;
  const shapes = svg`${columnsOfGrid(decades(spent, 5), x, [top, bottom])}${rowsOfGrid([0, ...decades([1, most], 8)], y, sides)}
    ${label("boards learnt from", (sides[0] + sides[1]) / 2, HEIGHT - 3, "middle")}${published.map(level)}
    ${path(intervals, "accent line")}${path(polyline(places), "accent line thick")}${dots(places, 3, "accent")}
    ${path("M0 8h20", "accent line thick")}${label("latest test", 26, 12)}${label(latest ?? "none yet", width, 12, "end strong")}
    ${run.network?.has_diverged ? divergence : nothing}
    ${mark === undefined ? nothing : path(`M${x(mark)} ${top}V${bottom}`, "cut")}`;
  const rows = tests.map((test) => [
    whole(test.pieces),
    whole(test.games),
    linesInWords(test),
    test.ci95.map(figure).join(" to "),
  ]);
  return drawing({
    title: `Lines a game, on ${gamesInWords(run.held_out_rules)}`,
    width,
    shapes,
    note: note(run),
    textForm: textTable(["Boards", "Games", "Lines a game", "95% interval"], rows),
    boards,
  });
}
