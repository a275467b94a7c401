// Annealing: each proposal as a dot, the weights that it nudges, and the latest proposals as a table.

import { svg } from "lit";
import type { AnnealingStep, RunView, TrainingStep } from "../../engine/types";
import { figure, whole } from "../../ui/format";
import { textTable } from "../../ui/table";
import { percent, reach, roundUp, type Span, scale, signed, ticks } from "./scales";
import {
  box,
  columnsOfGrid,
  dots,
  drawing,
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
const OUTCOMES: [text: string, style: string][] = [
  ["no worse", "accent"],
  ["worse, accepted", "warm"],
  ["refused", "hollow"],
];

function lastProposals(past: TrainingStep[], count: number): Proposal[] {
  return past
    .slice(-count)
    .flatMap(({ number, picture }) => (picture.method === "annealing" ? { ...picture, number } : []));
}

function styleOf({ accepted, delta }: AnnealingStep): string {
  return accepted ? (delta < 0 ? "warm" : "accent") : "hollow";
}

function outcome({ accepted }: AnnealingStep): string {
  return accepted ? "accepted" : "refused";
}

function change(run: RunView, { weights, changed, proposed }: AnnealingStep): string {
  return `${weightLabel(run, changed)} from ${signed(weights[changed] ?? 0)} to ${signed(proposed)}`;
}

function story(run: RunView, nudge: AnnealingStep): string {
  const result = `Moving ${change(run, nudge)} scored ${figure(nudge.fitness)} against ${figure(nudge.fitness_before)}.`;
  if (nudge.delta >= 0) return `${result} What is no worse is always accepted.`;
  return `${result} That is worse, so its chance was ${percent(nudge.chance)}, and it was ${outcome(nudge)}.`;
}

function inWords(run: RunView, proposals: Proposal[]): unknown {
  const cells = (each: Proposal) => [
    whole(each.number),
    change(run, each),
    `${figure(each.fitness)} against ${figure(each.fitness_before)}`,
    figure(each.temperature),
    `${percent(each.chance)}, ${outcome(each)}`,
  ];
  return textTable(["Proposal", "Change", "Fitness", "Temperature", "Chance"], proposals.slice(-PAGE_ROWS).map(cells));
}

function gauge(text: string, share: number, [left, right]: Span, style: string): unknown {
  return svg`${label(text, left, 11, "strong")}${box([left, right], 17, 7, "track")}
    ${box([left, left + share * (right - left)], 17, 7, style)}`;
}

export function proposalDots({ run, step, past, width }: StepContext, nudge: AnnealingStep): unknown {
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
  const heat = nudge.temperature / (Number(run.trainer.values.temperature) || 1);
  const unit = run.trainer.values.noise_aware === "on" ? "gain, in standard errors" : "gain in fitness";
  const shapes = svg`
    ${gauge(`Temperature ${figure(nudge.temperature)}`, heat, [0, width / 2 - 8], "warm")}
    ${gauge(`Chance ${percent(nudge.chance)}`, nudge.chance, [width / 2 + 8, width], nudge.accepted ? styleOf(nudge) : "grey")}
    ${key(OUTCOMES, 0, 43)}${sideTitle(unit, (top + bottom) / 2)}
    ${columnsOfGrid(ticks(numbers, width / 90), x, [top, bottom])}
    ${rowsOfGrid([-limit, -limit / 10, 0, limit / 10, limit], y, across)}
    ${SHADES.map(shade)}${["hollow", "accent", "warm"].map(ofStyle)}
    ${dots([place({ ...nudge, number: step.number })], radius + 4, "ring")}
    ${label("Shades: a chance over 50%, 10% and 1%", across[1], HEIGHT - 3, "end")}`;
  const title = `Proposal ${whole(step.number)}: ${outcome(nudge)}`;
  return drawing({ title, width, shapes, note: story(run, nudge), textForm: inWords(run, proposals) });
}

export function nudgedWeights({ run, step, width }: StepContext, nudge: AnnealingStep): unknown {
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
      ["in hand", "grey faint"],
      [`proposed, and ${outcome(nudge)}`, styleOf(nudge)],
    ],
    0,
    12,
  )}
    ${columnsOfGrid(ticks([-limit, limit], 4), x, rows.down)}${rows.names}${weights.map(bar)}
    ${path(`M${x(weights[changed] ?? 0)} ${y}H${x(proposed)}`, "ring")}${dots([[x(proposed), y]], 5, styleOf(nudge))}`;
  const cells = weights.map((weight, index) => [weightLabel(run, index), signed(weight)]);
  return drawing({
    title: `The weights at proposal ${whole(step.number)}`,
    width,
    shapes,
    note: `A proposal changes one weight at random: here ${change(run, nudge)}.`,
    textForm: textTable(["Feature", "Weight"], cells),
  });
}

export function proposalTable({ run, past, width }: StepContext): unknown {
  const proposals = lastProposals(past, PAGE_ROWS);
  const chance = (each: Proposal, [left, right]: Span, y: number) =>
    svg`${box([left, left + each.chance * (right - left)], y - 8, 16, "grey faint")}
      ${label(percent(each.chance).replace("under ", "<"), left + 3, y + 4, "plain")}`;
  const weight = (each: Proposal, [left, right]: Span, y: number) => {
    const text = right - left > 220 ? change(run, each) : weightLabel(run, each.changed);
    return label(shortened(text, right - left), left, y + 4, "plain");
  };
  const columns: Column<Proposal>[] = [
    textColumn("No.", 34, ({ number }) => whole(number)),
    { title: "Weight", cell: weight },
    textColumn("Gain", 44, (each) => signed(each.fitness - each.fitness_before)),
    { title: "Chance", width: 44, cell: chance },
    { title: "", width: 64, cell: (each, [left], y) => key([[outcome(each), styleOf(each)]], left, y + 4) },
  ];
  return drawing({
    title: "The latest proposals",
    width,
    shapes: table(columns, proposals, width, proposals.at(-1) as Proposal),
    note: "The gain is in fitness. The greater a loss and the lower the temperature, the smaller its chance.",
    textForm: inWords(run, proposals),
  });
}
