import type { ReactiveController, ReactiveElement } from "lit";

/** Tells whether an element is on screen in a visible tab, and when it has left the page for good. */
export class Presence implements ReactiveController {
  /** Long enough for a site to move the element, and short enough to free its worker within 5 s. */
  static readonly GRACE_MS = 2000;
  #onScreen = false;
  #departure: ReturnType<typeof setTimeout> | undefined;
  #observer = new IntersectionObserver((entries) => {
    this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
    this.onChange();
  });

  constructor(
    private element: ReactiveElement,
    private onChange: () => void,
    private onGone = () => {},
  ) {
    element.addController(this);
  }

  get isVisible(): boolean {
    return this.#onScreen && !document.hidden;
  }

  hostConnected(): void {
    clearTimeout(this.#departure);
    this.#observer.observe(this.element);
    document.addEventListener("visibilitychange", this.onChange);
  }

  hostDisconnected(): void {
    this.#observer.disconnect();
    document.removeEventListener("visibilitychange", this.onChange);
    this.#onScreen = false;
    this.onChange();
    this.expectDeparture();
  }

  /** Calls `onGone` soon, unless the element is in the page by then. */
  expectDeparture(): void {
    clearTimeout(this.#departure);
    if (!this.element.isConnected) this.#departure = setTimeout(this.onGone, Presence.GRACE_MS);
  }
}
