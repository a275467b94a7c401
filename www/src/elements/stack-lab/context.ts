import type { LitElement } from "lit";
import type { GameView, Picture, Report, Settings } from "../../engine/types";
import type { Sayable } from "../../engine/words";
import type { Playable } from "../../playback/controls";
import type { Timeline } from "../../playback/timeline";
import type { WatchedGame } from "../../playback/watched-game";
import type { Scene } from "../../ui/board/scene";
import type { Proposal } from "../common/goal-picker";
import type { Hosting } from "../common/hosting";
import type { Inspector } from "./why/inspector";

/** A <stack-lab>, as its layout and its figures see it. */
export interface GameElement extends LitElement, Playable {
  readonly hosting: Hosting | undefined;
  readonly frame: GameView | undefined;
  readonly state: Report;
  readonly settings: Settings;
  readonly isVisible: boolean;
  isHeld: boolean;
}

/** What a part that draws figures is given. */
export interface FigureHost {
  element: GameElement;
  game: WatchedGame;
  propose(proposal: Proposal): Promise<void>;
}

/** What such a part makes. */
export interface Figures {
  /** Called after every redraw of the element. */
  update(): void;
  /** The search that is drawn, once it has run to its end. */
  readonly finishedSearch?: Picture | undefined;
  /** What to draw on the board in place of `others`, which come from the why panel. */
  overlay?(others: Partial<Scene>): Partial<Scene>;
}

/** What the part for `show="sabotage"` makes. */
export interface SabotageTools {
  update(): void;
  tools(): unknown;
  /** The notice over a game that sabotage has ended, if it has. */
  result(): unknown;
}

/** Why the attributes are not in force. */
export interface Fault {
  error: unknown;
  message: Sayable;
}

/** All that the element is drawn from. */
export interface Context extends FigureHost {
  inspector: Inspector;
  figureLoader: { figures: Figures | undefined; error: Sayable | undefined };
  sabotage: SabotageTools | undefined;
  timeline: Timeline;
  fault: Fault | undefined;
  warnings: Sayable[];
  /** The words over the board, such as "Tetris". */
  words: string[];
  /** A view's own control for the rule set. It stands under the goals, and not in the fold of rules. */
  rulesetPicker?: unknown;
}
