// The Hamming network's figure, in the place that the element keeps for it. This is a part, loaded on demand.

import { render } from "lit";
import { messageOf } from "../../../engine/protocol";
import { retrying } from "../../../engine/retry";
import type { Understood } from "../../../engine/settings";
import type { Settings, WatchedView } from "../../../engine/types";
import { NetworkAnimation } from "../../../figures/hamming/animation";
import { Decision } from "../../../figures/hamming/decision";
import { hammingFigure } from "../../../figures/hamming/figure";
import { Presence } from "../../../playback/presence";
import type { WatchedGame } from "../../../playback/watched-game";
import type { Scene } from "../../../ui/board/scene";
import { boardsOnShow } from "../figure-part";
import type { StackLab } from "../stack-lab";

/** Repeats the first decision of a record, or says why there is none. The game's own inspection is the why panel's. */
async function decide({ pool }: Understood, record: Settings): Promise<Decision | string> {
  const watch = pool.open("Watch", record);
  try {
    const { state, piece } = (await watch.call("view")).game;
    if (!piece) return "There is no piece left to place.";
    await watch.call("inspect", undefined);
    let insight = await watch.call("explain", Infinity);
    while (!insight.finished) insight = await watch.call("explain", Infinity);
    const { hamming, candidates, choice } = insight.explanation;
    const move = candidates[choice ?? -1];
    if (!hamming || !move) return `The ${piece} has no room anywhere, so no neuron can fire.`;
    return new Decision(hamming, state.board, move.piece, state.pieces);
  } finally {
    watch.close();
  }
}

export class NetworkFigure {
  #animation = new NetworkAnimation(() => this.update());
  #presence: Presence;
  #resizes = new ResizeObserver(() => this.#measure());
  #sheet: Element | undefined;
  #size: [number, number] = [0, 0];
  /** The turn that the engine was last asked about, and its answer. */
  #asked: WatchedView | undefined;
  #answer: Decision | string = "";
  #isAsking = false;
  /** What the figure was last drawn from. The element is redrawn more often than it changes. */
  #drawnFrom: unknown[] = [];

  constructor(
    private element: StackLab,
    private game: WatchedGame,
  ) {
    const update = () => this.update();
    this.#presence = new Presence(element, update, update);
  }

  /** Called after every redraw of the element. */
  update(): void {
    const animation = this.#animation;
    const place = this.element.renderRoot.querySelector<HTMLElement>("[part=network]");
    const { isRunning } = this.game;
    if (place && (!isRunning || animation.wantsNext)) this.#ask();
    const answer = this.#answer;
    animation.follow(
      answer instanceof Decision ? answer : undefined,
      isRunning,
      place !== null && this.#presence.isVisible,
    );
    if (place) this.#draw(place, answer instanceof Decision ? "" : answer);
    this.#watch((this.element.isConnected && place?.querySelector(".sheet")) || undefined);
  }

  #draw(place: HTMLElement, notice: string): void {
    const { decision, step, pointed, isPlaying } = this.#animation;
    const sources = [place, this.#size, notice, decision, step, pointed, isPlaying];
    if (sources.every((source, index) => source === this.#drawnFrom[index])) return;
    this.#drawnFrom = sources;
    const figure = hammingFigure(this.#animation, this.#size, notice, () => this.#boards);
    render(figure, place);
  }

  /** The main board is saved too, unless it has gone on from the turn that is drawn. */
  get #boards(): Scene[] {
    const isSameTurn = this.element.state.pieces === this.#animation.decision?.pieces;
    return isSameTurn ? boardsOnShow(this.element) : [];
  }

  /** Follows the size of the sheet, and whether it is seen, for as long as it is in the page. */
  #watch(sheet: Element | undefined): void {
    if (sheet === this.#sheet) return;
    this.#sheet = sheet;
    this.#resizes.disconnect();
    if (sheet) {
      this.#resizes.observe(sheet);
      this.#presence.connect();
    } else this.#presence.disconnect();
  }

  #measure(): void {
    const { clientWidth = 0, clientHeight = 0 } = this.#sheet ?? {};
    this.#size = [clientWidth, clientHeight];
    this.update();
  }

  async #ask(): Promise<void> {
    const { state } = this.game;
    if (!state || this.#isAsking || state.turn === this.#asked) return;
    this.#asked = state.turn;
    if (state.understanding.agent.name !== "hamming") {
      this.#answer = "This is a picture of the Hamming network, and another agent is playing.";
      return;
    }
    const record = this.game.record(true) ?? {};
    this.#isAsking = true;
    this.#answer = await retrying(() => decide(state.understanding, record)).catch(messageOf);
    this.#isAsking = false;
    this.update();
  }
}
