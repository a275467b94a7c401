/** Identifies the current use of a slider: one drag, or one series of key presses. Each makes one history entry. */
export class SliderGestures {
  /** A new object for each gesture. It outlasts the drag, since the engine may accept the last value later. */
  current: { slider: EventTarget } | undefined;

  constructor() {
    for (const type of ["pointerdown", "keydown", "input", "click"]) {
      addEventListener(type, (event) => this.#note(event), { capture: true });
    }
  }

  #note(event: Event): void {
    // The click that ends a drag may land beside the slider.
    if (event instanceof MouseEvent && event.type === "click" && event.detail > 0) return;
    const [control] = event.composedPath();
    if (!(control instanceof HTMLInputElement && control.type === "range")) this.current = undefined;
    else if (event.type === "pointerdown" || control !== this.current?.slider) this.current = { slider: control };
  }
}
