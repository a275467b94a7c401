// A duel: two <stack-lab> elements that play the same pieces in lockstep. `docs/figures.md` is its manual.

import { LatestRequest } from "../../engine/latest-request";
import type { Report } from "../../engine/types";
import { msg, refusal, type Sayable } from "../../engine/words";
import { Lockstep } from "../../playback/lockstep";
import { DEFAULT_SPEED } from "../../playback/playback";
import { TaskQueue } from "../../playback/task-queue";
import { Transport } from "../../playback/transport";
import { Delay } from "../../ui/motion";
import { areEqual, isOn } from "../../ui/settings";
import type { DuelSubject } from "../clip/subject";
import { applySettings, removeOldProgress, withoutOldProgress } from "../common/attributes";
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
  readonly boards: Pair<StackLab> = [this.#newBoard(), this.#newBoard()];

  protected readonly transport: Transport = new Transport(this, {
    autoplays: () => isOn(this.#autoplay),
    start: () => this.follow(),
    run: (isRunning) => {
      this.#lockstep.isRunning = isRunning && this.setup !== undefined;
    },
    step: () => this.#step(),
    restart: () => this.#changes.settled.then(() => this.#restart()),
    release: () => this.#release(),
  });

  #lockstep = new Lockstep({ changed: this.redraw, arrived: () => this.#arrive() });
  /** Changes of the attributes are put in force one at a time. */
  #changes = new TaskQueue();
  #autoplay: string | null = null;
  /** The search for a disagreement. A restart aborts it. */
  #lookAhead = new LatestRequest();
  /** What has happened since the games last started. */
  #hasDisagreed = false;
  #hasAnnouncedEnd = false;
  #standsAt: Disagreement | undefined;
  #loop = new Delay();

  constructor(tag: HTMLElement) {
    super(tag);
    this.follow();
  }

  get ended(): boolean {
    return this.#lockstep.hasEnded;
  }

  get state(): { agent: Report; rival: Report } {
    const [agent, rival] = this.boards;
    return { agent: agent.state, rival: rival.state };
  }

  /** The first disagreement, while the duel is stopped at it. */
  get disagreement(): Disagreement | undefined {
    return this.#standsAt?.pieces === this.boards[0].state.pieces ? this.#standsAt : undefined;
  }

  get warnings(): Sayable[] {
    return [...duelWarnings(this.tag), ...(this.setup?.warnings ?? [])];
  }

  override play(): void {
    this.#standsAt = undefined;
    super.play();
  }

  async clipSubject(): Promise<DuelSubject> {
    this.follow();
    this.transport.start();
    await this.#changes.settled;
    const { setup } = this;
    if (!setup)
      throw refusal("The duel cannot be recorded: {cause}", { cause: this.fault ?? msg("It has not loaded yet.") });
    const sides = await Promise.all(this.boards.map((board) => board.clipSubject()));
    return { kind: "duel", setup, states: sides.map(({ state }) => state) };
  }

  override render(): unknown {
    return layout(this);
  }

  override updated(): void {
    const { setup, tag } = this;
    const isDue = this.ended && isOn(setup?.settings.loop) && this.transport.isRunning;
    this.#loop.follow(isDue, LOOP_REST_MS, () => {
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

  async #step(): Promise<boolean> {
    await this.#changes.settled;
    this.#standsAt = undefined;
    this.requestUpdate();
    return this.setup !== undefined && this.#lockstep.step();
  }

  #restart(): Promise<void> {
    this.#forgetRun();
    return this.#lockstep.restart();
  }

  /** Each board releases its own game. */
  #release(): void {
    this.transport.hasStarted = false;
    this.setup = undefined;
    this.#forgetRun();
  }

  protected follow(): void {
    const autoplay = this.tag.getAttribute("autoplay");
    if (autoplay !== this.#autoplay) this.transport.forgetCommand();
    this.#autoplay = autoplay;
    if (this.transport.hasStarted) this.#changes.add(() => this.#adopt());
    this.transport.update();
  }

  /** If the attributes are refused, the last accepted ones stay in force. */
  async #adopt(): Promise<void> {
    const given = duelSettings(this.tag);
    const settings = withoutOldProgress(given, this.setup?.settings);
    try {
      if (!this.setup || !areEqual(settings, this.setup.settings)) this.#apply(await readDuelSetup(settings));
      removeOldProgress(this.tag, given, settings);
      this.fault = undefined;
    } catch (error) {
      this.fail(error);
    }
    this.transport.update();
  }

  #apply(setup: DuelSetup): void {
    const goesOn = this.setup && isSameDuel(this.setup, setup);
    this.setup = setup;
    this.#lockstep.speed = setup.sides[0].speed ?? DEFAULT_SPEED;
    for (const index of [0, 1] as const) applySettings(this.boards[index], boardSettings(setup, setup.sides[index]));
    if (goesOn) return;
    this.#forgetRun();
    this.#lockstep.setBoards(this.boards);
  }

  #forgetRun(): void {
    this.#lookAhead.renew();
    this.#hasDisagreed = false;
    this.#hasAnnouncedEnd = false;
    this.#standsAt = undefined;
  }

  async #arrive(): Promise<void> {
    const { signal } = this.#lookAhead;
    this.requestUpdate();
    if (this.setup?.stopsOnDisagreement && !this.#hasDisagreed) {
      await this.#stopIfDisagreeing(signal).catch((error) => {
        this.transport.pause();
        this.fail(error);
      });
    }
    if (signal.aborted) return;
    if (this.ended && !this.#hasAnnouncedEnd) emit(this.tag, "gameover", this.state);
    this.#hasAnnouncedEnd = this.ended;
  }

  async #stopIfDisagreeing(signal: AbortSignal): Promise<void> {
    const { pieces, board } = this.state.agent;
    const moves = await differingMoves(this.boards, signal);
    if (!moves || signal.aborted || pieces !== this.state.agent.pieces) return;
    this.#hasDisagreed = true;
    this.#standsAt = { pieces, board, agent: moves[0], rival: moves[1] };
    this.transport.pause();
    emit(this.tag, "disagreement", structuredClone(this.#standsAt));
  }
}
