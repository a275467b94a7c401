// Numbers and moves, as people read them.

import type { Cell, Ending, Message, Piece, Rules } from "../engine/types";
import { declared, language, msg, t, whole } from "../engine/words";

export { whole };

/** A measured number, with about three significant digits. */
export function figure(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15) return value.toExponential(1);
  if (size >= 1e6) return compact(value, "long");
  return size >= 100 ? whole(value) : String(Number(value.toPrecision(3)));
}

const compactFormats: Record<string, Intl.NumberFormat> = {};

/** A large number with its language's own units: 1.5 million, or 150万. */
function compact(value: number, compactDisplay: "long" | "short"): string {
  const options = { notation: "compact", compactDisplay, maximumSignificantDigits: 3 } as const;
  const key = language() + compactDisplay;
  compactFormats[key] ??= new Intl.NumberFormat(language(), options);
  return compactFormats[key].format(value);
}

/** A short label for a number on an axis. */
export function tick(value: number | null): string {
  if (value === null) return "";
  const size = Math.abs(value);
  return size < 1e15 && (size >= 1e6 || (size > 0 && size % 1000 === 0))
    ? compact(value, "short").replace("K", "k")
    : figure(value);
}

/** A count in at most nine characters. */
export function count(value: number): string {
  return value < 1e7 ? whole(value) : value < 1e10 ? `${(value / 1e6).toFixed(1)} M` : `${(value / 1e9).toFixed(1)} G`;
}

/** The rules that differ from the research game's defaults, in words. The height is not included. */
export function variations({ randomizer, preview, hold, scoring, clearing }: Rules): string[] {
  const words = [
    { uniform: "", bag: t("bag"), nes: t("nes pieces"), sz: t("only S and Z"), worst: t("the worst pieces") }[
      randomizer
    ],
    preview > 0 && t("{count|# preview|# previews}", { count: preview }),
    hold && t("hold"),
    scoring !== "squared" && t("{name} scoring", { name: featureLabel(scoring) }),
    !clearing && t("no clearing"),
  ];
  return words.filter(Boolean) as string[];
}

/** About how many Latin letters a text is as wide as. A Chinese or Japanese character counts as 1.8. */
export function textWidth(text: string): number {
  return text.length + 0.8 * (text.match(/[\u2e80-\uffe6]/g)?.length ?? 0);
}

/** Several names or short facts in a row. */
export function listed(items: unknown[]): string {
  return items.filter(Boolean).join(t("list::, "));
}

export function boardInWords(rules: Rules): string {
  return listed([t("{rows} rows", { rows: rules.rows }), ...variations(rules)]);
}

/** The research game's rules in words, or another mode's name with its rule set and its pressure or garbage. */
export function gameInWords(rules: Rules): string {
  const { mode, ruleset, pressure, garbage } = rules;
  if (mode === "research") return boardInWords(rules);
  const by = ruleset === "tetrio" && "TETR.IO";
  if (mode === "cheese") return listed([t("a race of {garbage|# row|# rows}", { garbage }), by]);
  return listed([t("the modern game"), by, pressure > 0 && t("pressure {pressure}", { pressure })]);
}

export const ENDINGS: Record<Ending, Message> = {
  lost: msg("Game over"),
  "out-of-pieces": msg("Out of pieces"),
  dug: msg("Dug out"),
};

export function fixed(value: number | undefined, digits = 2): string {
  return value === undefined ? "–" : value.toFixed(digits).replace(/^-(?=[0.]+$)/, "");
}

/** The name of a feature or of an option, such as `landing_height` or `bag`. */
export function featureLabel(name: string): string {
  const [, high, own = ""] = /^(high_)?(.*)/.exec(name) ?? [];
  const label = declared(`word::${own.replaceAll("_", " ")}`);
  return high ? t("high {label}", { label }) : label;
}

/** Columns are counted from 1 for people. */
export function columns(cells: Cell[]): string {
  const xs = cells.map(([x]) => x + 1);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  return left === right ? `${left}` : `${left}–${right}`;
}

export function moveLabel({ piece, cells, hold }: { piece: Piece; cells: Cell[]; hold?: boolean }): string {
  const place = { piece, columns: columns(cells) };
  const move = place.columns.includes("–")
    ? t("{piece} in columns {columns}", place)
    : t("{piece} in column {columns}", place);
  return hold ? t("Hold, then {move}", { move }) : move;
}
