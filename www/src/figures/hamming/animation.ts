// Animates the network's decisions step by step. The game is faster than that, so some decisions are skipped.

import { Delay, reducedMotion } from "../../ui/motion";
import type { Decision } from "./decision";

export const STEP_MS = 130;
/** The winner stays on show for this long. */
export const REST_MS = 1800;

export class NetworkAnimation {
  decision: Decision | undefined;
  step = 0;
  isPlaying = !reducedMotion.matches;
  pointed: number | undefined;
  /** The game's newest decision, which is animated next. */
  #latest: Decision | undefined;
  #isSeen = false;
  #delay = new Delay();

  constructor(private onChange: () => void) {}

  /** Whether the animation has reached its end, and so needs the game's newest decision. */
  get wantsNext(): boolean {
    return !this.decision || (this.isPlaying && this.step === this.decision.lastStep);
  }

  /** Takes the game's newest decision. That interrupts the animation only if the game is paused. */
  follow(latest: Decision | undefined, isGameRunning: boolean, isSeen: boolean): void {
    this.#latest = latest;
    this.#isSeen = isSeen;
    if (latest !== this.decision && (!isGameRunning || !this.decision || !latest)) this.#take(latest);
    this.#schedule();
  }

  toggle(): void {
    this.isPlaying = !this.isPlaying;
    this.pointed = undefined;
    this.#changed();
  }

  /** Pauses at a step. */
  goTo(step: number): void {
    this.isPlaying = false;
    this.pointed = undefined;
    this.step = Math.min(Math.max(step, 0), this.decision?.lastStep ?? 0);
    this.#changed();
  }

  /** The animation waits while the pointer is on a neuron. */
  point(neuron: number | undefined): void {
    this.pointed = neuron;
    this.#changed();
  }

  /** A frozen animation shows the last step. If only a setting has changed, the current step is kept. */
  #take(next: Decision | undefined): void {
    const { decision, step } = this;
    const last = next?.lastStep ?? 0;
    if (decision && next?.isAboutSameTurn(decision))
      this.step = step === decision.lastStep ? last : Math.min(step, last);
    else this.step = this.isPlaying ? 0 : last;
    this.decision = next;
    this.pointed = undefined;
  }

  #changed(): void {
    this.#schedule();
    this.onChange();
  }

  #schedule(): void {
    const { decision } = this;
    const isDue = decision !== undefined && this.isPlaying && this.#isSeen && this.pointed === undefined;
    this.#delay.follow(isDue, this.step === decision?.lastStep ? REST_MS : STEP_MS, () => this.#advance());
  }

  #advance(): void {
    this.#delay.cancel();
    if (this.step < (this.decision?.lastStep ?? 0)) this.step++;
    else {
      this.decision = this.#latest;
      this.step = 0;
    }
    this.#changed();
  }
}
