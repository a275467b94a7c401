export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** The display's next frame, or a moment later on a page that is not being drawn. */
export function nextFrame(): Promise<unknown> {
  return Promise.race([new Promise(requestAnimationFrame), sleep(50)]);
}

/** How long a step that has nothing to play takes, so that a loop of steps cannot freeze the page. */
export const IDLE_STEP_MS = 50;

/** A wait that begins when something becomes due, and is called off when it no longer is. */
export class Delay {
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private milliseconds: number) {}

  /** Acts once for each time that it becomes due. */
  follow(isDue: boolean, act: () => void): void {
    if (isDue) this.#timer ??= setTimeout(act, this.milliseconds);
    else this.cancel();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
