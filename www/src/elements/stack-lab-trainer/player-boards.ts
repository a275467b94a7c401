// <stack-lab-players>: several players side by side. It is an element so that a move redraws only this figure.

import { html, type PropertyDeclarations } from "lit";
import { t, words } from "../../engine/words";
import type { GameScene } from "../../figures/game";
import { lineUp, standing } from "../../figures/learning/line-up";
import { type Drawing, type FigurePlace, framed } from "../../figures/learning/shapes";
import { playbackButton, togglePlay } from "../../playback/controls";
import { Transport } from "../../playback/transport";
import { LightElement } from "../../ui/light-element";
import { textTable } from "../../ui/table";
import { type LineupPlayer, PlayerBoard } from "./player-board";

/** The players of one figure, with its title and note. */
export interface PlayerLineup {
  /** It is called at each drawing, since the language may change while a lineup stays. */
  text(): Pick<Drawing, "title" | "note" | "lead">;
  players: LineupPlayer[];
  /** The lineup on show is kept for at least this long, so that it can be seen while steps pass quickly. */
  staysMs?: number;
}

export class PlayerBoards extends LightElement {
  static override properties: PropertyDeclarations = {
    lineup: { attribute: false },
    width: { attribute: false },
    place: { attribute: false },
  };

  declare lineup: PlayerLineup;
  declare width: number;
  declare place: FigurePlace;

  #boards: PlayerBoard[] = [];
  /** The lineup on show, and the time at which it came. */
  #shown: { lineup: PlayerLineup; since: number } | undefined;
  #transport = new Transport(this, {
    autoplays: () => true,
    run: (isRunning) => {
      for (const board of this.#boards) board.isPlaying = isRunning;
    },
    release: () => this.#leave(0),
  });

  get scenes(): GameScene[] {
    return this.#boards.map(({ picture: { scene, game } }) => ({ ...scene, game }));
  }

  /** The specs of the agents in play. */
  get agents(): (string | undefined)[] {
    return this.#boards.map(({ agent }) => agent);
  }

  #leave(from: number): void {
    for (const board of this.#boards.splice(from)) board.close();
  }

  override willUpdate(): void {
    const now = performance.now();
    if (!this.#shown?.lineup.players.length || now - this.#shown.since >= (this.lineup.staysMs ?? 0)) {
      this.#shown = { lineup: this.lineup, since: now };
    }
    const { players } = this.#shown.lineup;
    this.#leave(players.length);
    if (this.#transport.isVisible) {
      for (const [index, player] of players.entries()) {
        this.#boards[index] ??= new PlayerBoard(this.redraw);
        this.#boards[index].offer(player);
      }
    }
    for (const board of this.#boards) board.isPlaying = this.#transport.isRunning;
  }

  override render(): unknown {
    const text = (this.#shown?.lineup ?? this.lineup).text();
    const pictures = this.#boards.map(({ picture }) => picture);
    const toggle = this.#transport.paused ? t("Play these games") : t("Pause these games");
    const failure = this.#boards.find(({ failure }) => failure)?.failure;
    const rows = pictures.map(({ name, game }) => [words(name), ...standing(game)]);
    return framed(
      {
        ...text,
        width: this.width,
        shapes: lineUp(pictures, this.width),
        control: html`<div class="picker hint">
        ${playbackButton(toggle, () => togglePlay(this.#transport), { style: "plain link" })}
      </div>`,
        failure,
        textForm: textTable([t("Player"), t("Result"), t("Pieces")], rows),
      },
      this.place,
    );
  }
}
