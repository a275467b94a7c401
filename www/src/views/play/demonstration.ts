// What an empty board shows until its game begins: the agent at play, as on an idle arcade machine.

import { html, nothing } from "lit";
import type { GameView } from "../../engine/types";
import { reducedMotion } from "../../ui/motion";

/** Another seed, so that the demonstration does not reveal the person's pieces. */
const SEED = "4000000007";
const HOSTING = { fillsWidth: true };

export function demonstration({ state, rules, modern }: GameView): unknown {
  if (state.board.length > 0 || reducedMotion.matches) return nothing;
  return html`<stack-lab class="demonstration" agent="network" show="none" speed="4" seed=${SEED} autoplay loop
    .hosting=${HOSTING}
    mode=${modern ? "modern" : nothing} rows=${modern ? nothing : rules.rows}
    ruleset=${modern ? rules.ruleset : nothing}></stack-lab>`;
}
