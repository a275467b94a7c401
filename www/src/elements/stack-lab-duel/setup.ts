// Reads and checks the attributes of a duel: one game, and two agents to play it.

import { causeOf } from "../../engine/protocol";
import { retrying } from "../../engine/retry";
import { type Understood, understand } from "../../engine/settings";
import type { Settings } from "../../engine/types";
import { msg, refusal, type Sayable, words } from "../../engine/words";
import { isOn, pick, RECORD_KEYS } from "../../ui/settings";
import { attributeWarnings, DEFAULT_AGENT, settingsOf } from "../common/attributes";

const DEFAULT_RIVAL = "greedy";
/** What both boards are given. */
const SHARED = [...RECORD_KEYS, "speed", "theme"];
const DUEL_ATTRIBUTES = [...SHARED, "rival", "agent-name", "rival-name", "stop-on-disagreement", "loop"];

/** The agent's, then the rival's. */
export type Pair<T> = [T, T];

export interface DuelSetup {
  settings: Settings;
  sides: Pair<Understood>;
  /** In the language in use when they are read. */
  readonly names: Pair<string>;
  stopsOnDisagreement: boolean;
  warnings: Sayable[];
}

export function duelSettings(tag: Element): Settings {
  return settingsOf(tag, DUEL_ATTRIBUTES);
}

/** It rejects settings with which either game could not start. */
export async function readDuelSetup(settings: Settings): Promise<DuelSetup> {
  const side = (agent: string) => retrying(() => understand({ ...pick(settings, SHARED), agent }));
  const agent = await side(settings.agent ?? DEFAULT_AGENT);
  // The engine has accepted the game for the first agent, so any error here is about the rival.
  const rival = await side(settings.rival ?? DEFAULT_RIVAL).catch((error) => {
    throw refusal("The rival cannot play: {cause}", { cause: causeOf(error) });
  });
  const warnings = new Map([...agent.warnings, ...rival.warnings].map((warning) => [words(warning), warning]));
  return {
    settings,
    sides: [agent, rival],
    get names(): Pair<string> {
      return [settings["agent-name"] || words(agent.agent.title), settings["rival-name"] || words(rival.agent.title)];
    },
    stopsOnDisagreement: isOn(settings["stop-on-disagreement"]),
    warnings: [...warnings.values()],
  };
}

/** Whether a duel can continue under new settings. A new agent restarts it, since taking over would be unfair. */
export function isSameDuel(one: DuelSetup, other: DuelSetup): boolean {
  const spell = ({ sides, stopsOnDisagreement }: DuelSetup) =>
    JSON.stringify([sides.map(({ record }) => record), stopsOnDisagreement]);
  return spell(one) === spell(other);
}

/** The attributes of one side's <stack-lab>. */
export function boardSettings({ settings }: DuelSetup, { record }: Understood): Settings {
  return { ...record, ...pick(settings, ["speed", "theme"]), show: "none" };
}

export function duelWarnings(tag: Element): Sayable[] {
  const idle = ["show", "controls", "level", "pace", "at"].filter((name) => tag.hasAttribute(name));
  return [
    ...attributeWarnings(tag),
    ...idle.map((name) => msg("The attribute {name} has no effect in a duel", { name })),
  ];
}
