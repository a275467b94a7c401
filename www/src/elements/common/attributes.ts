// The element's attributes. The engine reads most; these few are needed before it starts.

import catalog from "virtual:catalog";
import type { Settings } from "../../engine/types";
import { msg, type Sayable } from "../../engine/words";
import { areEqual, changed, PROGRESS_KEYS, pick, RECORD_KEYS, refuse, removing } from "../../ui/settings";

/** An author's own title and caption. Only the figures read them. */
export const TEXT_ATTRIBUTES = ["figure-title", "figure-caption"];
export const ATTRIBUTES = [
  ...RECORD_KEYS,
  "speed",
  "autoplay",
  "loop",
  "show",
  "controls",
  "theme",
  ...TEXT_ATTRIBUTES,
];
export const DEFAULT_AGENT = "mcts";

/** The settings that identify a game. Any agent can play it. */
const GAME_KEYS = RECORD_KEYS.filter((key) => key !== "agent" && !PROGRESS_KEYS.includes(key));

/** The parameters of every agent, and the weights. */
export const AGENT_KEYS = [
  ...new Set(catalog.agents.flatMap(({ params }) => params.map(({ key }) => key))),
  ...Object.keys(catalog.features),
];

/** Throws if a link has a setting with an unknown name. */
export function checkNames(settings: Settings, isOwn: (name: string) => boolean, names = ATTRIBUTES): void {
  const unknown = Object.keys(settings).find((name) => !names.includes(name) && !isOwn(name));
  if (unknown !== undefined) refuse(msg("A link's setting"), msg("one of {options}", { options: names }), unknown);
}

/** Warnings about attributes that look valid but have no effect. Unknown ones may belong to the host page. */
export function attributeWarnings(element: Element): Sayable[] {
  return element.getAttributeNames().flatMap((name) => {
    if (AGENT_KEYS.includes(name))
      return msg('The attribute {name} has no effect. Write agent="NAME:{name}=…" instead.', { name });
    if (["pieces", "trace", "height", "width"].includes(name))
      return msg("The attribute {name} has no effect.", { name });
    const { show, controls } = settingsOf(element);
    return name === "controls" && controls && show && show !== controls
      ? msg("The attribute controls has no effect, because show is set.")
      : [];
  });
}

export function settingsOf(element: Element, names = ATTRIBUTES): Settings {
  const present = names.filter((name) => element.hasAttribute(name));
  return Object.fromEntries(present.map((name) => [name, element.getAttribute(name) ?? ""]));
}

/** Makes an element's attributes equal to `settings`, leaving alone those that already are. */
export function applySettings(element: Element, settings: Settings, names = ATTRIBUTES): void {
  for (const name of names) {
    const value = settings[name];
    if (value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== value) element.setAttribute(name, value);
  }
}

/** Removes the old game's progress from `settings`, if they give a new game. */
export function withoutOldProgress(settings: Settings, before = settings): Settings {
  const isSame = (keys: string[]) => areEqual(pick(settings, keys), pick(before, keys));
  return isSame(PROGRESS_KEYS) && !isSame(GAME_KEYS) ? changed(settings, removing(PROGRESS_KEYS)) : settings;
}

/** Removes the attributes that `withoutOldProgress` dropped, unless a script has set them again since. */
export function removeOldProgress(element: Element, given: Settings, kept: Settings): void {
  for (const key of PROGRESS_KEYS) {
    if (!(key in kept) && element.getAttribute(key) === given[key]) element.removeAttribute(key);
  }
}

/** The agent's name in a spec, such as `uct` in `uct:c=2`. This works before the engine has started. */
export function agentName(spec = DEFAULT_AGENT): string {
  const [name = ""] = spec.split(":");
  return name.trim().toLowerCase();
}
