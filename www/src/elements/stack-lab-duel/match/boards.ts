// The two boards of a match, each with its name, its meter and its pieces.

import { html, nothing } from "lit";
import type { GameView } from "../../../engine/types";
import { LETTERS } from "../../../figures/duel/standings";
import { boardView, type Fall } from "../../../ui/board/board-view";
import { modernMarks } from "../../../ui/board/call-out";
import { type Scene, turnScene } from "../../../ui/board/scene";
import { pieceIcon } from "../../../ui/board/thumbnails";
import type { SideIndex } from "./panel";

const ROWS = 20;

export interface Fighter {
  side: SideIndex;
  name: string;
  /** One short line under the name. */
  figures: unknown;
  game: GameView | undefined;
  /** What differs from the plain picture of that turn. */
  scene: Partial<Scene>;
  fall?: Fall | undefined;
  /** What is called out. */
  words: string[];
}

/** What is drawn before there is a match. */
export function absentFighter(side: SideIndex): Fighter {
  return { side, name: "", figures: "", game: undefined, scene: {}, words: [] };
}

function queue(game: GameView | undefined): unknown {
  return html`<dl class="queue">
    <dt>Hold</dt><dd>${pieceIcon(game?.held)}</dd>
    <dt>Next</dt><dd>${game?.preview.map(pieceIcon)}</dd>
  </dl>`;
}

function fighter({ side, name, figures, game, scene, fall, words }: Fighter, place: number): unknown {
  const whole: Scene = { ...turnScene(game, ROWS), ...scene };
  return html`<div class="fighter side-${side} ${game?.ending ? "beaten" : ""}" role="group" aria-label=${name}>
    <p class="fighter-name" title=${name}><b class="letter">${LETTERS[place]}</b><span>${name}</span></p>
    <p class="hint fighter-figures">${figures}</p>
    <div class="well">${boardView(whole, fall)} ${modernMarks(game, words)}</div>
    ${queue(game)}
  </div>`;
}

/** The first of `fighters` stands on the left. */
export function ring(fighters: Fighter[], style = ""): unknown {
  return html`<div class="ring ${style}">
    <div class="fighters">${fighters.map(fighter)}</div>
    <div class="flights" aria-hidden="true"></div>
  </div>`;
}

/** A notice over both boards. The live region is always there, so that a screen reader hears what comes into it. */
export function notice(content: unknown, style = ""): unknown {
  const overlay = content ? html`<div class="overlay ${style}">${content}</div>` : nothing;
  return html`<div class="announcer" role="status">${overlay}</div>`;
}
