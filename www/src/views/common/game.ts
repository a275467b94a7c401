// Puts a <stack-lab> in a view.

import { noChange } from "lit";
import { Directive, directive, type ElementPart } from "lit/directive.js";
import { applySettings } from "../../elements/common/attributes";
import type { Grid, Settings } from "../../engine/types";

class Attributes extends Directive {
  #applied = "";

  render(_settings: Settings): unknown {
    return noChange;
  }

  override update({ element }: ElementPart, [settings]: [Settings]): unknown {
    // A redraw of the view must not undo what the reader has changed in the element since.
    if (JSON.stringify(settings) !== this.#applied) applySettings(element, settings);
    this.#applied = JSON.stringify(settings);
    return noChange;
  }
}

/** Sets an element's attributes from an object, as in `<stack-lab ${attributes({ seed: "7" })}>`. */
export const attributes = directive(Attributes);

/** A board in the form that suits a link. */
export function compact(board: Grid): string {
  return board.join("/").replaceAll("#", "X");
}
