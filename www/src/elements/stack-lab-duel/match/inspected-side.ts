// Presents one side of a watched match to the why panel, as if it were a single game.

import type { MatchView } from "../../../engine/types";
import type { WatchedMatch } from "../../../playback/watched-match";
import type { InspectedGame, InspectedTurn } from "../../stack-lab/why/inspector";
import type { SideIndex } from "./panel";
import type { MatchSetup } from "./setup";

export class InspectedSide implements InspectedGame {
  /** The why panel compares turns by object identity, so each turn is made only once. */
  #known: { view: MatchView; side: SideIndex; subject: InspectedTurn } | undefined;

  constructor(
    private match: WatchedMatch,
    private setup: MatchSetup,
    public side: SideIndex,
  ) {}

  get isRunning(): boolean {
    return this.match.isRunning;
  }

  get speed(): number {
    return this.match.speed;
  }

  get state(): InspectedTurn | undefined {
    const { side, match } = this;
    const { view } = match;
    if (view && (view !== this.#known?.view || side !== this.#known.side)) {
      this.#known = { view, side, subject: this.#subjectOf(view, side) };
    }
    return this.#known?.subject;
  }

  #subjectOf({ sides }: MatchView, side: SideIndex): InspectedTurn {
    const { specs, agents, goals } = this.setup;
    const { remote } = this.match;
    const turn = { game: sides[side].game, agent: specs[side], played_by: null };
    const inspect = () => remote.call("inspect", side, turn.game.state.pieces).then(() => turn);
    // The other calls are the same for a match as for a game.
    const call = (name: "inspect" | "highlight", ...args: [number, string]) =>
      name === "inspect" ? inspect() : remote.call(name, ...args);
    return {
      turn,
      understanding: { agent: agents[side], goal: goals[side] },
      watch: { call } as InspectedTurn["watch"],
    };
  }
}
