// <stack-lab-players>: a figure of several players at play. It redraws itself, so that a move redraws nothing else.

import { html, LitElement, type PropertyDeclarations } from "lit";
import { lineUp, standing } from "../../figures/learning/line-up";
import { drawing, textTable } from "../../figures/learning/shapes";
import { Presence } from "../../playback/presence";
import type { Scene } from "../../ui/board/scene";
import { errorNote } from "../../ui/forms/guarded";
import { reducedMotion } from "../../ui/motion";
import { type Player, Seat } from "./player-board";

/** Who plays in one figure, and what is said of them. */
export interface Cast {
  title: string;
  note: unknown;
  players: Player[];
  /** While steps fly by, players that have sat down are given this long to be seen. */
  staysMs?: number;
}

export class Players extends LitElement {
  static override properties: PropertyDeclarations = { cast: { attribute: false }, width: { attribute: false } };

  declare cast: Cast;
  declare width: number;

  #seats: Seat[] = [];
  /** The cast that is playing, and since when. */
  #shown: { cast: Cast; since: number } | undefined;
  #isPaused = reducedMotion.matches;
  #redraw = () => this.requestUpdate();
  #presence = new Presence(this, this.#redraw, () => this.#leave(0));

  get scenes(): Scene[] {
    return this.#seats.map(({ contestant }) => contestant.scene);
  }

  /** The specs of the agents in play. */
  get agents(): (string | undefined)[] {
    return this.#seats.map(({ agent }) => agent);
  }

  override createRenderRoot(): HTMLElement {
    return this;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#presence.connect();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#presence.disconnect();
  }

  #leave(from: number): void {
    for (const seat of this.#seats.splice(from)) seat.close();
  }

  override willUpdate(): void {
    const now = performance.now();
    if (!this.#shown?.cast.players.length || now - this.#shown.since >= (this.cast.staysMs ?? 0)) {
      this.#shown = { cast: this.cast, since: now };
    }
    const { players } = this.#shown.cast;
    this.#leave(players.length);
    if (this.#presence.isVisible) {
      for (const [index, player] of players.entries()) {
        this.#seats[index] ??= new Seat(this.#redraw);
        this.#seats[index].offer(player);
      }
    }
    for (const seat of this.#seats) seat.isPlaying = this.#presence.isVisible && !this.#isPaused;
  }

  override render(): unknown {
    const { title, note } = this.#shown?.cast ?? this.cast;
    const contestants = this.#seats.map(({ contestant }) => contestant);
    const toggle = () => {
      this.#isPaused = !this.#isPaused;
      this.#redraw();
    };
    const failure = this.#seats.find(({ failure }) => failure)?.failure;
    const rows = contestants.map(({ name, game }) => [name, ...standing(game)]);
    return drawing({
      title,
      width: this.width,
      shapes: lineUp(contestants, this.width),
      control: html`<div class="picker hint">
        <button class="plain link" @click=${toggle}>${this.#isPaused ? "Play" : "Pause"} these games</button>
      </div>`,
      note: failure ? errorNote(failure) : note,
      textForm: textTable(["Player", "Result", "Pieces"], rows),
    });
  }
}
