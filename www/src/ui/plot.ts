// <stack-plot>: a line plot in the page's colours.

import { html, type TemplateResult } from "lit";
import uPlot from "uplot";
import { t } from "../engine/words";
import { paletteOf, THEME_EVENT } from "./board/paint";
import { figure, tick } from "./format";

export interface Line {
  label: string;
  points: [x: number, y: number][];
  /** Dots alone, with no line between them. */
  dots?: boolean;
  /** The 95% interval of each point, drawn as a bar. One that ends at infinity runs off the top. */
  intervals?: [low: number, high: number][];
}

export interface Chart {
  title: string;
  xLabel: string;
  lines: Line[];
  logX?: boolean;
  /** The places to mark on the x axis, from the least up. A log axis makes room for 0 if it is among them. */
  xMarks?: number[];
  logY?: boolean;
}

// Each line differs in its dashes too, so that colour is not the only signal.
const COLOURS = ["accent", "L", "S", "Z", "I", "T", "X", "O"];
const DASHES = [[], [7, 4], [2, 3], [10, 3, 2, 3], [4, 4]];
const HEIGHT = 190;
const REDRAW_MS = 250;

function dashOf(index: number): number[] {
  return DASHES[index % DASHES.length] ?? [];
}

/** uPlot's numbers for its scales. Arcsinh is logarithmic, but linear about 0. */
const SCALE = { linear: 1, log: 3, arcsinh: 4 } as const;

function xScale({ logX, xMarks = [] }: Chart): uPlot.Scale {
  const [least, next = 1] = xMarks;
  const most = xMarks.at(-1);
  const range: uPlot.Scale = least === undefined || most === undefined ? {} : { range: [least, most] };
  if (logX && least === 0) return { time: false, distr: SCALE.arcsinh, asinh: next, ...range };
  return { time: false, distr: logX ? SCALE.log : SCALE.linear, ...range };
}

function xTitle({ xLabel, logX }: Chart): string {
  return logX ? t("{label} (log scale)", { label: xLabel }) : xLabel;
}

export class Plot extends HTMLElement {
  #chart: Chart | undefined;
  #plot: uPlot | undefined;
  #shape = "";
  #timer: ReturnType<typeof setTimeout> | undefined;
  #drawnAt = 0;
  #resizes = new ResizeObserver(() => this.#schedule());

  set chart(chart: Chart) {
    this.#chart = chart;
    this.#schedule();
  }

