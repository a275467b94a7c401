// Cross-entropy: the samples, the elite among them, and the spread that shrinks about them.

import { html, svg } from "lit";
import type { Gaussian, Member, RunView, Sampling, TrainingStep } from "../../engine/types";
import { t } from "../../engine/words";
import { featureLabel, figure } from "../../ui/format";
import { type Option, selectBox } from "../../ui/forms/fields";
import { textTable } from "../../ui/table";
import { reach, type Span, scale, signed, ticks } from "./scales";
import {
  box,
  columnsOfGrid,
  type Drawing,
  dots,
  key,
  label,
  roomFor,
  rowsOfGrid,
  SHORT_HEIGHT,
  type StepContext,
  sideTitle,
  weightBars,
  weightLabel,
  weightRows,
} from "./shapes";
import { type Column, fitnessColumn, memberChoice, memberName, table, textColumn, withSummary } from "./table";

/** A normal distribution is drawn out to this many standard deviations. */
const DEVIATIONS = 2;
/** How many earlier distributions are drawn, faintly. */
const TRAIL = 8;

const samplingsOf = (steps: TrainingStep[]) =>
  steps.flatMap(({ picture }) => (picture.method === "cross-entropy" ? picture : []));
const edges = ({ mean, deviation }: Gaussian): Span => [mean - DEVIATIONS * deviation, mean + DEVIATIONS * deviation];

/** The axes keep room for the first generation, or the spread would not be seen to shrink. */
function limitOf(past: TrainingStep[], sampling: Sampling): number {
  const ends = [...samplingsOf(past.slice(0, 1)), sampling];
  const furthest = reach(
    ends.flatMap(({ members, next }) => [...members.flatMap(({ weights }) => weights), ...next.flatMap(edges)]),
  );
  return 10 * Math.ceil(furthest / 10);
}

function samplingKey(): unknown {
  return key(
    [
      [t("sample"), "grey"],
      [t("elite"), "accent"],
      [t("next generation"), "warm"],
    ],
    0,
    12,
  );
}

/** The samples as dots, with the elite on top. */
function cloud({ members, elite }: Sampling, radius: number, places: (member: Member) => number[][]): unknown {
  return svg`${dots(members.filter(({ rank }) => rank >= elite).flatMap(places), radius, "grey dim")}
    ${dots(members.filter(({ rank }) => rank < elite).flatMap(places), 1.25 * radius, "accent")}`;
}

function spreadInWords(run: RunView, { drawn, next }: Sampling): unknown {
  const bell = (each?: Gaussian) => (each ? `${signed(each.mean)} ± ${figure(each.deviation)}` : "");
  const rows = run.weight_names.map((name, index) => [featureLabel(name), bell(drawn[index]), bell(next[index])]);
  return textTable(
    [t("Feature"), t("This generation: mean ± standard deviation"), t("Next generation: mean ± standard deviation")],
    rows,
  );
}

function axisPicker(run: RunView, name: string, chosen: number, choose: (index: number) => void): unknown {
  const options = run.weight_names.map((key, index): Option => [`${index}`, featureLabel(key)]);
  const box = selectBox({}, options, `${chosen}`, (index) => choose(Number(index)));
  return html`<label class="picker">${name} ${box}</label>`;
}

