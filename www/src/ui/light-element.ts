import { LitElement, type ReactiveControllerHost } from "lit";
import { LANGUAGE_EVENT, useLanguageOf } from "../engine/language";

/** An element that draws in the language of its `lang`, and draws again when that changes. */
export class TranslatedElement extends LitElement {
  protected readonly redraw = (): void => this.requestUpdate();

  constructor() {
    super();
    whileConnected(this, (signal) => {
      document.addEventListener(LANGUAGE_EVENT, this.redraw, { signal });
      this.redraw();
    });
  }

  protected override performUpdate(): void {
    if (this.isConnected) useLanguageOf(this);
    super.performUpdate();
  }
}

/** An element with no shadow root of its own, so the styles of the page or tag around it apply. */
export class LightElement extends TranslatedElement {
  override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** Calls `start` whenever `host` enters the page. The signal aborts when it leaves, and so removes event listeners. */
export function whileConnected(host: ReactiveControllerHost, start: (signal: AbortSignal) => void): void {
  let connection: AbortController | undefined;
  host.addController({
    hostConnected() {
      connection = new AbortController();
      start(connection.signal);
    },
    hostDisconnected: () => connection?.abort(),
  });
}
