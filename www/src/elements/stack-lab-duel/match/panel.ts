// A match is either watched or fought. This is what the two have in common, and what they can ask of the tag.

import type { Changes, MatchOutcome, Settings, SideView } from "../../../engine/types";
import type { Playable } from "../../../playback/controls";
import type { Hosting } from "../../stack-lab/stack-lab";
import type { Pair } from "../setup";
import type { MatchSetup } from "./setup";

export type SideIndex = 0 | 1;
export const SIDES = [0, 1] as const;

export interface MatchHosting extends Hosting {
  /** A replay comes with its review and the ladder, as that of the reader's own fight does anywhere. */
  reviewsReplays?: boolean;
}

export interface MatchHost extends Playable {
  readonly tag: HTMLElement & { hosting?: MatchHosting };
  readonly renderRoot: ParentNode;
  /** The first side's, then the second's. */
  readonly names: Pair<string>;
  /** The terms of the match on show, with the latest of the settings that leave it running. */
  readonly setup: MatchSetup | undefined;
  requestUpdate(): void;
  fail(error: unknown): void;
  /** Begins the match that the one on show becomes with these changes. */
  propose(changes: Changes): void;
}

export interface MatchPanel {
  /** Settles when it shows the step that its terms name. */
  readonly opened: Promise<unknown>;
  readonly sides: Pair<SideView> | undefined;
  readonly outcome: MatchOutcome | null;
  /** The settings that give what is on show. */
  readonly record: Settings;
  /** Called whenever it may have to start or stop. */
  run(isWanted: boolean, isSeen: boolean): void;
  /** Settles when one more step is on show, with whether there was one. */
  step(): Promise<boolean>;
  restart(): unknown;
  /** Takes up what has been stored since. */
  reload?(): void;
  render(): unknown;
  close(): void;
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
