import type { Settings } from "../../engine/types";
import type { SavedPlayer } from "../../ui/player-name";

/** What a view of the site can ask of a tag. It is not public, and may change between releases. */
export interface Hosting {
  /** The game and its timeline last while the element is out of the page. */
  keepsGame?: boolean;
  /** `loop` plays the same game again, and does not go on to the next seed. */
  replays?: boolean;
  /** The view steps the game itself, so the element offers no way to play it. */
  isDriven?: boolean;
  /** The board is as wide as the element, however high that makes it. */
  fillsWidth?: boolean;
  /** The view shows the warnings itself. */
  hidesWarnings?: boolean;
  /** A sentence on the last change of agent, to stand beside the knobs. An empty one keeps its place. */
  effect?: string;
  /** The element's keys work wherever on the page the focus is. */
  takesKeys?: boolean;
  /** The link that plays a record. */
  linkTo?(record: Settings): string;
  /** The user's saved players, which the agent picker offers by name. */
  players?: readonly SavedPlayer[];
  /** The replay of a person's match is shown with its review and the ladder. */
  reviewsReplays?: boolean;
}

export type HostedTag = HTMLElement & { hosting?: Hosting };
