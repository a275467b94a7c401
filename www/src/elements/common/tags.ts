// The public tags and their attributes, for embed.html and the Embed view. stacklab.js does not include this.

import { msg } from "../../engine/words";
import { RECORD_KEYS, RULE_KEYS, refuse } from "../../ui/settings";
import { ATTRIBUTES, TEXT_ATTRIBUTES } from "./attributes";

export interface Tag {
  name: string;
  attributes: string[];
}

const PLAYBACK = ["speed", "autoplay", "theme"];
const DUEL = ["rival", "agent-name", "rival-name", "stop-on-disagreement"];
const MATCH = ["level", "pace", "at"];
/** The attributes that identify a training run. */
export const RUN_KEYS = ["trainer", "budget", "seed", ...RULE_KEYS, "no-clear"];

/** The keys are the values of a link's `tag` setting. */
export const TAGS = {
  game: { name: "stack-lab", attributes: ATTRIBUTES },
  duel: {
    name: "stack-lab-duel",
    attributes: [...RECORD_KEYS, ...DUEL, ...MATCH, "loop", ...PLAYBACK],
  },
  trainer: {
    name: "stack-lab-trainer",
    attributes: [...RUN_KEYS, "src", "show", "at", ...PLAYBACK, ...TEXT_ATTRIBUTES],
  },
} satisfies Record<string, Tag>;

export type TagName = keyof typeof TAGS;

/** The key of a table that a setting names, in any letter case. It throws if there is none. */
export function keyIn<Key extends string>(table: Record<Key, unknown>, setting: string, text: string): Key {
  const keys = Object.keys(table) as Key[];
  return (
    keys.find((key) => key === text.trim().toLowerCase()) ??
    refuse(setting, msg("one of {options}", { options: keys }), text)
  );
}
