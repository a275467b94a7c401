// The two boards of a match, each with its name, its meter and its pieces.

import { html, nothing } from "lit";
import type { GameView } from "../../../engine/types";
import { t } from "../../../engine/words";
import { LETTERS } from "../../../figures/duel/standings";
import { boardView, type Fall } from "../../../ui/board/board-view";
import { modernMarks } from "../../../ui/board/call-out";
import { type Scene, turnScene } from "../../../ui/board/scene";
import { pieceIcon } from "../../../ui/board/thumbnails";
import type { SideIndex } from "./panel";

const ROWS = 20;

export interface SideBoard {
  side: SideIndex;
  name: string;
  /** One short line under the name. */
  figures: unknown;
  game: GameView | undefined;
  /** Changes to the turn's usual scene, such as ghosts. */
  scene: Partial<Scene>;
  fall?: Fall | undefined;
  /** The words over the board, such as "Tetris". */
  words: string[];
}

/** An empty board, shown until the match has loaded. */
export function emptySide(side: SideIndex): SideBoard {
  return { side, name: "", figures: "", game: undefined, scene: {}, words: [] };
}

function queue(game: GameView | undefined): unknown {
  return html`<dl class="queue">
    <dt>${t("queue::Hold")}</dt><dd>${pieceIcon(game?.held)}</dd>
    <dt>${t("queue::Next")}</dt><dd>${game?.preview.map(pieceIcon)}</dd>
  </dl>`;
}

function sideBoard({ side, name, figures, game, scene, fall, words }: SideBoard, place: number): unknown {
  const whole: Scene = { ...turnScene(game, ROWS), ...scene };
  return html`<div class="side-board side-${side} ${game?.ending ? "beaten" : ""}" role="group" aria-label=${name}>
    <p class="side-name" title=${name}><b class="letter">${LETTERS[place]}</b><span>${name}</span></p>
    <p class="hint side-figures">${figures}</p>
    <div class="well">${boardView(whole, fall)} ${modernMarks(game, words, fall?.arrival?.perfect_clear.length)}</div>
    ${queue(game)}
  </div>`;
}

/** The first of `sideBoards` stands on the left. */
export function matchBoards(sideBoards: SideBoard[], style = ""): unknown {
  return html`<div class="match-boards ${style}">
    <div class="side-boards">${sideBoards.map(sideBoard)}</div>
    <div class="attacks" aria-hidden="true"></div>
  </div>`;
}

/** A notice over both boards. The live region is always there, so that a screen reader hears what comes into it. */
export function notice(content: unknown, style = ""): unknown {
  const overlay = content ? html`<div class="overlay ${style}">${content}</div>` : nothing;
  return html`<div class="announcer" role="status">${overlay}</div>`;
}
