// The places that the element keeps for its figures, which parts then draw.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { ShowOptions } from "./show-attribute";

/** The column with the first figure, and the sliders for C and thinking time under it. */
export function figureColumn({ figures: [first], knobs }: ShowOptions): unknown {
  if (!first) return nothing;
  // Each figure gets a new place, since a part draws into it and knows nothing of the other parts.
  return html`<div class="search">
    ${keyed(first, html`<div class="drawn" part=${first}></div>`)}
    ${knobs[0] ? html`<div class="dial"></div>` : nothing}
  </div>`;
}

export const formulaPlace = html`<div class="drawn" part="formula"></div>`;
