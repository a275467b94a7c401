// The risk network's figure, in the place that the element keeps for it, and its heat on the board.

import { html, nothing, render } from "lit";
import { causeOf } from "../../../engine/protocol";
import { retrying } from "../../../engine/retry";
import { poolFor, type Understood } from "../../../engine/settings";
import type { RiskMap, Settings, WatchedView } from "../../../engine/types";
import { type Sayable, t, words } from "../../../engine/words";
import { authorText } from "../../../figures/author-text";
import { figureFrame, picture } from "../../../figures/frame";
import { heatOf, METHOD, riskSentence, riskShapes, riskTables, TITLE } from "../../../figures/risk/map";
import type { WatchedGame } from "../../../playback/watched-game";
import type { Scene } from "../../../ui/board/scene";
import type { GameElement } from "../context";
import { SheetSize, textSources } from "../figure-part";

/** A game at full speed changes far more often than is worth asking. */
const REST_MS = 60;

/** What the agent's risk network fears on the board at which a record ends. */
export async function riskMapOf(record: Settings): Promise<RiskMap> {
  const pool = await poolFor(record, true);
  return retrying(() => pool.call("riskMap", record));
}

export function riskCaption(map: RiskMap, { goal }: Understood): string {
  if (goal === "survive") return riskSentence(map);
  return `${t("This is the risk network. For this goal, another network chooses the moves.")} ${riskSentence(map)}`;
}

export class RiskFigure {
  #sheet = new SheetSize([0, 0], () => this.update());
  /** The last answer, with the turn that it is about. */
  #shown: { turn: WatchedView; understanding: Understood; map?: RiskMap; error?: Sayable } | undefined;
  #isAsking = false;
  /** What the figure was last drawn from. The element is redrawn more often than it changes. */
  #drawnFrom: unknown[] = [];

  constructor(
    private element: GameElement,
    private game: WatchedGame,
  ) {}

  overlay(others: Partial<Scene>): Partial<Scene> {
    const { turn, map } = this.#shown ?? {};
    // The why panel may be showing another board, with a feature's cells on it.
    return map && turn === this.game.state?.turn && !others.board ? { ...others, heat: heatOf(map) } : others;
  }

  /** Called after every redraw of the element. */
  update(): void {
    const place = this.element.renderRoot.querySelector<HTMLElement>("[part=risk]");
    if (place) {
      this.#ask();
      this.#draw(place);
    }
    this.#sheet.follow(place);
  }

  #draw(place: HTMLElement): void {
    const { size } = this.#sheet;
    const sources = [place, size, this.#shown, ...textSources(this.element)];
    if (sources.every((source, index) => source === this.#drawnFrom[index])) return;
    this.#drawnFrom = sources;
    const { map, understanding, error } = this.#shown ?? {};
    const title = words(TITLE);
    const own = map && understanding ? riskCaption(map, understanding) : words(error);
    const caption = error ? own : authorText(this.element, "caption", own, true);
    const method = map && caption === own && words(METHOD);
    const content = html`<div class="sheet">${picture(own || title, size, map && size[0] > 0 ? riskShapes(map, size) : nothing)}</div>
      <p class="sentence" ?hidden=${own && !caption}>${caption} <span class="hint">${method || nothing}</span></p>`;
    const shownTitle = authorText(this.element, "title", title, true);
    render(figureFrame({ title, shownTitle, content, textForm: map && riskTables(map) }), place);
  }

  async #ask(): Promise<void> {
    const { state } = this.game;
    if (!state || this.#isAsking || state.turn === this.#shown?.turn) return;
    const { turn, understanding } = state;
    this.#isAsking = true;
    try {
      const map = await riskMapOf(this.game.record(true) ?? {});
      this.#shown = { turn, understanding, map };
    } catch (error) {
      this.#shown = { turn, understanding, error: causeOf(error) };
    }
    this.element.requestUpdate();
    await new Promise((resolve) => setTimeout(resolve, REST_MS));
    this.#isAsking = false;
    this.update();
  }
}
