// What a figure tells the part `clip` about itself, and what the part offers.

import type { Settings } from "../../engine/types";
import type { GameState } from "../../playback/watched-game";
import type { FigureName } from "../common/trainer-size";
import type { MatchSetup } from "../stack-lab-duel/match/setup";
import type { DuelSetup, Pair } from "../stack-lab-duel/setup";
import type { RunPlayback } from "../stack-lab-trainer/run-playback";

export interface GameSubject {
  kind: "game";
  state: GameState;
}

/** A game that a person plays. It has a past, and nobody to play on. */
export interface PlayedSubject {
  kind: "played";
  record: Settings;
}

export interface DuelSubject {
  kind: "duel";
  setup: DuelSetup;
  states: GameState[];
}

export interface MatchSubject {
  kind: "match";
  setup: MatchSetup;
  names: Pair<string>;
  record: Settings;
  /** The step on show, or `Infinity` for the last one of a match that a person is playing. */
  step: number;
}

export interface RunSubject {
  kind: "run";
  shown: RunPlayback;
  figures: readonly FigureName[];
  /** The step to start from, if it is not the one at the playhead. */
  at?: number | undefined;
}

export type Subject = GameSubject | PlayedSubject | DuelSubject | MatchSubject | RunSubject;

/** An element that clips can be made of. They take its colours. */
export interface Figure extends HTMLElement {
  clipSubject(): Promise<Subject>;
}

/** `docs/figures.md` explains each. */
export interface ClipOptions {
  format?: string;
  seconds?: number;
  width?: number;
  start?: number;
  signal?: AbortSignal;
  onProgress?: (share: number) => void;
}

export interface StillOptions extends Pick<ClipOptions, "width" | "start" | "signal"> {
  type?: "png" | "gif";
}

export interface ClipPart {
  clip(figure: HTMLElement, subject: Subject, options?: ClipOptions): Promise<Blob>;
  still(figure: HTMLElement, subject: Subject, options?: StillOptions): Promise<Blob>;
}
