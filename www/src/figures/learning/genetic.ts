// The genetic algorithm: how one child was bred, the bits of a whole generation, and that generation as a table.

import { nothing, svg } from "lit";
import type { Generation, Member, RunView } from "../../engine/types";
import { t } from "../../engine/words";
import { featureLabel, figure } from "../../ui/format";
import { textTable } from "../../ui/table";
import { reach, type Span, scale, signed } from "./scales";
import {
  box,
  type Drawing,
  HEIGHT,
  label,
  path,
  SHORT_HEIGHT,
  type StepContext,
  shortened,
  weightBars,
} from "./shapes";
import { type Column, fitnessColumn, memberChoice, memberName, table, textColumn, withSummary } from "./table";

const STRIP = 14;
/** Where the strips start, which leaves room for the name of the first gene. */
const LEFT = 44;
/** The room under the strips for the names of the genes. */
const NAMES = 50;
/** A gene this wide has room for its weight in digits. */
const DIGITS_WIDTH = 29;
/** From this width on, the table has room for the weights beside the bits. */
const WIDE_TABLE = 400;

const bitScale = (genome: string, span: Span) => scale([0, genome.length], span);
const weightLimit = ({ trainer }: RunView) => reach([Number(trainer.values.min), Number(trainer.values.max)]);

/** An SVG path of the 1 bits in a range of a genome. */
function ones(genome: string, [from, to]: Span, span: Span, y: number, height: number): string {
  const x = bitScale(genome, span);
  const runs = [...genome.slice(from, to).matchAll(/1+/g)];
  return runs
    .map(
      ({ index, 0: run }) => `M${x(from + index)} ${y}H${x(from + index + run.length)}v${height}H${x(from + index)}z`,
    )
    .join("");
}

/** A genome's bits, in one style up to `cut` and in another after it. A one is dark, and a zero pale. */
function strip({ genome }: Member, cut: number, styles: [string, string], span: Span, y: number): unknown {
  const x = bitScale(genome, span);
  const part = (bits: Span, style: string) =>
    bits[0] < bits[1]
      ? svg`${box([x(bits[0]), x(bits[1])], y, STRIP, `${style} shade`)}${path(ones(genome, bits, span, y, STRIP), style)}`
      : nothing;
  return svg`${part([0, cut], styles[0])}${part([cut, genome.length], styles[1])}`;
}

/** A member's bits in the colours of its parents, with a mark over each that mutation flipped. */
function inheritedStrip(member: Member, span: Span, y: number): unknown {
  const { descent, genome, flips } = member;
  const x = bitScale(genome, span);
  const marks = flips.map((bit) => `M${x(bit + 0.5)} ${y + 3}l-4 -7h8z`).join("");
  const styles: [string, string] = [descent?.father == null ? "accent" : "mother", "father"];
  return svg`${strip(member, descent?.cut ?? genome.length, styles, span, y)}${path(marks, "mutant")}`;
}

/** A gene is one parent's, unless the cut or a mutation has made it new. */
function geneStyle({ descent, genome, weights, flips }: Member, gene: number): string {
  if (descent?.father == null) return "accent";
  const bits = genome.length / weights.length;
  if (flips.some((bit) => Math.floor(bit / bits) === gene)) return "mutant";
  if (descent.cut <= gene * bits) return "father";
  return descent.cut >= (gene + 1) * bits ? "mother" : "blend";
}

/** The lines between genes, with the genes' names slanted under them. */
function genes({ weight_names }: RunView, [left, right]: Span, [top, bottom]: Span): unknown {
  const slot = (right - left) / weight_names.length;
  const every = Math.ceil(18 / slot);
  const name = (key: string, index: number) => {
    const x = left + (index + 0.5) * slot;
    const text = featureLabel(key);
    if (slot > 105) return label(text, x, bottom + 14, "middle");
    if (index % every > 0) return nothing;
    return svg`<g transform="translate(${x + 4} ${bottom + 9}) rotate(-24)">
      ${label(shortened(text, Math.min(112, x + 8)), 0, 0, "end tiny")}
    </g>`;
  };
  const lines = weight_names.slice(1).map((_, index) => `M${left + (index + 1) * slot} ${top}V${bottom}`);
  return svg`${path(lines.join(""), "gap")}${weight_names.map(name)}`;
}

