// The Embed view's own settings that each kind of tag reads. The site must know them before that view has loaded,
// to leave the other kinds' settings out of a link.

import { TAGS } from "../elements/common/tags";
import { RECORD_KEYS } from "../ui/settings";

const COMMON_KEYS = ["autoplay", "theme", "folder", "lang"];
const TEXT_KEYS = ["title", "caption"];
const GAME_KEYS = [...COMMON_KEYS, "loop"];

export const TRAINER_RULES = TAGS.trainer.attributes.filter((name) => RECORD_KEYS.includes(name) && name !== "seed");
export const PLAN_KEYS = ["spec", "budget", "seed", ...TRAINER_RULES];

export const EMBED_KEYS = {
  // `controls` is another name for `show`.
  game: [...GAME_KEYS, "show", "controls"],
  search: [...GAME_KEYS, ...TEXT_KEYS, "search"],
  duel: [...GAME_KEYS, "rival", "stop"],
  versus: GAME_KEYS,
  trainer: [...COMMON_KEYS, ...TEXT_KEYS, ...PLAN_KEYS, "run", "figures", "speed"],
};
