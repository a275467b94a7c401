// What the site hands to each view. A view knows nothing else of the site, and nothing of the other views.

import type { Changes, Opened, Script, Settings } from "../engine/types";
import type { SavedPlayer } from "../ui/player-name";
import type { Storage } from "../ui/storage";
import { withDistinctNames } from "./names";

export type { Storage };

export const VIEWS = ["watch", "versus", "train", "code", "compare", "play", "positions", "embed"] as const;
export type ViewName = (typeof VIEWS)[number];

/** The page's whole set-up, of which a link holds what one view shows. It fires `change`. Only what the engine has accepted should be put in it. */
export interface Address extends EventTarget {
  /** The watched game's settings by their attribute names, and each other view's as `view.key`. */
  readonly settings: Settings;
  readonly view: ViewName;
  /** Why the link was refused, if it was. The last good settings then stay. */
  readonly error: string | undefined;
  /** The settings of one view, without their prefix. */
  of(view: ViewName): Settings;
  /** The link to the view that would show after some changes. */
  link(changes: Changes): string;
  /** Makes changes that Back undoes. */
  update(changes: Changes): void;
  /** Brings the address up to date with what has happened in a game, which is no step in the history. */
  amend(changes: Changes): void;
  /** The changes that show a view with exactly these settings. The Watch view's are an element's attributes. */
  opening(view: ViewName, settings: Settings): Changes;
}

/** Changes to one view's own settings, as the address names them. */
export function inView(view: ViewName, changes: Changes): Changes {
  return Object.fromEntries(Object.entries(changes).map(([key, value]) => [`${view}.${key}`, value]));
}

/** The settings of one view among all of an address, without their prefix. */
export function settingsIn(settings: Settings, view: ViewName): Settings {
  const own = Object.entries(settings).filter(([key]) => key.startsWith(`${view}.`));
  return Object.fromEntries(own.map(([key, value]) => [key.slice(view.length + 1), value]));
}

/** A file that the user keeps. */
export interface SavedFile extends Opened {
  id: string;
  /** If not, it lasts only as long as the page. */
  isStored: boolean;
}

/** The user's runs and named weights. It fires `change`. */
export interface Players extends EventTarget {
  /** Newest first. No two have the same name. */
  readonly entries: SavedFile[];
  /** Why each stored file that could not be opened was refused. */
  readonly refused: ReadonlyMap<string, string>;
  get(id: string | undefined): SavedFile | undefined;
  /** Keeps a file, as the next version of `previous` unless another tab has changed that one meanwhile. */
  put(opened: Opened, previous?: SavedFile): SavedFile;
  remove(id: string): void;
}

/** An agent in JavaScript that the user keeps. */
export interface OwnScript extends Script {
  id: string;
  /** It came in a link or a file, and has not been let run yet. */
  isForeign: boolean;
  isStored: boolean;
  /** There is none while it is too long. */
  spec: string | undefined;
}

/** It fires `change`. */
export interface Scripts extends EventTarget {
  /** Newest first. */
  readonly entries: OwnScript[];
  put(script: Pick<OwnScript, "id" | "name" | "source" | "isForeign">): OwnScript;
  remove(id: string): void;
  /** Whether code may run without the user being asked, and the user's word that it may, if only until a reload. */
  isTrusted(source: string): boolean;
  trust(source: string, span?: "now"): void;
  /** Whether a tab crashed while this code was running, and the user has not let it run since. */
  hasCrashed(source: string): Promise<boolean>;
}

/** Files with the same weights are one player. It has the names that the user gave it, or else its first run's. */
function distinctWeights(entries: SavedFile[]): SavedPlayer[] {
  return entries.flatMap((entry) => {
    const twins = entries.filter(({ settings }) => settings === entry.settings).reverse();
    if (entry !== twins[0]) return [];
    const given = twins.filter(({ run }) => !run).map(({ name }) => name);
    return { ...entry, name: given.join(" / ") || entry.name };
  });
}

/** All that the user can choose as a player, beside the usual agents. No two have the same name. */
export function ownPlayers({ players, scripts }: Site): SavedPlayer[] {
  const { entries } = players;
  const playable = scripts.entries.filter(({ spec }) => spec);
  return [...withDistinctNames(playable, entries), ...distinctWeights(entries)];
}

/** An id that sorts by age. */
export function newId(): string {
  return `${Date.now().toString(36)}-${crypto.getRandomValues(new Uint32Array(1))[0]?.toString(36)}`;
}

export interface Site {
  address: Address;
  storage: Storage;
  players: Players;
  scripts: Scripts;
}
