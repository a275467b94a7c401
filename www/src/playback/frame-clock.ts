import { LatestRequest } from "../engine/latest-request";
import { nextFrame } from "../ui/motion";

/** Calls `tick` once a display frame while it runs. The next frame waits for a tick that returns a promise. */
export class FrameClock {
  #isRunning = false;
  #run = new LatestRequest();

  /** `signal` aborts when the clock stops. */
  constructor(private tick: (elapsedMs: number, signal: AbortSignal) => unknown) {}

  get isRunning(): boolean {
    return this.#isRunning;
  }

  set isRunning(isRunning: boolean) {
    if (isRunning === this.#isRunning) return;
    this.#isRunning = isRunning;
    const signal = this.#run.renew();
    if (isRunning) this.#loop(signal);
  }

  async #loop(signal: AbortSignal): Promise<void> {
    let last = performance.now();
    for (await nextFrame(); !signal.aborted; await nextFrame()) {
      const elapsed = performance.now() - last;
      last += elapsed;
      await this.tick(elapsed, signal);
    }
  }
}
