// The one place where messages become text, in the reader's language. `docs/translation.md` is the manual.
//
// English is the key of each message of the front end, so it needs no file. The engine's messages go by their codes.

import type { Message } from "./types";

/** A message, or text that is in words already or must stay as it is, such as a user's. */
export type Sayable = Message | string;
type Arguments = Record<string, unknown>;

export interface Language {
  code: string;
  messages: Record<string, string | undefined>;
}

export const ENGLISH: Language = { code: "en", messages: {} };
/** What stands before this in a key tells two meanings of one English text apart, and is not shown. */
const CONTEXT = /^\w+::/;
/** `{name}`, or `{name|one|other}`, in whose forms `#` is the value. */
const PLACEHOLDER = /\{(\w+)(?:\|([^|}]*)\|([^}]*))?\}/;

let current = ENGLISH;

/** The code of the language in use. */
export function language(): string {
  return current.code;
}

/** Each element calls this before it draws, through `useLanguageOf`. */
export function useLanguage(next: Language): void {
  current = next;
}

/** A whole number with commas. Making a formatter takes tens of milliseconds, so they are put in by hand. */
export function whole(value: number): string {
  return String(Math.round(value)).replace(/\B(?=(\d{3})+$)/g, ",");
}

function spelled(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(spelled).join(t("list::, "));
  if (Number.isSafeInteger(value)) return whole(value as number);
  return (value as Message | undefined)?.code ? words(value as Message) : value;
}

/** A sentence in pieces, for a Lit template. Its arguments may be templates too, such as links. */
export function tHtml(key: string, args: Arguments = {}): unknown[] {
  const translation = Object.hasOwn(current.messages, key) ? current.messages[key] : undefined;
  const [first, ...rest] = (translation ?? key.replace(CONTEXT, "")).split(PLACEHOLDER);
  const pieces: unknown[] = [first];
  while (rest.length > 0) {
    const [name = "", one, other, after] = rest.splice(0, 4);
    const value = spelled(args[name]);
    pieces.push((value === "1" ? one : other)?.split("#").join(`${value}`) ?? value, after);
  }
  return pieces;
}

/** A text in the language in use. `key` is a literal, so that the tests can find it. */
export function t(key: string, args?: Arguments): string {
  return tHtml(key, args).join("");
}

/** The same for a text that the engine declares, such as a parameter's label. */
export const declared: (text: string) => string = t;

/** A message that is put into words later: a constant, or one that is kept while the language may change. */
export function msg(key: string, args: Arguments = {}): Message {
  return { code: key, args, text: "" };
}

export function words(message: Sayable | null | undefined): string {
  if (typeof message === "string" || !message) return message ?? "";
  const { code, args, text } = message;
  if (code === "declared") return t(`${args.text}`);
  return text && !current.messages[code] ? text : t(code, args);
}

/** An error that keeps its message, so that each tag can show it in its own language. */
export class Refusal extends Error {
  constructor(readonly detail: Sayable) {
    super(words(detail));
  }
}

export function refusal(key: string, args?: Arguments): Error {
  return new Refusal(msg(key, args));
}
