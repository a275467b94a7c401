// What a duel shows: two named boards, their figures as bars, a line of comment and the buttons.

import { html, nothing } from "lit";
import { type Contestant, duelSlide, LETTERS, standings } from "../../figures/duel/standings";
import { figureFrame } from "../../figures/frame";
import { transport } from "../../playback/transport";
import { boardView } from "../../ui/board/board-view";
import { type Ghost, SKY, turnScene, WIDTH } from "../../ui/board/scene";
import { counted, moveLabel, whole } from "../../ui/format";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { isOn } from "../../ui/settings";
import { duelRows } from "../common/duel-size";
import type { StackLab } from "../stack-lab/stack-lab";
import type { Choice, Disagreement } from "./disagreement";
import { measureOf } from "./metric";
import type { Both, Pairing } from "./setup";

const SIDES = [0, 1] as const;

/** All that one drawing of a duel reads. */
type Context = Parameters<typeof transport>[0] & {
  tag: Element;
  pairing: Pairing | undefined;
  boards: Both<StackLab>;
  disagreement: Disagreement | undefined;
  fault: string | undefined;
  warnings: string[];
};

/** Both choices, with this side's own standing out. */
function ghosts({ agent, rival }: Disagreement, side: number): Ghost[] {
  const both = [agent, rival].map((choice, index) => ({
    ...choice,
    label: LETTERS[index] ?? "",
    emphasised: index === side,
  }));
  return side === 0 ? both : both.reverse();
}

function contestant({ tag, pairing, boards, disagreement }: Context, side: 0 | 1): Contestant {
  const { frame } = boards[side];
  const scene = turnScene(frame, pairing?.sides[side].rules.rows ?? duelRows(tag));
  return {
    name: pairing?.names[side] ?? "",
    value: pairing && frame ? measureOf(pairing).of(frame) : 0,
    scene: { ...scene, ghosts: disagreement && ghosts(disagreement, side) },
  };
}

function comment({ pairing, boards, disagreement, ended }: Context): string {
  if (!pairing) return "";
  if (disagreement) {
    const { pieces, agent, rival } = disagreement;
    const move = (choice: Choice, side: number) => `${LETTERS[side]}: ${moveLabel(choice)}.`;
    return `They first disagree on piece ${whole(pieces + 1)}. ${[agent, rival].map(move).join(" ")}`;
  }
  const pieces = Math.max(...boards.map(({ state }) => state.pieces));
  const fates = boards.flatMap(({ frame, state }, side) => {
    const verb = frame?.ending === "lost" ? "lost" : frame?.ending === "dug" && "dug out";
    return verb ? `${LETTERS[side]} ${verb} after ${counted(state.pieces, "piece")}.` : [];
  });
  const progress = `Seed ${pairing.sides[0].record.seed ?? 1}, after ${counted(pieces, "piece")}.`;
  return [...(ended && fates.length === SIDES.length ? [] : [progress]), ...fates].join(" ");
}

function seat({ pairing, boards, disagreement }: Context, { name, scene }: Contestant, side: 0 | 1): unknown {
  // A board with no attributes yet would start a game of its own.
  const isLive = pairing && !disagreement;
  return html`<div class="seat side-${side}" role="group" aria-label="${LETTERS[side]}: ${name}">
    <div class="seat-board">
      <div ?hidden=${!isLive}>${pairing ? boards[side] : nothing}</div>
      ${isLive ? nothing : boardView(scene)}
    </div>
    <p class="seat-name" title=${name}><b class="letter">${LETTERS[side]}</b><span>${name}</span></p>
  </div>`;
}

export function layout(context: Context): unknown {
  const { pairing, disagreement, ended, fault, warnings } = context;
  const contestants: Both<Contestant> = [contestant(context, 0), contestant(context, 1)];
  const measure = pairing ? measureOf(pairing) : { name: "" };
  const words = comment(context);
  const aspect = WIDTH / (contestants[0].scene.rows + SKY);
  // A screen reader hears the comment only when the duel has stopped by itself.
  const content = html`<div class="seats" .style=${`--aspect: ${aspect}`}>
      ${SIDES.map((side) => seat(context, contestants[side], side))}
    </div>
    ${standings(contestants, measure)}
    <p class="comment ${disagreement ? "" : "hint"}" aria-live=${disagreement || ended ? "polite" : "off"}>${words}</p>
    <div hidden>${duelSlide(contestants, measure, words)}</div>`;
  return html`<div class="frame duel">
    ${errorNote(fault)} ${figureFrame({ title: "Two players, the same pieces", content })}
    ${transport(context, isOn(pairing?.settings.loop))} ${warningNotes(warnings)}
  </div>`;
}
