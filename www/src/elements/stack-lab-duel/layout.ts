// What a duel shows: two named boards, their figures as bars, a line of comment and the buttons.

import { html, nothing } from "lit";
import type { GameView } from "../../engine/types";
import { type Sayable, t } from "../../engine/words";
import { type DuelSide, duelSlide, LETTERS, standings } from "../../figures/duel/standings";
import { figureFrame } from "../../figures/frame";
import { type Playable, transportButtons } from "../../playback/controls";
import { boardView } from "../../ui/board/board-view";
import { wordsAt } from "../../ui/board/call-out";
import { type Ghost, SKY, turnScene, WIDTH } from "../../ui/board/scene";
import { moveLabel } from "../../ui/format";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { isOn } from "../../ui/settings";
import { duelRows } from "../common/duel-size";
import { fullScreenButton } from "../common/full-screen-button";
import type { StackLab } from "../stack-lab/stack-lab";
import type { Disagreement } from "./disagreement";
import { metricOf } from "./metric";
import type { DuelSetup, Pair } from "./setup";

const SIDES = [0, 1] as const;

/** All that a duel is drawn from. */
interface DuelContext extends Playable {
  tag: HTMLElement;
  setup: DuelSetup | undefined;
  boards: Pair<StackLab>;
  disagreement: Disagreement | undefined;
  fault: Sayable | undefined;
  warnings: Sayable[];
}

/** Both agents' moves, with this side's move highlighted. */
function ghosts({ agent, rival }: Disagreement, side: number): Ghost[] {
  const both = [agent, rival].map((choice, index) => ({
    ...choice,
    label: LETTERS[index] ?? "",
    emphasised: index === side,
  }));
  return side === 0 ? both : both.reverse();
}

function duelSide({ tag, setup, boards, disagreement }: DuelContext, side: 0 | 1): DuelSide {
  const { frame } = boards[side];
  const scene = turnScene(frame, setup?.sides[side].rules.rows ?? duelRows(tag));
  return {
    name: setup?.names[side] ?? "",
    value: setup && frame ? metricOf(setup).of(frame) : 0,
    scene: {
      ...scene,
      game: frame,
      words: wordsAt(frame),
      ghosts: disagreement ? ghosts(disagreement, side) : scene.ghosts,
    },
  };
}

function comment({ setup, boards, disagreement }: DuelContext): string {
  if (!setup) return "";
  if (disagreement) {
    const { pieces, agent, rival } = disagreement;
    const moves = { piece: pieces + 1, first: moveLabel(agent), second: moveLabel(rival) };
    return t("The AIs first disagree on piece {piece}. A: {first}. B: {second}.", moves);
  }
  return progressInWords(
    setup,
    boards.map(({ frame }) => frame),
  );
}

/** How far the two games have come, and how any of them has ended. */
export function progressInWords(setup: DuelSetup, frames: (GameView | undefined)[]): string {
  const pieces = Math.max(...frames.map((frame) => frame?.state.pieces ?? 0));
  const endings = frames.flatMap((frame, side) => {
    const facts = { side: LETTERS[side], count: frame?.state.pieces };
    if (frame?.ending === "lost") return t("{side} lost after {count|# piece|# pieces}.", facts);
    return frame?.ending === "dug" ? t("{side} cleared the garbage in {count|# piece|# pieces}.", facts) : [];
  });
  const seed = setup.sides[0].record.seed ?? "1";
  const progress = t("Seed {seed}, after {count|# piece|# pieces}.", { seed, count: pieces });
  return [...(endings.length === SIDES.length ? [] : [progress]), ...endings].join(" ");
}

function namedBoard({ setup, boards, disagreement }: DuelContext, { name, scene }: DuelSide, side: 0 | 1): unknown {
  // A board with no attributes yet would start a game of its own.
  const isLive = setup && !disagreement;
  return html`<div class="duel-side side-${side}" role="group" aria-label="${LETTERS[side]}: ${name}">
    <div class="duel-side-board">
      <div ?hidden=${!isLive}>${setup ? boards[side] : nothing}</div>
      ${isLive ? nothing : boardView(scene)}
    </div>
    <p class="duel-side-name" title=${name}><b class="letter">${LETTERS[side]}</b><span>${name}</span></p>
  </div>`;
}

export function layout(context: DuelContext): unknown {
  const { setup, disagreement, ended, fault, warnings } = context;
  const sides: Pair<DuelSide> = [duelSide(context, 0), duelSide(context, 1)];
  const measure = setup ? metricOf(setup) : { name: "" };
  const words = comment(context);
  const aspect = WIDTH / (sides[0].scene.rows + SKY);
  // A screen reader hears the comment only when the duel has stopped by itself.
  const content = html`<div class="duel-sides" .style=${`--aspect: ${aspect}`}>
      ${SIDES.map((side) => namedBoard(context, sides[side], side))}
    </div>
    ${standings(sides, measure)}
    <p class="comment ${disagreement ? "" : "hint"}" aria-live=${disagreement || ended ? "polite" : "off"}>${words}</p>
    <div hidden>${duelSlide(sides, measure, words)}</div>`;
  return html`<div class="frame duel at-right">
    ${errorNote(fault)} ${figureFrame({ title: t("Two players, the same pieces"), content })}
    ${transportButtons(context, context.boards[0].frame !== undefined, isOn(setup?.settings.loop))} ${warningNotes(warnings)}
    ${fullScreenButton(context.tag)}
  </div>`;
}
