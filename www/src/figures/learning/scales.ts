// Scales that turn numbers into positions in a picture.

import { figure } from "../../ui/format";

export type Span = [from: number, to: number];
export type Scale = (value: number) => number;

/** Places are rounded, which keeps a saved picture small. `bend` makes the scale other than linear. */
export function scale([low, high]: Span, [from, to]: Span, bend: Scale = (value) => value): Scale {
  const width = bend(high) - bend(low) || 1;
  return (value) => Math.round(10 * (from + ((to - from) * (bend(value) - bend(low))) / width)) / 10;
}

/** The least of 1, 2 and 5 times a power of ten that is at least `value`. */
export function roundUp(value: number): number {
  if (!(value > 0)) return 1;
  const power = 10 ** Math.floor(Math.log10(value));
  return power * ([1, 2, 5].find((digit) => digit * power >= value) ?? 10);
}

/** Round numbers within a span, at most one more than `count` of them. */
export function ticks([low, high]: Span, count: number): number[] {
  const gap = roundUp((high - low) / Math.max(1, count));
  const first = Math.ceil(low / gap);
  return Array.from({ length: Math.floor(high / gap) - first + 1 }, (_, index) => (first + index) * gap);
}

/** The powers of ten within a span of positive numbers, at most `count` of them. */
export function decades([low, high]: Span, count: number): number[] {
  const powers = ticks([Math.log10(low), Math.log10(high)], count - 1).filter(Number.isInteger);
  return powers.map((power) => 10 ** power);
}

/** How far from 0 the furthest of some numbers is. */
export function reach(values: number[]): number {
  return values.reduce((most, value) => Math.max(most, Math.abs(value)), 0) || 1;
}

/** A figure with a true minus sign. */
export function signed(value: number): string {
  return figure(value).replace(/^-/, "−");
}

export function percent(share: number): string {
  if (share > 0 && share < 0.001) return "<0.1%";
  return `${Number((100 * share).toPrecision(share < 0.01 ? 1 : share < 0.995 ? 2 : 3))}%`;
}