function parentsOf({ parents }: Generation, { descent }: Member): (Member | undefined)[] {
  return [descent?.mother, descent?.father].map((index) => parents.find((parent) => parent.index === index));
}

function ancestry({ descent }: Member): string {
  if (!descent) return "–";
  return descent.father === null
    ? t("{number}, kept", { number: `${descent.mother + 1}` })
    : `${descent.mother + 1} × ${descent.father + 1}`;
}

function cutOf({ descent, genome }: Member): string {
  return descent && descent.cut < genome.length ? String(descent.cut) : "–";
}

function story({ descent, genome, flips }: Member, generation: number): string {
  if (!descent) {
    const origin =
      generation === 1 ? t("The first generation has no parents.") : t("This player's parents were not saved.");
    return `${origin} ${t("Each group of bits is one weight. The bar under it shows the weight's value.")}`;
  }
  if (descent.father === null)
    return t("This player was kept from the last generation, unchanged. It then played new games.");
  const crossing =
    descent.cut < genome.length
      ? t("Crossover: the child has {first|# bit|# bits} from its mother, then {rest} from its father.", {
          first: descent.cut,
          rest: genome.length - descent.cut,
        })
      : t("There was no crossover, so the child has all its mother's bits.");
  const mutation =
    flips.length > 0
      ? t("Then mutation flipped {count|# bit|# bits}, marked in red.", { count: flips.length })
      : t("Mutation flipped no bits.");
  return `${crossing} ${mutation}`;
}

/** The heading of each member of a family, of which the child is the last. */
function roleOf(family: Member[], place: number): string {
  const { index, fitness } = family[place] as Member;
  const facts = { name: memberName(index), fitness: figure(fitness) };
  if (family.length < 3) {
    return place < family.length - 1
      ? t("Last generation's {name}, fitness {fitness}", facts)
      : t("Genome {name}, fitness {fitness}", facts);
  }
  if (place === 0) return t("Mother {name}, fitness {fitness}", facts);
  return place === 1 ? t("Father {name}, fitness {fitness}", facts) : t("Child {name}, fitness {fitness}", facts);
}

function choice(context: StepContext, { members, population }: Generation) {
  // Prefer a child of two different parents, since one genome may be picked as both.
  const bestChild = members.findIndex(({ descent }) => descent?.father != null && descent.father !== descent.mother);
  return memberChoice(context, members, population, Math.max(0, bestChild));
}

function inWords(run: RunView, members: Member[]): unknown {
  const cells = (member: Member) => [
    memberName(member.index),
    ancestry(member),
    cutOf(member),
    figure(member.fitness),
    ...member.weights.map(signed),
  ];
  return textTable(
    [t("Genome"), t("Parents"), t("genome::Cut"), t("Fitness"), ...run.weight_names.map(featureLabel)],
    members.map(cells),
  );
}

export function breeding(context: StepContext, generation: Generation): Drawing {
  const { run, step, width } = context;
  const { member: child, slider } = choice(context, generation);
  const [mother, father] = parentsOf(generation, child);
  const family = [mother, father, child].filter((member) => member !== undefined);
  const span: Span = [LEFT, width];
  const bottom = SHORT_HEIGHT - NAMES;
  const height = bottom / family.length;
  const cut = child.descent?.cut ?? child.genome.length;
  const slot = (span[1] - span[0]) / child.weights.length;
  // The bits that a parent does not pass on are grey.
  const parentStyles = (place: number): [string, string] =>
    father ? (place === 0 ? ["mother", "grey faint"] : ["grey faint", "father"]) : ["accent", "accent"];
  const shapesOf = (member: Member, place: number) => {
    const y = place * height + 17;
    const isChild = place === family.length - 1;
    const hasDigits = slot >= DIGITS_WIDTH;
    const bars: Span = [y + STRIP + 2, (place + 1) * height - (hasDigits ? 12 : 2)];
    const colour = father ? (place === 0 ? "mother" : "father") : "accent";
    const digits = (weight: number, gene: number) =>
      label(
        weight.toFixed(Math.abs(weight) < 100 ? 1 : 0).replace("-", "−"),
        span[0] + (gene + 0.5) * slot,
        bars[1] + 9,
        "middle tiny",
      );
    return svg`${isChild ? inheritedStrip(member, span, y) : strip(member, cut, parentStyles(place), span, y)}
      ${weightBars(member.weights, weightLimit(run), span, bars, (gene) => (isChild ? geneStyle(member, gene) : colour))}
      ${hasDigits ? member.weights.map(digits) : nothing}
      ${label(t("bits"), 0, y + 11, "tiny")}${label(t("gene::value"), 0, (bars[0] + bars[1]) / 2 + 4, "tiny")}`;
  };
  const heading = (_: Member, place: number) => label(roleOf(family, place), 0, place * height + 11, "strong haloed");
  const cuts = family.map((_, place) => `M${bitScale(child.genome, span)(cut)} ${place * height + 13}v${STRIP + 8}`);
  const cutLine = path(cuts.join(""), "ring");
  const shapes = svg`${family.map(shapesOf)}${genes(run, span, [0, bottom])}
    ${cut < child.genome.length ? cutLine : nothing}${family.map(heading)}`;
  return {
    title: father
      ? t("Generation {number}: a child", { number: step.number })
      : t("Generation {number}: a genome", { number: step.number }),
    width,
    shapes,
    control: slider,
    note: story(child, step.number),
    textForm: inWords(run, family),
  };
}

