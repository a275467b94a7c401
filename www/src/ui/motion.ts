export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

export function sleep(milliseconds: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** Waits for the display's next frame. A visible page that the browser is not drawing waits 50 ms at most. */
export function nextFrame(): Promise<unknown> {
  const frame = new Promise(requestAnimationFrame);
  return document.hidden ? frame : Promise.race([frame, sleep(50)]);
}

/** A timer that runs while a condition holds, such as "the game has ended and is to loop". */
export class Delay {
  #timer: ReturnType<typeof setTimeout> | undefined;

  /** Starts the timer if `isDue`, or else cancels it. It fires once, and only `cancel` lets it start again. */
  follow(isDue: boolean, milliseconds: number, act: () => void): void {
    if (isDue) this.#timer ??= setTimeout(act, milliseconds);
    else this.cancel();
  }

  cancel(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }
}
