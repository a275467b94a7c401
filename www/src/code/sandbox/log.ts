// The console that code sees. Its lines go to the page with the next reply.

import type { Message } from "../../engine/types";
import { msg, type Sayable, words } from "../../engine/words";

const MAX_LINES = 200;
const MAX_LINE_LENGTH = 500;

const waiting: Sayable[] = [];
let count = 0;
let isMuted = false;
const warnings = new Set<string>();

/** JSON would show these as `{}`. */
const listed = (_: string, value: unknown) => (value instanceof Map || value instanceof Set ? [...value] : value);

/** A value as a person would want to read it. */
export function spelled(value: unknown): string {
  try {
    return typeof value === "object" && !(value instanceof Error) ? JSON.stringify(value, listed) : String(value);
  } catch {
    return "an object that cannot be shown";
  }
}

export function cut(text: string): string {
  return text.length > MAX_LINE_LENGTH ? `${text.slice(0, MAX_LINE_LENGTH)}…` : text;
}

/** Names and values that come from the code may be of any length. */
export function shortened({ code, args, text }: Message): Message {
  const short = Object.entries(args).map(([name, value]) => [name, typeof value === "string" ? cut(value) : value]);
  return { code, args: Object.fromEntries(short), text };
}

/** A line is made only if it will be shown. */
function add(line: () => Sayable): void {
  if (isMuted) return;
  if (count < MAX_LINES) waiting.push(line());
  if (count++ === MAX_LINES) waiting.push(msg("Only the first {count} lines are shown.", { count: MAX_LINES }));
}

function log(...values: unknown[]): void {
  add(() => cut(values.map(spelled).join(" ")));
}

/** Logs a warning, only once for each text. */
export function warn(message: Message): void {
  const text = words(message);
  if (!warnings.has(text) && count < MAX_LINES) add(() => shortened(message));
  if (count < MAX_LINES) warnings.add(text);
}

export function muted<T>(run: () => T): T {
  isMuted = true;
  try {
    return run();
  } finally {
    isMuted = false;
  }
}

const PRINTING = "log info debug warn error table dir trace group groupCollapsed".split(" ");

/** The browser's other methods, such as `time`, are there too, so that code which calls them runs. */
export const limitedConsole = {
  ...Object.fromEntries(
    Object.keys(console).map((name) => [name, () => warn(msg("console.{name} does nothing here.", { name }))]),
  ),
  ...Object.fromEntries(PRINTING.map((name) => [name, log])),
  groupEnd() {},
  assert(isTrue: unknown, ...values: unknown[]) {
    if (!isTrue) log("Assertion failed:", ...values);
  },
};

export function takeLogs(): Sayable[] {
  return waiting.splice(0);
}
