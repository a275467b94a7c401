// What is inside <stack-lab-duel>: two driven <stack-lab> elements on one clock. `docs/figures.md` is its manual.

import { messageOf } from "../../engine/protocol";
import type { GameView, Report } from "../../engine/types";
import { Lockstep } from "../../playback/lockstep";
import { Delay, IDLE_STEP_MS, reducedMotion, sleep } from "../../ui/motion";
import { areEqual, isOn } from "../../ui/settings";
import { applySettings, DEFAULT_SPEED, removeOldProgress, withoutOldProgress } from "../common/attributes";
import { emit } from "../common/events";
import type { StackLab } from "../stack-lab/stack-lab";
import { DuelBody } from "./body";
import { type Disagreement, differingMoves } from "./disagreement";
import { layout } from "./layout";
import {
  boardSettings,
  type DuelSetup,
  duelSettings,
  duelWarnings,
  isSameDuel,
  type Pair,
  readDuelSetup,
} from "./setup";

/** How long the result stays on show before `loop` starts the next duel. */
const LOOP_REST_MS = 2500;

export class Duel extends DuelBody {
  /** The attributes in force. */
  setup: DuelSetup | undefined;
  /** Why the present ones are not. */
  fault: string | undefined;
  readonly boards: Pair<StackLab> = [this.#newBoard(), this.#newBoard()];

  #clock = new Lockstep(this, () => this.requestUpdate(), {
    isSeen: () => this.presence.isVisible && this.setup !== undefined,
    onTurn: () => this.#arrive(),
  });
  /** Changes of the attributes are put in force one at a time. */
  #queue: Promise<unknown> = Promise.resolve();
  #hasStarted = false;
  #autoplay: string | null = null;
  /** What is known of this run of the game. A restart replaces it, which calls off a look ahead. */
  #run: { disagreement?: Disagreement; isAnnounced?: boolean } = {};
  #standsAt: Disagreement | undefined;
  #rest = new Delay(LOOP_REST_MS);

  constructor(tag: HTMLElement) {
    super(tag);
    this.#clock.isPaused = true;
    this.follow();
  }

  get paused(): boolean {
    return this.#clock.isPaused;
  }

  get ended(): boolean {
    return this.#clock.haveEnded;
  }

  get state(): { agent: Report; rival: Report } {
    const [agent, rival] = this.boards;
    return { agent: agent.state, rival: rival.state };
  }

  /** The first disagreement, for as long as the duel stands at it. */
  get disagreement(): Disagreement | undefined {
    return this.#standsAt?.pieces === this.boards[0].state.pieces ? this.#standsAt : undefined;
  }

  /** The agent's turn on show, once there is a game. */
  get frame(): GameView | undefined {
    return this.boards[0].frame;
  }

  get warnings(): string[] {
    return [...duelWarnings(this.tag), ...(this.setup?.warnings ?? [])];
  }

  play(): void {
    this.follow();
    this.#standsAt = undefined;
    this.#clock.isPaused = false;
  }

  pause(): void {
    this.follow();
    this.#clock.isPaused = true;
  }

  /** Pauses and plays one piece on each board. Settles when they have landed, with whether there was one to play. */
  async step(): Promise<boolean> {
    this.pause();
    await this.#start();
    const canPlay = this.setup !== undefined && !this.ended;
    this.#standsAt = undefined;
    this.requestUpdate();
    await (canPlay ? this.#clock.step() : sleep(IDLE_STEP_MS));
    this.presence.expectDeparture();
    return canPlay;
  }

  async reset(): Promise<void> {
    await this.#start();
    this.#forgetRun();
    await this.#clock.restart();
    this.presence.expectDeparture();
  }

  override render(): unknown {
    return layout(this);
  }

  override updated(): void {
    const { setup, tag } = this;
    const isDue = this.ended && isOn(setup?.settings.loop) && !this.paused && this.presence.isVisible;
    this.#rest.follow(isDue, () => {
      if (tag.hosting?.replays) this.reset();
      else if (setup) tag.setAttribute("seed", setup.sides[0].next_seed);
    });
  }

  #newBoard(): StackLab {
    const board = document.createElement("stack-lab") as StackLab;
    board.hosting = { isDriven: true, fillsWidth: true, hidesWarnings: true };
    board.addEventListener("error", ({ message }) => emit(this.tag, "error", { message }));
    board.addEventListener("record", () => this.requestUpdate());
    return board;
  }

  protected wake(): void {
    if (this.presence.isVisible && !this.#hasStarted) this.#start();
    this.#clock.wake();
    this.requestUpdate();
  }

  /** The boards let go of their games by themselves. */
  protected release(): void {
    this.#hasStarted = false;
    this.setup = undefined;
    this.#forgetRun();
  }

  #start(): Promise<unknown> {
    this.#hasStarted = true;
    this.follow();
    return this.#queue;
  }

  protected follow(): void {
    const autoplay = this.tag.getAttribute("autoplay");
    if (autoplay !== this.#autoplay) this.#clock.isPaused = !isOn(autoplay) || reducedMotion.matches;
    this.#autoplay = autoplay;
    if (this.#hasStarted) this.#queue = this.#queue.then(() => this.#adopt());
    this.requestUpdate();
  }

  /** Bad attributes leave the last good ones in force. */
  async #adopt(): Promise<void> {
    const given = duelSettings(this.tag);
    const settings = withoutOldProgress(given, this.setup?.settings);
    try {
      if (!this.setup || !areEqual(settings, this.setup.settings)) this.#apply(await readDuelSetup(settings));
      removeOldProgress(this.tag, given, settings);
      this.fault = undefined;
    } catch (error) {
      this.#fail(error);
    }
    this.requestUpdate();
  }

  #apply(setup: DuelSetup): void {
    const goesOn = this.setup && isSameDuel(this.setup, setup);
    this.setup = setup;
    this.#clock.speed = setup.sides[0].speed ?? DEFAULT_SPEED;
    for (const index of [0, 1] as const) applySettings(this.boards[index], boardSettings(setup, setup.sides[index]));
    if (goesOn) return;
    this.#forgetRun();
    this.#clock.setBoards(this.boards);
  }

  #forgetRun(): void {
    this.#run = {};
    this.#standsAt = undefined;
  }

  async #arrive(): Promise<void> {
    const run = this.#run;
    this.requestUpdate();
    if (this.setup?.stopsOnDisagreement && !run.disagreement) {
      await this.#lookAhead().catch((error) => {
        this.#clock.isPaused = true;
        this.#fail(error);
      });
    }
    if (this.ended && !run.isAnnounced) emit(this.tag, "gameover", this.state);
    run.isAnnounced = this.ended;
  }

  async #lookAhead(): Promise<void> {
    const run = this.#run;
    const { pieces, board } = this.state.agent;
    const isWanted = () => run === this.#run && pieces === this.state.agent.pieces;
    const moves = await differingMoves(this.boards, isWanted);
    if (!moves || !isWanted()) return;
    run.disagreement = { pieces, board, agent: moves[0], rival: moves[1] };
    this.#standsAt = run.disagreement;
    this.#clock.isPaused = true;
    emit(this.tag, "disagreement", structuredClone(run.disagreement));
  }

  #fail(error: unknown): void {
    const message = messageOf(error);
    if (message !== this.fault) emit(this.tag, "error", { message });
    this.fault = message;
  }
}
