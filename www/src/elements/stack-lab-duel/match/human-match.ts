// The state and the clock of a person's match against an AI. It uses no DOM.
//
// The match has a worker to itself, and the AI thinks in another, so that no key waits for a search.

import type { HumanMatchOpponent, HumanMatch as Remote } from "virtual:bindings";
import { LatestRequest } from "../../../engine/latest-request";
import { type Handle, Pool } from "../../../engine/pool";
import { reopening } from "../../../engine/reopening";
import type { Action, HumanMatchView, Settings } from "../../../engine/types";
import { LASTING_ACTIONS } from "../../../human-play/key-bindings";
import { FrameClock } from "../../../playback/frame-clock";
import { sleep } from "../../../ui/motion";
import { isOn } from "../../../ui/settings";
import type { MatchSetup } from "./setup";

const COUNTDOWN = [3, 2, 1];
const COUNT_MS = 600;
/** The switches that let a key act on a piece which appears while the key is down. */
const INITIAL_SWITCHES: Partial<Record<Action, string>> = {
  hold: "initial_hold",
  clockwise: "initial_rotation",
  anticlockwise: "initial_rotation",
  flip: "initial_rotation",
};

export interface HumanMatchListener {
  /** The player's handling. */
  handling(): Settings;
  /** There is a new view, or a new number in the countdown. */
  changed(): void;
  failed(error: unknown): void;
}

export class HumanMatch {
  readonly remote: Handle<Remote>;
  readonly opened: Promise<unknown>;
  view: HumanMatchView | undefined;
  /** The settings that give the match up to the last piece that locked. */
  record: Settings;
  /** The countdown's number, until play begins. */
  count: number | undefined;
  #workers: Pool;
  #opponent: Handle<HumanMatchOpponent>;
  #isRunning = false;
  #countdown = new LatestRequest();
  #clock = new FrameClock((elapsedMs) => this.#take(this.remote.call("tick", elapsedMs)));
  /** The keys that are down. A pause releases them, since the board may not hear them come up. */
  #held = new Set<Action>();
  #isThinking = false;
  #isClosed = false;

  constructor(
    { pool, record }: MatchSetup,
    private listener: HumanMatchListener,
  ) {
    this.record = record;
    this.#workers = new Pool(2, pool.build);
    this.remote = reopening(() => {
      const remote = this.#workers.open("HumanMatch", this.record);
      // If it fails, so does the next call.
      remote.call("setHandling", listener.handling()).catch(() => {});
      return remote;
    });
    this.#opponent = reopening(() => this.#workers.open("HumanMatchOpponent", record));
    this.opened = this.#take(this.remote.call("tick", 0));
  }

  get isRunning(): boolean {
    return this.#isRunning;
  }

  set isRunning(isRunning: boolean) {
    if (isRunning === this.isRunning || (isRunning && this.view?.outcome)) return;
    if (!isRunning) for (const action of this.#held) this.key(action, false);
    this.#stop();
    this.#isRunning = isRunning;
    if (isRunning) this.#play(this.#countdown.signal);
  }

  key(action: Action, isDown: boolean): void {
    if (!this.isRunning) return;
    if (LASTING_ACTIONS.includes(action)) this.#held[isDown ? "add" : "delete"](action);
    if (this.count === undefined) this.#take(this.remote.call("key", action, isDown));
  }

  /** Puts the player's handling in force. */
  configure(): void {
    this.remote.call("setHandling", this.listener.handling()).catch((error) => this.#fail(error));
  }

  close(): void {
    this.#isClosed = true;
    this.#stop();
    this.remote.close();
    this.#opponent.close();
    this.#workers.close();
  }

  #stop(): void {
    this.#isRunning = false;
    this.#clock.isRunning = false;
    this.#countdown.renew();
    this.count = undefined;
  }

  async #play(signal: AbortSignal): Promise<void> {
    for (const count of [...COUNTDOWN, undefined]) {
      if (signal.aborted) return;
      this.count = count;
      this.listener.changed();
      if (count) await sleep(COUNT_MS);
    }
    if (!signal.aborted) this.#pressHeldKeys();
    this.#clock.isRunning = !signal.aborted;
  }

  /** A key that is held through the countdown acts at its end, if it repeats or its switch is on. */
  #pressHeldKeys(): void {
    const handling = this.listener.handling();
    // Of Left and Right the later one counts, so the order stays, but the piece that is turned is the one after a hold.
    const held = [...this.#held].sort((one, other) => Number(other === "hold") - Number(one === "hold"));
    for (const action of held) {
      const name = INITIAL_SWITCHES[action];
      if (!name || isOn(handling[name])) this.key(action, true);
    }
  }

  async #take(answer: Promise<HumanMatchView>): Promise<void> {
    try {
      const view = await answer;
      if (this.#isClosed) return;
      const hasLocked = view.step !== this.view?.step;
      this.view = view;
      if (view.outcome) this.isRunning = false;
      this.listener.changed();
      this.#think();
      if (hasLocked) this.#noteRecord();
    } catch (error) {
      this.#fail(error);
    }
  }

  async #noteRecord(): Promise<void> {
    this.record = await this.remote.call("record").catch(() => this.record);
    this.listener.changed();
  }

  /** Has the AI think for as long as the match waits for a move from it. */
  async #think(): Promise<void> {
    if (this.#isThinking) return;
    this.#isThinking = true;
    try {
      for (let question = this.view?.question; question && !this.#isClosed; question = this.view?.question) {
        const answer = await this.#opponent.call("think", question);
        if (answer !== undefined) this.view = await this.remote.call("answer", question, answer);
      }
    } catch (error) {
      this.#fail(error);
    }
    this.#isThinking = false;
  }

  #fail(error: unknown): void {
    if (!this.#isClosed) this.listener.failed(error);
  }
}
