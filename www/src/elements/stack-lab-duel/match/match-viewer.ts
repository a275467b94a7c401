// Shows a match between two agents, or the replay of a person's match.

import type { HumanMatch as Remote } from "virtual:bindings";
import { html, nothing } from "lit";
import type { Handle } from "../../../engine/pool";
import { reopening } from "../../../engine/reopening";
import type { Changes, MatchOutcome, Settings, SideView } from "../../../engine/types";
import { msg, t } from "../../../engine/words";
import { LETTERS } from "../../../figures/duel/standings";
import { transportButtons } from "../../../playback/controls";
import { DEFAULT_SPEED } from "../../../playback/playback";
import { Timeline } from "../../../playback/timeline";
import { WatchedMatch } from "../../../playback/watched-match";
import { CallOuts } from "../../../ui/board/call-out";
import { count, fixed } from "../../../ui/format";
import { Delay } from "../../../ui/motion";
import { changed, isOn } from "../../../ui/settings";
import { Inspector } from "../../stack-lab/why/inspector";
import { whyPanel } from "../../stack-lab/why/panel";
import type { Pair } from "../setup";
import { matchBoards, notice, type SideBoard } from "./boards";
import { HumanMatchReview } from "./human-match-review";
import { InspectedSide } from "./inspected-side";
import { ladderOf, ladderTable } from "./ladder";
import type { LadderResults } from "./ladder-results";
import { isWide, type MatchHost, SIDES, type SideIndex, winnerOf } from "./panel";
import type { MatchSetup } from "./setup";

/** How long the result stays on show before `loop` starts the next match. */
const LOOP_REST_MS = 4000;

export class MatchViewer {
  #match: WatchedMatch;
  /** The sides from left to right. A person is on the left, as when they played. */
  #order: readonly SideIndex[];
  #inspected: InspectedSide;
  #inspector: Inspector;
  #timeline = new Timeline(msg("Each side's danger over time"), () => this.host.requestUpdate());
  #callOuts = [new CallOuts(), new CallOuts()] as const;
  #isWanted = false;
  #isWide: boolean;
  #loop = new Delay();
  /** The person's match, opened only for its review. */
  #humanMatch: Handle<Remote> | undefined;
  #review: HumanMatchReview | undefined;

