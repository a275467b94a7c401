// What the two panels of a match share: `MatchViewer`, which is watched, and `HumanMatchPanel`, which is played.

import type { Changes, MatchOutcome } from "../../../engine/types";
import type { Playable } from "../../../playback/controls";
import type { HostedTag } from "../../common/hosting";
import type { Pair } from "../setup";
import type { MatchSetup } from "./setup";

export type SideIndex = 0 | 1;
export const SIDES = [0, 1] as const;

export interface MatchHost extends Playable {
  readonly tag: HostedTag;
  readonly renderRoot: ParentNode;
  /** The first side's, then the second's. */
  readonly names: Pair<string>;
  /** The match on show, with the current speed, names and `loop`. */
  readonly setup: MatchSetup | undefined;
  requestUpdate(): void;
  fail(error: unknown): void;
  /** Starts a new match, whose settings are the current record with these changes. */
  propose(changes: Changes): void;
}

/** The side that has won. A draw has none. */
export function winnerOf(outcome: MatchOutcome | null | undefined): SideIndex | undefined {
  if (!outcome || outcome === "draw") return undefined;
  return outcome.won === "first" ? 0 : 1;
}

/** Whether there is room for a panel beside the boards. match.css has the same width, less the padding. */
export function isWide({ clientWidth }: Element): boolean {
  return clientWidth >= 1024;
}
