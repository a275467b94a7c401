// Checks the options of `clip()`, and fills in the defaults.

import { msg } from "../../engine/words";
import { refuse } from "../../ui/settings";
import type { ClipOptions } from "./subject";

const NAMES = ["format", "seconds", "width", "start", "signal", "onProgress"];
const RANGES = { seconds: [0.1, 60], width: [64, 1920], start: [-60, 600] } as const;

/** Throws if the number is out of its range. Text that spells a number counts, as it does in an attribute. */
export function checkedNumber(name: keyof typeof RANGES, value: unknown): number {
  const [least, most] = RANGES[name];
  const text = typeof value === "string" && value.normalize("NFKC").trim();
  const number = typeof value === "number" ? value : Number(text || Number.NaN);
  const isWhole = name === "width";
  if (number >= least && number <= most && (!isWhole || Number.isInteger(number))) return number;
  const range = { min: `${least}`, max: `${most}` };
  const allowed = isWhole
    ? msg("a whole number from {min} to {max}", range)
    : msg("a number from {min} to {max}", range);
  return refuse(name, allowed, String(value));
}

export function checkedOptions(options: ClipOptions = {}) {
  if (typeof options !== "object" || !options) refuse(msg("A clip's options"), msg("an object"), String(options));
  const unknown = Object.keys(options).find((name) => !NAMES.includes(name));
  if (unknown !== undefined) refuse(msg("A clip's option"), msg("one of {names}", { names: NAMES }), unknown);
  const { format = "gif", seconds = 10, width = 800, start = 0 } = options;
  const { signal = new AbortController().signal, onProgress = () => {} } = options;
  if (format !== "gif" && format !== "video") refuse("format", msg("gif or video"), String(format));
  if (!(signal instanceof AbortSignal)) refuse("signal", msg("an AbortSignal"), String(signal));
  if (typeof onProgress !== "function") refuse("onProgress", msg("a function"), String(onProgress));
  return {
    format,
    seconds: checkedNumber("seconds", seconds),
    width: checkedNumber("width", width),
    start: checkedNumber("start", start),
    signal,
    onProgress,
  };
}