  /** With the reader's `results`, a replay has its review and the ladder beside it. */
  constructor(
    private setup: MatchSetup,
    private host: MatchHost,
    private results?: LadderResults,
  ) {
    const { has_human } = setup;
    this.#match = new WatchedMatch(setup, {
      // In a person's match each side's piece is a step of its own, so there are twice as many steps.
      speed: () => (host.setup?.speed ?? DEFAULT_SPEED) * (has_human ? SIDES.length : 1),
      changed: () => this.#take(),
      failed: (error) => host.fail(error),
    });
    this.#order = has_human ? [1, 0] : SIDES;
    this.#inspected = new InspectedSide(this.#match, setup, has_human ? 1 : 0);
    this.#inspector = new Inspector(this.#inspected, () => host.requestUpdate());
    this.#isWide = isWide(host.tag);
    this.#inspector.isOpen = this.#isWide && !results;
    this.#humanMatch = results && reopening(() => setup.pool.open("HumanMatch", setup.record));
    this.#review = this.#humanMatch && new HumanMatchReview(this.#humanMatch, host);
  }

  get opened(): Promise<unknown> {
    return this.#match.opened;
  }

  get sides(): Pair<SideView> | undefined {
    return this.#match.view?.sides;
  }

  get outcome(): MatchOutcome | null {
    return this.#match.view?.outcome ?? null;
  }

  /** The step on show. */
  get position(): number {
    return this.#match.view?.step ?? 0;
  }

  get record(): Settings {
    const step = this.host.paused && this.#match.view?.step;
    return changed(this.setup.record, { at: step ? `${step}` : undefined });
  }

  run(isWanted: boolean, isSeen: boolean): void {
    this.#isWanted = isWanted && isSeen;
    this.#match.isRunning = this.#isWanted;
    this.#planNext();
  }

  step(): Promise<boolean> {
    return this.#match.step();
  }

  stepBack(): Promise<void> {
    return this.#match.seek(Math.max(0, (this.#match.view?.step ?? 0) - 1));
  }

  restart(): Promise<void> {
    for (const callOuts of this.#callOuts) callOuts.forget();
    return this.#match.seek(0);
  }

  close(): void {
    this.#loop.cancel();
    this.#match.close();
    this.#humanMatch?.close();
  }

  render(): unknown {
    const { host } = this;
    this.#inspector.follow(true);
    const sideBoards = this.#order.map((side) => this.#sideBoard(side));
    return html`<div class="match-stage">
        <div class="board-area">${matchBoards(sideBoards)} ${notice(this.#result())}</div>
        ${this.#matchTimeline()} ${transportButtons(host, this.sides !== undefined, this.#loops)}
      </div>
      <div class="aside">${this.#sidePicker()} ${this.#why()} ${this.#review?.render()} ${this.#ladder()}</div>`;
  }

  #matchTimeline(): unknown {
    const { steps, remote, view } = this.#match;
    if (steps > 0) this.#timeline.follow(steps, () => SIDES.map((side) => remote.call("dangers", side)));
    const position = view?.step ?? 0;
    const named = (number: string) =>
      this.setup.has_human ? t("Move {number}", { number }) : t("Piece {number}", { number });
    return this.#timeline.render({
      position,
      length: steps,
      caption: named(count(this.outcome ? position : position + 1)),
      valueText: named(`${position + 1}`),
      pause: () => this.host.pause(),
      seek: (step) => this.#match.seek(step),
    });
  }

  get #loops(): boolean {
    return isOn(this.host.setup?.settings.loop);
  }

  #take(): void {
    for (const side of SIDES) if (this.sides) this.#callOuts[side].note(this.sides[side].game);
    this.#planNext();
    this.host.requestUpdate();
  }

  #planNext(): void {
    const isDue = this.outcome !== null && this.#loops && this.#isWanted;
    const replays = this.setup.has_human || this.host.tag.hosting?.replays;
    this.#loop.follow(isDue, LOOP_REST_MS, () => (replays ? this.restart() : this.#goOn()));
  }

  /** Starts a match with the next seed. After a replay, the reader plays that match. */
  #goOn(changes: Changes = {}): void {
    this.host.propose({ ...changes, seed: this.setup.next_seed, moves: undefined, at: undefined });
  }

  #sideBoard(side: SideIndex): SideBoard {
    const game = this.sides?.[side].game;
    const attack = game?.modern?.tally.attack ?? 0;
    return {
      side,
      name: this.host.names[side],
      figures: t("Attack {attack} · {rate} per piece", { attack, rate: fixed(attack / (game?.state.pieces || 1)) }),
      game,
      scene: side === this.#inspected.side && this.host.paused && !this.outcome ? this.#inspector.overlay : {},
      fall: this.#match.falls[side],
      words: this.#callOuts[side].words(game, this.host.paused),
    };
  }

  #result(): unknown {
    const { outcome, sides, host } = this;
    if (!outcome || !sides) return undefined;
    const winner = winnerOf(outcome);
    const { pieces } = sides[winner ?? 0].game.state;
    const thenPlay = (act: () => unknown) => async () => {
      await act();
      host.play();
    };
    const title =
      winner === undefined
        ? t("A draw")
        : t("{side}: {name} wins", { side: this.#letter(winner), name: host.names[winner] });
    return html`<strong>${title}</strong>
      <span class="hint">${t("The match lasted {count|# piece|# pieces}.", { count: pieces })}</span>
      <div class="row">
        <button @click=${thenPlay(() => this.restart())}>${t("Watch again")}</button>
        <button class="primary" @click=${thenPlay(() => this.#goOn())}>
          ${this.setup.has_human ? t("Fight this AI") : t("Next match")}
        </button>
      </div>`;
  }

  #ladder(): unknown {
    if (!this.results) return nothing;
    return html`<details ?open=${this.#isWide}>
      <summary>${t("Ladder")}</summary>
      ${ladderTable(ladderOf(this.setup, this.results, (changes) => this.#goOn(changes)))}
    </details>`;
  }

  #letter(side: SideIndex): string | undefined {
    return LETTERS[this.#order.indexOf(side)];
  }

  #sidePicker(): unknown {
    const button = (side: SideIndex) => {
      const isChosen = this.#inspector.isOpen && side === this.#inspected.side;
      const choose = () => {
        this.#inspected.side = side;
        this.#inspector.isOpen = true;
      };
      return html`<button class="side-${side}" aria-pressed=${isChosen} title=${this.host.names[side]}
        @click=${choose}>${t("Side {letter}", { letter: this.#letter(side) })}</button>`;
    };
    return html`<div class="side-picker" role="group" aria-label=${t("Whose move to explain")}>${this.#order.map(button)}</div>`;
  }

  #why(): unknown {
    const { host, setup } = this;
    const caveats = [
      setup.level &&
        t(
          "Opponents on the ladder have limits and make some mistakes on purpose. This AI may not play the move that its search ranks first.",
        ),
      setup.has_human && t("A person played this side. This panel shows what our best AI would play here."),
    ];
    const caveat = this.#inspector.isOpen && caveats[this.#inspected.side];
    return html`${whyPanel(this.#inspector, { hosting: undefined, pause: () => host.pause() }, false, () => {})}
      ${caveat ? html`<p class="hint">${caveat}</p>` : nothing}`;
  }
}
