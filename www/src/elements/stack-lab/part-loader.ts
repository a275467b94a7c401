// Loads a part of the element when it is first shown.

import { loadCode, partFile } from "../../engine/files";
import { messageOf } from "../../engine/protocol";
import type { FigureHost } from "./context";

export class PartLoader<Part extends { update(): void }> {
  /** Why the part did not load. */
  error: string | undefined;
  #wanted: string | undefined;
  #mounted = new Map<string | undefined, Part>();

  /** `onDone` is called when a part has loaded, or failed to. */
  constructor(
    private host: FigureHost,
    private onDone: (error: string | undefined) => void,
  ) {}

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
      if (name === this.#wanted) this.error = messageOf(error);
    }
    this.onDone(this.error);
  }

  /** Parts that are no longer shown are updated too, so that they can stop their work. */
  update(): void {
    for (const part of this.#mounted.values()) part.update();
  }
}
