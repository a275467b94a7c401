// The views of the site, and how the address spells each one's settings: as `view.key`.

import type { Changes, Settings } from "../engine/types";

export const VIEWS = ["watch", "versus", "train", "code", "compare", "play", "positions", "embed", "learn"] as const;
export type ViewName = (typeof VIEWS)[number];

/** Changes to one view's own settings, as the address names them. */
export function inView(view: ViewName, changes: Changes): Changes {
  return Object.fromEntries(Object.entries(changes).map(([key, value]) => [`${view}.${key}`, value]));
}

/** The settings of one view among all of an address, without their prefix. */
export function settingsIn(settings: Settings, view: ViewName): Settings {
  const own = Object.entries(settings).filter(([key]) => key.startsWith(`${view}.`));
  return Object.fromEntries(own.map(([key, value]) => [key.slice(view.length + 1), value]));
}
