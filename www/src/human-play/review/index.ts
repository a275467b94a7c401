// The review of a person's game or match. It brings its own styles, and takes the colours of the theme around it.

import { html } from "lit";
import { Review, type ReviewOptions } from "./review";

export function review(options: ReviewOptions): unknown {
  // More than one script of a page may hold this module.
  if (!customElements.get("stack-lab-review")) customElements.define("stack-lab-review", Review);
  return html`<stack-lab-review .options=${options}></stack-lab-review>`;
}
