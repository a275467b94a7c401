// Loads the parts that draw a search or a network, and reserves the space for their figures.

import { html, nothing } from "lit";
import { loadCode, partFile } from "../../engine/files";
import { messageOf } from "../../engine/protocol";
import { figurePart } from "../common/parts";
import type { FigureHost, Figures } from "./context";
import type { ShowOptions } from "./show-attribute";

export class FigureLoader {
  /** Why the part did not load. */
  error: string | undefined;
  #wanted: string | undefined;
  #mounted = new Map<string | undefined, Figures>();

  /** `onDone` is called when the part has loaded, or failed to. */
  constructor(
    private host: FigureHost,
    private onDone: () => void,
  ) {}

  get figures(): Figures | undefined {
    return this.#mounted.get(this.#wanted);
  }

  /** Loads the part that draws a figure. After a failure, it tries again when that figure is next chosen. */
  async follow(figure: string | undefined): Promise<void> {
    const part = figure && figurePart(figure);
    if (part === this.#wanted) return;
    this.#wanted = part;
    this.error = undefined;
    if (!part) return;
    try {
      const { mount } = await loadCode<{ mount(host: FigureHost): Figures }>(partFile(part));
      if (!this.#mounted.has(part)) this.#mounted.set(part, mount(this.host));
    } catch (error) {
      if (part === this.#wanted) this.error = messageOf(error);
    }
    this.onDone();
  }

  /** Figures that are no longer shown are updated too, so that they can stop their work. */
  update(): void {
    for (const figures of this.#mounted.values()) figures.update();
  }
}

/** The column with the first figure, and the sliders for C and thinking time under it. */
export function figureColumn({ figures: [first], knobs }: ShowOptions): unknown {
  if (!first) return nothing;
  if (first === "network") return html`<div class="search"><div class="drawn" part="network"></div></div>`;
  return html`<div class="search">
    ${first === "tree" ? html`<div class="drawn" part="tree"></div>` : formulaPlace}
    ${knobs[0] ? html`<div class="dial"></div>` : nothing}
  </div>`;
}

export const formulaPlace = html`<div class="drawn" part="formula"></div>`;
