// The state behind an element's Play, Pause, Step and Restart. A game runs only while its element can be seen.

import type { ReactiveElement } from "lit";
import { reducedMotion, sleep } from "../ui/motion";
import { Presence } from "./presence";

/** A step that has nothing to play takes this long, so that a script's loop of steps cannot freeze the page. */
const IDLE_STEP_MS = 50;

/** What a transport controls. */
export interface TransportTarget {
  /** Whether to play until someone says otherwise. The user's wish for reduced motion overrides it. */
  autoplays(): boolean;
  /** Loads the game. It is called when the element is first seen, stepped or reset. */
  start?(): void;
  /** Starts or stops the game. It may be called again with the same value. */
  run(isRunning: boolean): void;
  /** Plays one step once the game has loaded, and answers whether there was one. */
  step?(): Promise<boolean>;
  restart?(): Promise<unknown>;
  /** The element has left the page for good. */
  release?(): void;
}

export class Transport {
  /** Whether `start` has been called. A target that releases its game sets this back. */
  hasStarted = false;
  /** Whether the last command was Play. Until there is one, `autoplays` decides. */
  #isToldToPlay: boolean | undefined;
  #presence: Presence;

  constructor(
    private host: ReactiveElement,
    private target: TransportTarget,
  ) {
    const release = () => target.release?.();
    this.#presence = new Presence(host, () => this.update(), release);
  }

  get paused(): boolean {
    return !(this.#isToldToPlay ?? (this.target.autoplays() && !reducedMotion.matches));
  }

  get isVisible(): boolean {
    return this.#presence.isVisible;
  }

  get isRunning(): boolean {
    return !this.paused && this.isVisible;
  }

  play(): void {
    this.#isToldToPlay = true;
    this.update();
  }

  pause(): void {
    this.#isToldToPlay = false;
    this.update();
  }

  /** Lets `autoplays` decide again, from the next `update`. */
  forgetCommand(): void {
    this.#isToldToPlay = undefined;
  }

  async step(): Promise<boolean> {
    this.pause();
    this.start();
    const hasPlayed = (await this.target.step?.()) ?? false;
    if (!hasPlayed) await sleep(IDLE_STEP_MS);
    this.#presence.expectDeparture();
    return hasPlayed;
  }

  async reset(): Promise<void> {
    this.start();
    await this.target.restart?.();
    this.#presence.expectDeparture();
  }

  /** Starts or stops the target as is due now, and redraws the element. */
  update(): void {
    if (this.isVisible) this.start();
    this.target.run(this.isRunning);
    this.host.requestUpdate();
  }

  /** Loads the game, even if the element is out of sight. */
  start(): void {
    if (this.hasStarted) return;
    this.hasStarted = true;
    this.target.start?.();
  }
}
