// The user's own networks in an embed. A snippet carries them, but a link is too short for that.

import type { Settings } from "../../engine/types";
import { msg, refusal } from "../../engine/words";
import type { Site } from "../../store/site";
import { changed, pick } from "../../ui/settings";

const OWN_MODEL = /(?<=model\s*=\s*)own-\w+/gi;
const AGENT_ATTRIBUTES = ["agent", "rival"];

export const NOT_IN_LINKS = msg(
  "Your network is too large for a link. The frame and the link show Stacklab's own network instead. To share your network, use the snippet above or the HTML file.",
);

/** The networks that a tag's attributes name. It throws if this browser lacks one. */
export function modelsOf({ players }: Site, attributes: Settings): Record<string, string> {
  const names = Object.values(pick(attributes, AGENT_ATTRIBUTES)).flatMap((spec) => spec.match(OWN_MODEL) ?? []);
  const entry = (name: string) => {
    const model = players.model(name);
    if (model === undefined) throw refusal("This link needs a trained network that this browser does not have.");
    return [name, model];
  };
  return Object.fromEntries(names.map(entry));
}

/** The attributes with the shipped network in place of each of the user's own, and without the user's name for it. */
export function withShippedModels(attributes: Settings): Settings {
  const replace = (settings: Settings, key: string) => {
    const spec = settings[key]?.replace(OWN_MODEL, "shipped");
    return spec === settings[key] ? settings : changed(settings, { [key]: spec, [`${key}-name`]: undefined });
  };
  return AGENT_ATTRIBUTES.reduce(replace, attributes);
}