  connectedCallback(): void {
    this.#resizes.observe(this);
    document.addEventListener(THEME_EVENT, this.#schedule);
  }

  disconnectedCallback(): void {
    this.#resizes.disconnect();
    document.removeEventListener(THEME_EVENT, this.#schedule);
    this.#plot?.destroy();
    this.#plot = undefined;
  }

  /** Each plot draws in a task of its own, and only a few times a second. */
  #schedule = (): void => {
    this.#timer ??= setTimeout(() => this.#draw(), this.#drawnAt + REDRAW_MS - performance.now());
  };

  #draw(): void {
    this.#timer = undefined;
    this.#drawnAt = performance.now();
    const chart = this.#chart;
    if (!chart || this.clientWidth === 0) return;
    const needsPositiveX = xScale(chart).distr === SCALE.log;
    const tables = chart.lines.map(({ points }): uPlot.AlignedData => {
      const shown = points.filter(([x, y]) => (!needsPositiveX || x > 0) && (!chart.logY || y > 0));
      return [shown.map(([x]) => x), shown.map(([, y]) => y)];
    });
    const data = tables.length > 0 ? uPlot.join(tables) : ([[]] as uPlot.AlignedData);
    const options = this.#options(chart);
    const shape = JSON.stringify(options);
    if (this.#plot && shape === this.#shape) this.#plot.setData(data);
    else {
      this.#plot?.destroy();
      this.#plot = new uPlot(options, data, this);
      this.#shape = shape;
    }
  }

  #options(chart: Chart): uPlot.Options {
    const { lines, logX, logY, xMarks } = chart;
    const palette = paletteOf(this);
    const colour = (index: number) => palette(COLOURS[index % COLOURS.length] ?? "accent");
    const axis: uPlot.Axis = {
      stroke: palette("muted"),
      font: "11px system-ui, sans-serif",
      grid: { stroke: palette("surface"), width: 1 },
      ticks: { show: false },
      values: (_, splits) => splits.map(tick),
    };
    const series = lines.map(
      ({ label, dots, intervals }, index): uPlot.Series => ({
        label,
        stroke: colour(index),
        width: dots ? 0 : 1.75,
        dash: dashOf(index).map((length) => length * devicePixelRatio),
        spanGaps: true,
        points: { show: Boolean(dots || intervals), size: 7, fill: colour(index) },
      }),
    );
    const range: uPlot.Range.Function = (_, min, max) => {
      const bounds =
        this.#chart?.lines.flatMap(({ intervals = [] }) => intervals.flat()).filter((y) => !logY || y > 0) ?? [];
      if (min === null) return [1, 10];
      const low = Math.min(min, ...bounds);
      const high = Math.max(max, ...bounds.filter(Number.isFinite));
      return logY ? uPlot.rangeLog(low, high, 10, false) : uPlot.rangeNum(low, high, 0.1, true);
    };
    // Marks that were given may crowd a linear axis, which has round ones of its own.
    const marks: uPlot.Axis = logX && xMarks ? { splits: xMarks, filter: (_, splits) => splits } : {};
    return {
      width: this.clientWidth,
      height: HEIGHT,
      legend: { show: false },
      cursor: { show: false },
      scales: { x: xScale(chart), y: { distr: logY ? SCALE.log : SCALE.linear, range } },
      axes: [
        { ...axis, ...marks, label: xTitle(chart), labelFont: axis.font as string, labelSize: 16, size: 24 },
        { ...axis, size: 52 },
      ],
      series: [{}, ...series],
      hooks: { draw: [(plot) => this.#drawIntervals(plot, colour)] },
    };
  }

  #drawIntervals(plot: uPlot, colour: (index: number) => string): void {
    for (const [index, { points, intervals = [] }] of this.#chart?.lines.entries() ?? []) {
      plot.ctx.fillStyle = colour(index);
      for (const [at, [low, high]] of intervals.entries()) {
        const top = plot.valToPos(Math.min(high, plot.scales.y?.max ?? high), "y", true);
        const bottom = plot.valToPos(Math.max(low, plot.scales.y?.min ?? 0), "y", true);
        plot.ctx.fillRect(
          plot.valToPos(points[at]?.[0] ?? 0, "x", true) - devicePixelRatio,
          top,
          2 * devicePixelRatio,
          bottom - top,
        );
      }
    }
  }
}

/** A plot with its title, and a key that gives each line's last value. */
export function plot(chart: Chart, showsLastValues = true): TemplateResult {
  const key = ({ label, points, dots }: Line, index: number) => {
    const last = showsLastValues ? points.at(-1) : undefined;
    const dash = dots ? "0 11 3 20" : dashOf(index).join(" ");
    const colour = `var(--${COLOURS[index % COLOURS.length]})`;
    return html`<li>
      <svg width="24" height="8" aria-hidden="true">
        <path d="M0 4h24" stroke=${colour} stroke-width=${dots ? 6 : 2} stroke-dasharray=${dash} />
      </svg>
      ${label}${last ? html` <b>${figure(last[1])}</b>` : ""}
    </li>`;
  };
  return html`<figure class="plot">
    <figcaption>${chart.title}</figcaption>
    <stack-plot role="img" aria-label=${t("A plot: {title}, against {axis}", { title: chart.title, axis: xTitle(chart) })} .chart=${chart}></stack-plot>
    <ul class="key hint">${chart.lines.map(key)}</ul>
  </figure>`;
}
