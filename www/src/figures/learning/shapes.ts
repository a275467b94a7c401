// What the pictures of learning share: their sheet, their frame, and small shapes.

import { html, nothing, svg, type TemplateResult } from "lit";
import type { RunView, TrainingStep } from "../../engine/types";
import type { Sayable } from "../../engine/words";
import { featureLabel, textWidth, tick } from "../../ui/format";
import { errorNote } from "../../ui/forms/guarded";
import { authorText } from "../author-text";
import { type Figure, figureFrame, picture } from "../frame";
import type { Scale, Span } from "./scales";

/** The height of a picture, and of one that has a control under it. */
export const HEIGHT = 280;
export const SHORT_HEIGHT = 250;
/** About the width of a letter of a picture's small print. */
const LETTER = 6.2;

/** All that a picture of a step reads. */
export interface StepContext {
  run: RunView;
  step: TrainingStep;
  /** The steps that are kept, from the first to this one. */
  past: TrainingStep[];
  width: number;
  choices: FigureChoices;
  choose(changes: Partial<FigureChoices>): void;
}

/** What the reader has picked within the pictures. */
export interface FigureChoices {
  /** A member of the population, by its place among those shown. */
  member?: number;
  /** The weights on the axes of a scatter. */
  across?: number;
  up?: number;
}

export interface Drawing extends Omit<Figure, "content"> {
  width: number;
  shapes: unknown;
  /** What is said under the picture. */
  note: string;
  /** A sentence in bold before the note. */
  lead?: string;
  /** An error, which takes the note's place. */
  failure?: Sayable | undefined;
  control?: unknown;
}

/** Where a figure stands. The attributes of `tag` may replace or hide its title and its note. */
export interface FigurePlace {
  tag: Element;
  isFirst: boolean;
}

export function sheet({ title, width, shapes, control }: Drawing): TemplateResult {
  return picture(title, [width, control ? SHORT_HEIGHT : HEIGHT], shapes);
}

export function framed(drawing: Drawing, { tag, isFirst }: FigurePlace): TemplateResult {
  const { title, note, lead, failure, control } = drawing;
  const caption = authorText(tag, "caption", note, isFirst);
  const text = html`${lead && caption === note ? html`<strong>${lead}</strong> ` : nothing}${caption}`;
  return figureFrame({
    ...drawing,
    shownTitle: authorText(tag, "title", title, isFirst),
    content: html`${sheet(drawing)}${control ?? nothing}<p class="hint note">${failure ? errorNote(failure) : text}</p>`,
  });
}

export function weightLabel(run: RunView, index: number): string {
  return featureLabel(run.weight_names[index] ?? "");
}

/** `style` is any of the classes `middle`, `end`, `strong` and a colour's. */
export function label(text: string, x: number, y: number, style = ""): TemplateResult {
  return svg`<text class="label ${style}" x=${x} y=${y}>${text}</text>`;
}

/** About how wide a label is. */
export function roomFor(text: string): number {
  return LETTER * textWidth(text);
}

export function shortened(text: string, room: number): string {
  if (roomFor(text) <= room) return text;
  const letters = [...text];
  while (letters.length > 1 && roomFor(`${letters.join("")}…`) > room) letters.pop();
  return `${letters.join("")}…`;
}

export function box([left, right]: Span, y: number, height: number, style: string): TemplateResult {
  const x = Math.min(left, right);
  return svg`<rect class=${style} x=${x} y=${y} width=${Math.max(0.8, Math.abs(right - left))} height=${height} />`;
}

export function path(d: string, style: string): TemplateResult {
  return svg`<path class=${style} d=${d} />`;
}

export function polyline(points: number[][]): string {
  return points.length > 0 ? `M${points.join("L")}` : "";
}

/** Many dots as one shape. */
export function dots(points: number[][], radius: number, style: string): TemplateResult {
  const half = (way: number) => `a${radius} ${radius} 0 0 0 ${2 * way * radius} 0`;
  return path(points.map((point) => `M${point}m${-radius} 0${half(1)}${half(-1)}`).join(""), style);
}

/** A row of dots with their meanings. */
export function key(entries: [text: string, style: string][], left: number, y: number): TemplateResult[] {
  let x = left;
  return entries.map(([text, style]) => {
    const start = x;
    x += 24 + roomFor(text);
    return svg`${dots([[start + 4, y - 4]], 3.5, style)}${label(text, start + 12, y)}`;
  });
}

export function rowsOfGrid(values: number[], y: Scale, [left, right]: Span): TemplateResult[] {
  const row = (value: number) =>
    svg`${path(`M${left} ${y(value)}H${right}`, value === 0 ? "axis" : "grid")}
      ${label(tick(value).replace("-", "−"), left - 5, y(value) + 4, "end")}`;
  return values.map(row);
}

export function columnsOfGrid(values: number[], x: Scale, [top, bottom]: Span): TemplateResult[] {
  const column = (value: number) =>
    svg`${path(`M${x(value)} ${top}V${bottom}`, value === 0 ? "axis" : "grid")}
      ${label(tick(value).replace("-", "−"), x(value), bottom + 13, "middle")}`;
  return values.map(column);
}

/** A title along the left edge, centred on `y`. */
export function sideTitle(text: string, y: number): TemplateResult {
  return svg`<g transform="translate(10 ${y}) rotate(-90)">${label(text, 0, 0, "middle")}</g>`;
}

/** Weights side by side, each a bar up or down from the middle of a band. `style` is that of one, by its index. */
export function weightBars(
  weights: number[],
  limit: number,
  [left, right]: Span,
  [top, bottom]: Span,
  style: (index: number) => string,
): TemplateResult {
  const slot = (right - left) / weights.length;
  const half = Math.min(9, 0.38 * slot);
  const middle = (top + bottom) / 2;
  const bar = (weight: number, index: number) => {
    const x = left + (index + 0.5) * slot;
    const length = Math.max(0.8, (Math.abs(weight) / limit) * (middle - top));
    return box([x - half, x + half], weight > 0 ? middle - length : middle, length, style(index));
  };
  return svg`${path(`M${left} ${middle}H${right}`, "grid")}${weights.map(bar)}`;
}

/** A row for each weight, under a key and over an axis: where the rows lie, and their names. */
export function weightRows(run: RunView, width: number, stressed?: number) {
  const [top, bottom] = [24, HEIGHT - 18];
  const names = run.weight_names.map(featureLabel);
  const left = Math.min(0.42 * width, 8 + Math.max(...names.map(roomFor)));
  const height = (bottom - top) / names.length;
  const y = (index: number) => Math.round(top + (index + 0.5) * height);
  const every = Math.ceil(11 / height);
  const name = (text: string, index: number) =>
    (index - (stressed ?? 0)) % every === 0
      ? label(shortened(text, left), left - 6, y(index) + 4, index === stressed ? "end strong" : "end")
      : nothing;
  return { across: [left + 4, width - 12] as Span, down: [top, bottom] as Span, height, y, names: names.map(name) };
}
