// Annealing: each proposal as a dot, the weights that it nudges, and the latest proposals as a table.

import { svg } from "lit";
import type { AnnealingStep, RunView, TrainingStep } from "../../engine/types";
import { t } from "../../engine/words";
import { figure, listed, whole } from "../../ui/format";
import { textTable } from "../../ui/table";
import { percent, reach, roundUp, type Span, scale, signed, ticks } from "./scales";
import {
  box,
  columnsOfGrid,
  type Drawing,
  dots,
  HEIGHT,
  key,
  label,
  path,
  polyline,
  rowsOfGrid,
  type StepContext,
  shortened,
  sideTitle,
  weightLabel,
  weightRows,
} from "./shapes";
import { type Column, PAGE_ROWS, table, textColumn } from "./table";

type Proposal = AnnealingStep & { number: number };

/** The axis has room for this many proposals from the start. */
const MIN_PROPOSALS = 30;
/** Above the edge of each shade, a proposal has at least this chance. */
const SHADES = [0.5, 0.1, 0.01];

function lastProposals(past: TrainingStep[], count: number): Proposal[] {
  return past
    .slice(-count)
    .flatMap(({ number, picture }) => (picture.method === "annealing" ? { ...picture, number } : []));
}

function styleOf({ accepted, delta }: AnnealingStep): string {
  return accepted ? (delta < 0 ? "warm" : "accent") : "hollow";
}

function outcome({ accepted }: AnnealingStep): string {
  return accepted ? t("accepted") : t("rejected");
}

function changeOf(run: RunView, { weights, changed, proposed }: AnnealingStep) {
  return { feature: weightLabel(run, changed), from: signed(weights[changed] ?? 0), to: signed(proposed) };
}

function change(run: RunView, nudge: AnnealingStep): string {
  return t("{feature}: from {from} to {to}", changeOf(run, nudge));
}

function story(run: RunView, nudge: AnnealingStep): string {
  const result = t("Weight of {feature}: {from} → {to}. Fitness: {before} → {after}.", {
    ...changeOf(run, nudge),
    before: figure(nudge.fitness_before),
    after: figure(nudge.fitness),
  });
  if (nudge.delta >= 0) return `${result} ${t("A change that is no worse is always accepted.")}`;
  const chance = percent(nudge.chance);
  const verdict = nudge.accepted
    ? t("This change is worse, but it was accepted. Its chance was {chance}.", { chance })
    : t("This change is worse, and it was rejected. Its chance of being accepted was {chance}.", { chance });
  return `${result} ${verdict}`;
}

function inWords(run: RunView, proposals: Proposal[]): unknown {
  const cells = (each: Proposal) => [
    whole(each.number),
    change(run, each),
    t("from {before} to {after}", { before: figure(each.fitness_before), after: figure(each.fitness) }),
    figure(each.temperature),
    listed([percent(each.chance), outcome(each)]),
  ];
  return textTable(
    [t("Proposal"), t("proposal::Change"), t("Fitness"), t("Temperature"), t("proposal::Chance")],
    proposals.slice(-PAGE_ROWS).map(cells),
  );
}

function gauge(text: string, share: number, [left, right]: Span, style: string): unknown {
  return svg`${label(text, left, 11, "strong")}${box([left, right], 17, 7, "track")}
    ${box([left, left + share * (right - left)], 17, 7, style)}`;
}

