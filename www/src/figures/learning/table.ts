// A table as shapes, so that it is saved as the other pictures are.

import { html, nothing, svg } from "lit";
import type { Member } from "../../engine/types";
import { t } from "../../engine/words";
import { figure } from "../../ui/format";
import { slider } from "../../ui/forms/fields";
import type { Span } from "./scales";
import { box, label, path, roomFor, type StepContext } from "./shapes";

export const PAGE_ROWS = 10;
const HEAD = 18;
const ROW = 23;
const GAP = 8;

export interface Column<T> {
  title: string;
  /** Columns without a width share the remaining space. */
  width?: number;
  /** `y` is the middle of the row. */
  cell(row: T, span: Span, y: number): unknown;
}

/** The column is at least as wide as its title. */
export function textColumn<T>(title: string, least: number, text: (row: T) => string): Column<T> {
  const width = Math.max(least, roomFor(title));
  return { title, width, cell: (row, [left], y) => label(text(row), left, y + 4, "plain") };
}

/** Fitness as a length, with its figure over it. */
export function fitnessColumn(members: Member[], style: (member: Member) => string): Column<Member> {
  const most = members[0]?.fitness || 1;
  const cell = (member: Member, [left, right]: Span, y: number) =>
    svg`${box([left, left + ((right - left) * member.fitness) / most], y - 8, 16, `${style(member)} faint`)}
      ${label(figure(member.fitness), left + 3, y + 4, "plain")}`;
  return { title: t("Fitness"), width: 62, cell };
}

export function table<T>(columns: Column<T>[], rows: T[], width: number, chosen: T, pick?: (row: T) => void): unknown {
  const spare = columns.reduce((rest, column) => rest - (column.width ?? 0) - GAP, width);
  const share = spare / columns.filter((column) => !column.width).length;
  let x = GAP / 2;
  const placed = columns.map((column) => {
    const span: Span = [x, x + (column.width ?? share)];
    x = span[1] + GAP;
    return { ...column, span };
  });
  const line = (row: T, index: number) => {
    const top = HEAD + index * ROW;
    return svg`<g class=${pick ? "pickable" : ""} @click=${pick ? () => pick(row) : nothing}>
      ${box([0.5, width - 0.5], top, ROW, row === chosen ? "chosen" : "unchosen")}
      ${placed.map(({ cell, span }) => cell(row, span, top + ROW / 2))}
    </g>`;
  };
  return svg`${placed.map(({ title, span }) => label(title, span[0], HEAD - 6))}
    ${path(`M0 ${HEAD}H${width}`, "grid")}${rows.map(line)}`;
}

/** The member that the reader has picked, or else `usual`; the page of a table that it is on; and its slider. */
export function memberChoice({ choices, choose }: StepContext, members: Member[], population: number, usual = 0) {
  const place = Math.min(choices.member ?? usual, members.length - 1);
  const member = members[place] as Member;
  const first = place - (place % PAGE_ROWS);
  const rank = t("{rank} of {population}", { rank: member.rank + 1, population });
  const position = { label: t("fitness::Rank"), max: members.length - 1, value: place, valueText: rank };
  const control = html`<label class="picker hint">
    ${position.label} ${slider(position, (member) => choose({ member }))} <span class="reading">${rank}</span>
  </label>`;
  const pick = (picked: Member) => choose({ member: members.indexOf(picked) });
  return { member, page: members.slice(first, first + PAGE_ROWS), slider: control, pick };
}

/** People count members from 1. */
export function memberName(index: number): string {
  return `#${index + 1}`;
}

/** A note, and after it how many members are shown, unless all of them are. */
export function withSummary(note: string, { length }: Member[], population: number): string {
  return length < population
    ? `${note} ${t("Only {count} of {population} are shown.", { count: length, population })}`
    : note;
}
