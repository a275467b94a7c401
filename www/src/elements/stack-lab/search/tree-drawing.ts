// The state of a drawn tree: its layout, how far it has grown, and the selected node.

import type { Picture } from "../../../engine/types";
import { type Layout, layOut, lineTo, type PlacedMove } from "../../../figures/search/layout";
import { lineScene, planScene } from "../../../figures/search/line";
import { BACK_UP, growing, inPhase, type TreeFrame, whole } from "../../../figures/search/tree-frame";
import type { Scene } from "../../../ui/board/scene";
import { isSamePosition, type SearchSnapshot } from "./search-replay";

export class TreeDrawing {
  snapshot: SearchSnapshot | undefined;
  layout: Layout | undefined;
  /** The keys of the node that was picked, and of the one being pointed at. */
  picked: string | undefined;
  pointed: string | undefined;
  /** How much of the tree has grown, from 0 to 1. */
  grown = 1;
  #settled: TreeFrame | undefined;

  get frame(): TreeFrame | undefined {
    return this.layout && this.grown < 1 ? growing(this.layout, this.grown) : this.#settled;
  }

  /** The node whose line of moves is shown on the board. */
  get focus(): PlacedMove | undefined {
    const spot = this.layout?.byKey.get(this.pointed ?? this.picked ?? "");
    return spot && this.#settled?.visitsOf(spot) !== undefined ? spot : undefined;
  }

  /** The numbers to show. Within an iteration they are the old ones, until the backpropagation phase. */
  get numbers(): Picture | undefined {
    const { picture, before, phase = BACK_UP } = this.snapshot ?? {};
    return (phase < BACK_UP ? before : picture) ?? undefined;
  }

  /** What the main board shows. `others` is what the why panel would put there. */
  overlay(others: Partial<Scene>): Partial<Scene> {
    const { line = [], phase } = this.#settled ?? {};
    if (this.focus) return lineScene(lineTo(this.focus));
    // A perfect clear that is under way is on the board already, and need not be the tree's line.
    const keepsBoard = others.marks || this.snapshot?.subject.turn.game.modern?.perfect_clear.length;
    return phase === undefined ? { ...(keepsBoard ? {} : planScene(line)), ...others } : lineScene(line);
  }

  /** Lays out a snapshot on a sheet of this size, unless neither has changed. */
  show(snapshot: SearchSnapshot | undefined, size: [number, number]): void {
    if (snapshot === this.snapshot && `${size}` === `${[this.layout?.width, this.layout?.height]}`) return;
    if (!isSamePosition(snapshot?.subject, this.snapshot?.subject) || snapshot?.phase !== this.snapshot?.phase) {
      this.picked = undefined;
      this.pointed = undefined;
    }
    const { picture, before, phase } = snapshot ?? {};
    const layout = picture ? layOut(picture, size, phase !== undefined) : undefined;
    const isWalk = before && phase !== undefined;
    this.#settled = layout && (isWalk ? inPhase(layOut(before, size), layout, phase) : whole(layout));
    this.snapshot = snapshot;
    this.layout = layout;
  }
}
