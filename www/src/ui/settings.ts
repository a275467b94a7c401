// Settings as plain objects. What their values mean is for the engine to say.

import catalog from "virtual:catalog";
import type { Changes, Settings } from "../engine/types";
import { refusal, type Sayable } from "../engine/words";

/** The mode, and the rules of every mode. */
export const RULE_KEYS = catalog.rules.map(({ key }) => key);
/** The rules of the research game. */
export const BOARD_RULE_KEYS = RULE_KEYS.slice(RULE_KEYS.indexOf("rows"));

/** The settings that give a starting board or fixed pieces. */
export const START_KEYS = ["board", "page", "held", "opening", "queue"];
/** The settings of a record: the agent, the seed, the rules, the start, and what has happened since. */
export const RECORD_KEYS = catalog.record_keys;
/** What has happened in one game. These settings mean nothing in another. */
export const PROGRESS_KEYS = ["from", "moves", "sabotage"];

/** The settings with these keys, and no others. */
export function pick(settings: Settings, keys: readonly string[]): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => keys.includes(key)));
}

export function changed(settings: Settings, changes: Changes): Settings {
  const entries = Object.entries({ ...settings, ...changes });
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== undefined));
}

/** The changes that remove these keys. */
export function removing(keys: readonly string[]): Changes {
  return Object.fromEntries(keys.map((key) => [key, undefined]));
}

export function areEqual(one: Settings, other: Settings): boolean {
  return Object.keys({ ...one, ...other }).every((key) => one[key] === other[key]);
}

/** Whether a switch is on. One that is present without a value, like `autoplay`, is on. */
export function isOn(value: string | null | undefined): boolean {
  return value != null && !catalog.off_words.includes(value.trim().toLowerCase());
}

/** Throws the error for a bad value, in the engine's own wording. */
export function refuse(key: Sayable, allowed: Sayable, value: string): never {
  throw refusal("{key} must be {allowed}, not {text}", { key, allowed, text: JSON.stringify(value.slice(0, 40)) });
}
