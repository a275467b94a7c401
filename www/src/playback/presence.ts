/** Tells whether anyone can see an element, and when it has left the page for good. */
export class Presence {
  /** Long enough for a site to move the element, and short enough to free its worker within 5 s. */
  static readonly GRACE_MS = 2000;
  #onScreen = false;
  #departure: ReturnType<typeof setTimeout> | undefined;
  #observer = new IntersectionObserver((entries) => {
    this.#onScreen = entries.at(-1)?.isIntersecting ?? false;
    this.onChange();
  });

  constructor(
    private element: Element,
    private onChange: () => void,
    private onGone: () => void,
  ) {}

  get isVisible(): boolean {
    return this.#onScreen && !document.hidden;
  }

  connect(): void {
    clearTimeout(this.#departure);
    this.#observer.observe(this.element);
    document.addEventListener("visibilitychange", this.onChange);
  }

  disconnect(): void {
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
