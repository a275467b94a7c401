import type { DangerLine } from "../../playback/timeline";
import type { WatchedGame } from "../../playback/watched-game";
import type { FigureLoader } from "./figure-loader";
import type { Proposal } from "./settings-queue";
import type { StackLab } from "./stack-lab";
import type { Inspector } from "./why/inspector";

/** Why the attributes are not in force. */
export interface Fault {
  message: string;
  /** Nothing can run on this page. */
  isUnsupported: boolean;
}

/** All that one drawing of the element reads. */
export interface Context {
  element: StackLab;
  game: WatchedGame;
  inspector: Inspector;
  figureLoader: FigureLoader;
  dangerLine: DangerLine;
  fault: Fault | undefined;
  warnings: string[];
  /** What is called out over the board. */
  words: string[];
  propose(proposal: Proposal): Promise<void>;
}
