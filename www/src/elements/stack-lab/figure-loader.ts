// The places that the element keeps for its figures, which parts then draw.

import { html, nothing } from "lit";
import type { ShowOptions } from "./show-attribute";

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