export function populationBits({ run, step, width }: StepContext, { members, population }: Generation): Drawing {
  const span: Span = [LEFT, width - 52];
  const [top, bottom] = [16, HEIGHT - NAMES];
  const y = scale([0, members.length], [top, bottom]);
  const bits = members.map(({ genome }, place) =>
    ones(genome, [0, genome.length], span, y(place), Number((y(place + 1) - y(place)).toFixed(1))),
  );
  const length = scale([0, members[0]?.fitness || 1], [span[1] + 6, width]);
  const fitness = members.map((member, place) => `H${length(member.fitness)}V${y(place + 1)}`);
  const shapes = svg`${box(span, top, bottom - top, "accent shade")}${path(bits.join(""), "accent")}
    ${path(`M${length(0)} ${top}${fitness.join("")}H${length(0)}z`, "grey")}${genes(run, span, [top, bottom])}
    ${label(t("fitness"), length(0), 11)}${label(t("fitness::best"), 0, top + 9, "tiny")}${label(t("fitness::worst"), 0, bottom, "tiny")}`;
  const extent = (name: string, gene: number) => {
    const weights = members.map((member) => member.weights[gene] ?? 0);
    return [featureLabel(name), signed(Math.min(...weights)), signed(Math.max(...weights))];
  };
  return {
    title: t("The bits of generation {number}", { number: step.number }),
    width,
    shapes,
    note: withSummary(
      t(
        "Each row is one player's genome. A filled cell is a 1. Vertical stripes appear where most players have the same bit.",
      ),
      members,
      population,
    ),
    textForm: textTable([t("Feature"), t("Lowest weight"), t("Highest weight")], run.weight_names.map(extent)),
  };
}

export function generationTable(context: StepContext, generation: Generation): Drawing {
  const { run, step, width } = context;
  const { members, population } = generation;
  const { member, page, slider, pick } = choice(context, generation);
  const weights: Column<Member> = {
    title: t("Weights"),
    cell: (each, span, y) =>
      weightBars(each.weights, weightLimit(run), span, [y - 10, y + 10], (gene) => geneStyle(each, gene)),
  };
  const digits = String(population).length;
  const columns: Column<Member>[] = [
    textColumn(t("No."), 9 + 7 * digits, ({ index }) => memberName(index)),
    textColumn(t("Parents"), 32 + 8 * digits, ancestry),
    textColumn(t("genome::Cut"), 20, cutOf),
    { title: t("Bits"), cell: (each, span, y) => inheritedStrip(each, span, y - STRIP / 2) },
    ...(width >= WIDE_TABLE ? [weights] : []),
    fitnessColumn(members, () => "accent"),
  ];
  const ancestors =
    step.number > 1
      ? t(
          "The parents are players of generation {number}. Blue bits come from the mother, and orange bits from the father.",
          { number: step.number - 1 },
        )
      : t("The first generation has no parents.");
  return {
    title: t("Generation {number}, fittest first", { number: step.number }),
    width,
    shapes: table(columns, page, width, member, pick),
    control: slider,
    note: withSummary(ancestors, members, population),
    textForm: inWords(run, page),
  };
}
