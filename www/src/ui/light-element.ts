import { LitElement, type ReactiveControllerHost } from "lit";

/** An element with no shadow root of its own, so the styles of the page or tag around it apply. */
export class LightElement extends LitElement {
  protected readonly redraw = (): void => this.requestUpdate();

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
