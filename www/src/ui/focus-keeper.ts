import type { LitElement, ReactiveController } from "lit";

/** When a redraw removes the control that has the focus, the nearest one takes it, instead of the page's body. */
export class FocusKeeper implements ReactiveController {
  /** The focused control, then each element around it. */
  #path: Element[] = [];

  constructor(private host: LitElement) {
    host.addController(this);
  }

  hostUpdate(): void {
    this.#path = [];
    const { renderRoot } = this.host;
    let element = this.#focused;
    for (; element && renderRoot.contains(element); element = element.parentElement) {
      this.#path.push(element);
      // While the next view loads, <main> is empty. The focus must not go to the page's footer meanwhile.
      if (element.localName === "main") break;
    }
  }

  hostUpdated(): void {
    if (this.#path[0]?.isConnected !== false || this.host.renderRoot.contains(this.#focused)) return;
    const nearby = this.#path.map((around) => around.isConnected && around.querySelector("button, summary"));
    nearby.find((control) => control instanceof HTMLElement)?.focus({ preventScroll: true });
  }

  get #focused(): Element | null {
    return (this.host.shadowRoot ?? document).activeElement;
  }
}