export function proposalDots({ run, step, past, width }: StepContext, nudge: AnnealingStep): Drawing {
  const across: Span = [56, width - 12];
  const [top, bottom] = [54, HEIGHT - 30];
  const proposals = lastProposals(past, Math.round(0.8 * width));
  const first = proposals[0]?.number ?? 1;
  const numbers: Span = [first - 1, Math.max(step.number, first + MIN_PROPOSALS)];
  const x = scale(numbers, across);
  // Small changes matter most, and a few are huge. So the axis is linear about 0, and logarithmic further out.
  const limit = roundUp(reach(proposals.map(({ delta }) => delta)));
  const knee = limit / 20;
  const y = scale([-limit, limit], [bottom, top], (delta) => Math.asinh(delta / knee));
  const shade = (chance: number) => {
    const edge = (temperature: number) => y(Math.max(-limit, temperature * Math.log(chance)));
    const points = proposals.map(({ number, temperature }) => [x(number), edge(temperature)]);
    return path(
      `${polyline([[across[0], y(0)], [across[0], points[0]?.[1] ?? y(0)], ...points])}V${y(0)}z`,
      "warm shade",
    );
  };
  const place = ({ number, delta }: Proposal) => [x(number), y(delta)];
  const radius = Math.max(2, Math.min(3.5, (across[1] - across[0]) / proposals.length));
  const ofStyle = (style: string) =>
    dots(proposals.filter((each) => styleOf(each) === style).map(place), radius, style);
  const outcomes: [text: string, style: string][] = [
    [t("no worse"), "accent"],
    [t("worse, accepted"), "warm"],
    [t("rejected"), "hollow"],
  ];
  const heat = nudge.temperature / (Number(run.trainer.values.temperature) || 1);
  const unit = run.trainer.values.noise_aware === "on" ? t("gain, in standard errors") : t("gain in fitness");
  const shapes = svg`
    ${gauge(t("Temperature {temperature}", { temperature: figure(nudge.temperature) }), heat, [0, width / 2 - 8], "warm")}
    ${gauge(t("Chance to accept {chance}", { chance: percent(nudge.chance) }), nudge.chance, [width / 2 + 8, width], nudge.accepted ? styleOf(nudge) : "grey")}
    ${key(outcomes, 0, 43)}${sideTitle(unit, (top + bottom) / 2)}
    ${columnsOfGrid(ticks(numbers, width / 90), x, [top, bottom])}
    ${rowsOfGrid([-limit, -limit / 10, 0, limit / 10, limit], y, across)}
    ${SHADES.map(shade)}${["hollow", "accent", "warm"].map(ofStyle)}
    ${dots([place({ ...nudge, number: step.number })], radius + 4, "ring")}
    ${label(t("Shading: chance to accept over 50%, 10%, 1%"), across[1], HEIGHT - 3, "end")}`;
  const title = nudge.accepted
    ? t("Proposal {number}: accepted", { number: step.number })
    : t("Proposal {number}: rejected", { number: step.number });
  return { title, width, shapes, note: story(run, nudge), textForm: inWords(run, proposals) };
}

export function nudgedWeights({ run, step, width }: StepContext, nudge: AnnealingStep): Drawing {
  const { weights, changed, proposed } = nudge;
  const rows = weightRows(run, width, changed);
  const limit = roundUp(reach([...weights, proposed]));
  const x = scale([-limit, limit], rows.across);
  const thickness = Math.min(14, 0.7 * rows.height);
  const bar = (weight: number, index: number) =>
    box([x(0), x(weight)], rows.y(index) - thickness / 2, thickness, "grey faint");
  const y = rows.y(changed);
  const shapes = svg`${key(
    [
      [t("weights::current"), "grey faint"],
      [nudge.accepted ? t("proposed and accepted") : t("proposed and rejected"), styleOf(nudge)],
    ],
    0,
    12,
  )}
    ${columnsOfGrid(ticks([-limit, limit], 4), x, rows.down)}${rows.names}${weights.map(bar)}
    ${path(`M${x(weights[changed] ?? 0)} ${y}H${x(proposed)}`, "ring")}${dots([[x(proposed), y]], 5, styleOf(nudge))}`;
  const cells = weights.map((weight, index) => [weightLabel(run, index), signed(weight)]);
  return {
    title: t("The weights at proposal {number}", { number: step.number }),
    width,
    shapes,
    note: t(
      "Each proposal changes one weight at random. This one changes the weight of {feature} from {from} to {to}.",
      changeOf(run, nudge),
    ),
    textForm: textTable([t("Feature"), t("Weight")], cells),
  };
}

export function proposalTable({ run, past, width }: StepContext): Drawing {
  const proposals = lastProposals(past, PAGE_ROWS);
  const chance = (each: Proposal, [left, right]: Span, y: number) =>
    svg`${box([left, left + each.chance * (right - left)], y - 8, 16, "grey faint")}
      ${label(percent(each.chance), left + 3, y + 4, "plain")}`;
  const weight = (each: Proposal, [left, right]: Span, y: number) => {
    const text = right - left > 220 ? change(run, each) : weightLabel(run, each.changed);
    return label(shortened(text, right - left), left, y + 4, "plain");
  };
  const columns: Column<Proposal>[] = [
    textColumn(t("No."), 34, ({ number }) => whole(number)),
    { title: t("Weight"), cell: weight },
    textColumn(t("proposal::Gain"), 44, (each) => signed(each.fitness - each.fitness_before)),
    { title: t("proposal::Chance"), width: 44, cell: chance },
    { title: "", width: 64, cell: (each, [left], y) => key([[outcome(each), styleOf(each)]], left, y + 4) },
  ];
  return {
    title: t("The latest proposals"),
    width,
    shapes: table(columns, proposals, width, proposals.at(-1) as Proposal),
    note: t(
      "Gain is the change in fitness. Chance is how likely the proposal was to be accepted. A larger loss or a lower temperature makes that less likely.",
    ),
    textForm: inWords(run, proposals),
  };
}
