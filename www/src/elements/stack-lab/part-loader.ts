// Loads a part of the element when it is first shown.

import { loadCode, partFile } from "../../engine/files";
import { causeOf } from "../../engine/protocol";
import type { Sayable } from "../../engine/words";
import { reportError } from "../common/events";
import type { FigureHost } from "./context";

export class PartLoader<Part extends { update(): void }> {
  /** Why the part did not load. */
  error: Sayable | undefined;
  #wanted: string | undefined;
  #mounted = new Map<string | undefined, Part>();

  constructor(private host: FigureHost) {}

  get current(): Part | undefined {
    return this.#mounted.get(this.#wanted);
  }

  /** Loads the part with this name. After a failure, it tries again when that part is next chosen. */
  async follow(name: string | undefined): Promise<void> {
    if (name === this.#wanted) return;
    this.#wanted = name;
    this.error = undefined;
    if (!name) return;
    try {
      const { mount } = await loadCode<{ mount(host: FigureHost): Part }>(partFile(name));
      if (!this.#mounted.has(name)) this.#mounted.set(name, mount(this.host));
    } catch (error) {
      if (name !== this.#wanted) return;
      this.error = causeOf(error);
      reportError(this.host.element, error);
    }
    this.host.element.requestUpdate();
  }

  /** Parts that are no longer shown are updated too, so that they can stop their work. */
  update(): void {
    for (const part of this.#mounted.values()) part.update();
  }
}
