// Numbers and moves, as people read them.

import type { Cell, Ending, Piece, Rules } from "../engine/types";

// Making a formatter takes tens of milliseconds, so the commas are put in by hand.
export function whole(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A measured number, with about three significant digits. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15) return value.toExponential(1);
  for (const [unit, name] of [
    [1e12, "trillion"],
    [1e9, "billion"],
    [1e6, "million"],
  ] as const) {
    if (size >= unit) return `${Number((value / unit).toPrecision(3))} ${name}`;
  }
  return size >= 100 ? whole(value) : String(Number(value.toPrecision(3)));
}

/** A short label for a number on an axis. */
export function tick(value: number | null): string {
  const short = { " million": "M", " billion": "G", " trillion": "T", ",000": "k" };
  return value === null ? "" : figure(value).replace(/( \w+|,000)$/, (end) => short[end as keyof typeof short]);
}

/** A count in at most nine characters. */
export function count(value: number): string {
  return value < 1e7 ? whole(value) : value < 1e10 ? `${(value / 1e6).toFixed(1)} M` : `${(value / 1e9).toFixed(1)} G`;
}

/** A number with its noun: "1 line", "1,200 lines". `text` is the number as it is shown. */
export function counted(value: number, noun: string, text = whole(value)): string {
  return `${text} ${noun}${text === "1" ? "" : "s"}`;
}

/** The rules that differ from the research game's defaults, in words. The height is not included. */
export function variations({ randomizer, preview, hold, scoring, clearing }: Rules): string[] {
  const words = [
    { uniform: "", bag: "bag", nes: "nes pieces", sz: "only S and Z", worst: "the worst pieces" }[randomizer],
    preview > 0 && counted(preview, "preview"),
    hold && "hold",
    scoring !== "squared" && `${scoring} scoring`,
    !clearing && "no clearing",
  ];
  return words.filter(Boolean) as string[];
}

export function boardInWords(rules: Rules): string {
  return [`${rules.rows} rows`, ...variations(rules)].join(", ");
}

/** The research game's rules in words, or another mode's name with its rule set and its pressure or garbage. */
export function gameInWords(rules: Rules): string {
  const { mode, ruleset, pressure, garbage } = rules;
  if (mode === "research") return boardInWords(rules);
  const by = ruleset === "tetrio" ? ", TETR.IO" : "";
  if (mode === "cheese") return `a race of ${counted(garbage, "row")}${by}`;
  return `the modern game${by}${pressure > 0 ? `, pressure ${pressure}` : ""}`;
}

export const ENDINGS: Record<Ending, string> = { lost: "Game over", "out-of-pieces": "Out of pieces", dug: "Dug out" };

export function fixed(value: number | undefined, digits = 2): string {
  return value === undefined ? "–" : value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

export function featureLabel(name: string): string {
  return name.replaceAll("_", " ");
}

/** Columns are counted from 1 for people. */
export function columns(cells: Cell[]): string {
  const xs = cells.map(([x]) => x + 1);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  return left === right ? `${left}` : `${left}–${right}`;
}

export function moveLabel({ piece, cells, hold }: { piece: Piece; cells: Cell[]; hold?: boolean }): string {
  return `${hold ? "Hold, then " : ""}${piece} in column${columns(cells).includes("–") ? "s" : ""} ${columns(cells)}`;
}
