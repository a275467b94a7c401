// The Hamming network's figure, in the place that the element keeps for it. This is a part, loaded on demand.

import { render } from "lit";
import { causeOf } from "../../../engine/protocol";
import { withObject } from "../../../engine/retry";
import type { Understood } from "../../../engine/settings";
import type { Settings, WatchedView } from "../../../engine/types";
import { msg, type Sayable, words } from "../../../engine/words";
import { NetworkAnimation } from "../../../figures/hamming/animation";
import { Decision } from "../../../figures/hamming/decision";
import { hammingFigure } from "../../../figures/hamming/figure";
import type { WatchedGame } from "../../../playback/watched-game";
import type { Scene } from "../../../ui/board/scene";
import { onStepKey, type StepKey } from "../../common/full-screen-names";
import type { GameElement } from "../context";
import { boardsOnShow, SheetSize, textSources } from "../figure-part";

/** Computes a record's first decision, or says why there is none. It opens its own game, as the why panel uses ours. */
export function decide({ pool }: Understood, record: Settings): Promise<Decision | Sayable> {
  const open = () => pool.open("Watch", record);
  return withObject(open, async (watch) => {
    const { state, piece } = (await watch.call("view")).game;
    if (!piece) return msg("There is no piece left to place.");
    await watch.call("inspect", undefined);
    let insight = await watch.call("explain", Infinity);
    while (!insight.finished) insight = await watch.call("explain", Infinity);
    const { hamming, candidates, choice } = insight.explanation;
    const move = candidates[choice ?? -1];
    if (!hamming || !move) return msg("The {piece} piece does not fit anywhere, so no neuron is active.", { piece });
    return new Decision(hamming, state.board, move.piece, state.pieces);
  });
}

export class NetworkFigure {
  #animation = new NetworkAnimation(() => this.update());
  #sheet = new SheetSize([0, 0], () => this.update());
  /** The turn that the engine was last asked about, and its answer. */
  #asked: WatchedView | undefined;
  #answer: Decision | Sayable = "";
  #isAsking = false;
  /** What the figure was last drawn from. The element is redrawn more often than it changes. */
  #drawnFrom: unknown[] = [];

  constructor(
    private element: GameElement,
    private game: WatchedGame,
  ) {
    onStepKey(element.renderRoot, (key) => this.#stepByKey(key));
  }

  #stepByKey({ way, isWholeMove }: StepKey): boolean {
    const { decision, step } = this.#animation;
    if (isWholeMove || !decision || !this.element.renderRoot.querySelector("[part=network]")) return false;
    this.element.pause();
    // After the winner comes the first step again, as with the phases of a search.
    this.#animation.goTo(way > 0 && step === decision.lastStep ? 0 : step + way);
    return true;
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
      place !== null && this.element.isVisible,
    );
    if (place) this.#draw(place, answer instanceof Decision ? "" : answer);
    this.#sheet.follow(place);
  }

  #draw(place: HTMLElement, notice: Sayable): void {
    const { decision, step, pointed, isPlaying } = this.#animation;
    const sources = [place, this.#sheet.size, notice, decision, step, pointed, isPlaying, ...textSources(this.element)];
    if (sources.every((source, index) => source === this.#drawnFrom[index])) return;
    this.#drawnFrom = sources;
    const figure = hammingFigure(this.element, this.#animation, this.#sheet.size, words(notice), () => this.#boards);
    render(figure, place);
  }

  /** The boards to export with the figure: the main board, if it still shows the same turn. */
  get #boards(): Scene[] {
    const isSameTurn = this.element.state.pieces === this.#animation.decision?.pieces;
    return isSameTurn ? boardsOnShow(this.element) : [];
  }

  async #ask(): Promise<void> {
    const { state } = this.game;
    if (!state || this.#isAsking || state.turn === this.#asked) return;
    this.#asked = state.turn;
    if (state.understanding.agent.abilities.drawing !== "network") {
      this.#answer = msg("This figure shows only the Hamming network. Choose that agent to see it.");
      return;
    }
    const record = this.game.record(true) ?? {};
    this.#isAsking = true;
    this.#answer = await decide(state.understanding, record).catch(causeOf);
    this.#isAsking = false;
    this.update();
  }
}