export function scatter({ run, step, past, width, choices, choose }: StepContext, sampling: Sampling): Drawing {
  const { members, population, elite, next } = sampling;
  const { across = Math.max(0, run.weight_names.indexOf("holes")) } = choices;
  const { up = across === 0 ? Math.min(1, next.length - 1) : 0 } = choices;
  const limit = limitOf(past, sampling);
  const extent: Span = [-limit, limit];
  const sides: Span = [44, width - 12];
  const [top, bottom] = [24, SHORT_HEIGHT - 30];
  const x = scale(extent, sides);
  const y = scale(extent, [bottom, top]);
  const ellipse = (bells: Gaussian[], style: string) => {
    const [left, right] = edges(bells[across] as Gaussian).map(x) as Span;
    const [low, high] = edges(bells[up] as Gaussian).map(y) as Span;
    return svg`<ellipse class=${style} cx=${(left + right) / 2} cy=${(low + high) / 2} rx=${(right - left) / 2}
      ry=${(low - high) / 2} />`;
  };
  const gap = Math.ceil(past.length / TRAIL);
  const earlier = samplingsOf(past.filter((_, index) => index % gap === 0));
  const shapes = svg`${samplingKey()}
    ${columnsOfGrid(ticks(extent, width / 60), x, [top, bottom])}${rowsOfGrid(ticks(extent, 5), y, sides)}
    ${label(weightLabel(run, across), x(0), SHORT_HEIGHT - 3, "middle")}${sideTitle(weightLabel(run, up), y(0))}
    ${earlier.map(({ drawn }) => ellipse(drawn, "trail"))}${ellipse(next, "warm shade")}
    ${cloud(sampling, 2.4, ({ weights }) => [[x(weights[across] ?? 0), y(weights[up] ?? 0)]])}
    ${ellipse(next, "warm line")}`;
  const control = html`<div class="picker hint">
    ${axisPicker(run, t("X axis"), across, (index) => choose({ across: index, up }))}
    ${axisPicker(run, t("Y axis"), up, (index) => choose({ across, up: index }))}
  </div>`;
  return {
    title: t("Generation {number}: samples and elite", { number: step.number }),
    width,
    shapes,
    control,
    note: withSummary(
      t(
        "The best {elite} of {population} players are the elite. Most of the next generation will be inside the orange ring. Faint rings are older generations.",
        { elite, population },
      ),
      members,
      population,
    ),
    textForm: spreadInWords(run, sampling),
  };
}

export function spreads({ run, step, past, width }: StepContext, sampling: Sampling): Drawing {
  const rows = weightRows(run, width);
  const limit = limitOf(past, sampling);
  const x = scale([-limit, limit], rows.across);
  const thickness = Math.min(20, 0.85 * rows.height);
  const band = (bell: Gaussian, index: number) =>
    box(edges(bell).map(x) as Span, rows.y(index) - thickness / 2, thickness, "warm faint");
  // Dots are staggered within their row, so that fewer hide each other.
  const stagger = ({ index }: Member) => Math.round(((index % 7) / 6 - 0.5) * 0.6 * thickness);
  const places = (member: Member) => member.weights.map((weight, row) => [x(weight), rows.y(row) + stagger(member)]);
  const shapes = svg`${samplingKey()}${columnsOfGrid(ticks([-limit, limit], 4), x, rows.down)}${rows.names}
    ${sampling.next.map(band)}${cloud(sampling, 1.4, places)}`;
  return {
    title: t("Every weight in generation {number}", { number: step.number }),
    width,
    shapes,
    note: t(
      "Each weight is picked at random from a bell curve. The orange band is its mean ± 2 standard deviations. The band narrows when the elite agree.",
    ),
    textForm: spreadInWords(run, sampling),
  };
}

export function sampleTable(context: StepContext, { members, population, elite }: Sampling): Drawing {
  const { run, step, width } = context;
  const { member, page, slider, pick } = memberChoice(context, members, population);
  const limit = reach(members.flatMap(({ weights }) => weights));
  const style = ({ rank }: Member) => (rank < elite ? "accent" : "grey");
  const standing = ({ rank }: Member) => (rank < elite ? t("elite") : "");
  const columns: Column<Member>[] = [
    textColumn(t("No."), 40, ({ index }) => memberName(index)),
    textColumn("", roomFor(t("elite")), standing),
    {
      title: t("Weights"),
      cell: (each, span, y) => weightBars(each.weights, limit, span, [y - 11, y + 11], () => style(each)),
    },
    fitnessColumn(members, style),
  ];
  const cells = (each: Member) => [
    `${memberName(each.index)} ${standing(each)}`,
    figure(each.fitness),
    ...each.weights.map(signed),
  ];
  return {
    title: t("Generation {number}, fittest first", { number: step.number }),
    width,
    shapes: table(columns, page, width, member, pick),
    control: slider,
    note: withSummary(
      t("Only the rank matters. The next generation is based on the best {elite} players, who all count equally.", {
        elite,
      }),
      members,
      population,
    ),
    textForm: textTable([t("Sample"), t("Fitness"), ...run.weight_names.map(featureLabel)], page.map(cells)),
  };
}
