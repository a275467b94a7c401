// Checks the options of `clip()`, and fills in the defaults.

import { refuse } from "../../ui/settings";
import type { ClipOptions } from "./subject";

const NAMES = ["format", "seconds", "width", "start", "signal", "onProgress"];
const RANGES = { seconds: [0.1, 60], width: [64, 1920], start: [-60, 600] } as const;

/** Throws if the number is out of its range. Text that spells a number counts, as it does in an attribute. */
export function checkedNumber(name: keyof typeof RANGES, value: unknown): number {
  const [least, most] = RANGES[name];
  const number = typeof value === "number" || (typeof value === "string" && value.trim()) ? Number(value) : Number.NaN;
  const isWhole = name === "width";
  if (number >= least && number <= most && (!isWhole || Number.isInteger(number))) return number;
  return refuse(name, `a ${isWhole ? "whole " : ""}number from ${least} to ${most}`, String(value));
}

export function checkedOptions(options: ClipOptions = {}) {
  if (typeof options !== "object" || !options) refuse("A clip's options", "an object", String(options));
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name));
  if (unknown !== undefined) refuse("A clip's option", `one of ${NAMES.join(", ")}`, unknown);
  const { format = "gif", seconds = 10, width = 800, start = 0 } = options;
  const { signal = new AbortController().signal, onProgress = () => {} } = options;
  if (format !== "gif" && format !== "video") refuse("format", "gif or video", String(format));
  if (!(signal instanceof AbortSignal)) refuse("signal", "an AbortSignal", String(signal));
  if (typeof onProgress !== "function") refuse("onProgress", "a function", String(onProgress));
  return {
    format,
    seconds: checkedNumber("seconds", seconds),
    width: checkedNumber("width", width),
    start: checkedNumber("start", start),
    signal,
    onProgress,
  };
}
