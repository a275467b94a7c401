// Which of the page's settings a link holds, and what becomes of the others when a link is followed.

import { DEFAULT_AGENT } from "../elements/common/attributes";
import type { Settings } from "../engine/types";
import { areEqual, RECORD_KEYS } from "../ui/settings";
import { EMBED_KEYS } from "./embed-keys";

/** The settings of the page itself, which every link holds. */
const PAGE_KEYS = ["view", "theme"];
const WATCHED_GAME_KEYS = [...RECORD_KEYS, "speed", "autoplay"];

/** The view whose setting this is. The Watch view's have no prefix. */
function ownerOf(key: string): string {
  if (PAGE_KEYS.includes(key)) return "page";
  return key.includes(".") ? key.slice(0, key.indexOf(".")) : "watch";
}

function only(settings: Settings, isKept: (key: string) => boolean): Settings {
  return Object.fromEntries(Object.entries(settings).filter(([key]) => isKept(key)));
}

/** The Embed view shows one kind of tag, which may be the Watch view's game or the Versus view's match. */
function isShownByEmbed(key: string, kind: string): boolean {
  if (ownerOf(key) !== "embed") {
    return kind === "versus" ? ownerOf(key) === "versus" : kind !== "trainer" && WATCHED_GAME_KEYS.includes(key);
  }
  const readers = Object.entries(EMBED_KEYS).filter(([, keys]) => keys.includes(key.slice("embed.".length)));
  // A setting that no kind reads gets a warning, so it shows too.
  return readers.length === 0 || readers.some(([name]) => name === kind);
}

/** Whether a setting has a part in the view that `settings` name. */
function isShown(key: string, { view = "watch", "embed.kind": kind = "game" }: Settings): boolean {
  if (PAGE_KEYS.includes(key)) return true;
  if (view === "embed") return isShownByEmbed(key, kind.trim().toLowerCase());
  // The Positions view gives the move of the Watch view's agent.
  return ownerOf(key) === view || (view === "positions" && key === "agent");
}

/** A link always names the agent and the seed, so that it gives the same game if the defaults change. */
export function spelledOut(settings: Settings): Settings {
  return { agent: DEFAULT_AGENT, seed: "1", ...settings };
}

/** What a link holds of the page's settings: only those that its view shows. */
export function linkedPart(settings: Settings): Settings {
  return only(settings, (key) => isShown(key, settings));
}

/**
 * The page's settings after a link is followed. A view's settings stay, unless the link gives it others. Those then
 * replace them all, since a mixture of two games might be no game.
 */
export function afterLink(before: Settings, link: Settings): Settings {
  const offered = { ...linkedPart(spelledOut(link)), ...link };
  const held = only(spelledOut(before), (key) => isShown(key, link));
  const stays = (key: string) => {
    const hasSameOwner = (other: string) => ownerOf(other) === ownerOf(key);
    return areEqual(only(offered, hasSameOwner), only(held, hasSameOwner));
  };
  return { ...only(before, stays), ...link };
}
