// A slider for each weight that the code declares.

import { html, nothing } from "lit";
import { engine } from "../../engine/local";
import { weightField } from "../../ui/forms/weight-fields";
import type { CodeDraft } from "./code-draft";
import type { Tuner } from "./tuner";

/** During tuning, the sliders show the best weights so far, and are disabled. */
export function sliders(draft: CodeDraft, tuner: Tuner): unknown {
  const weights = Object.entries({ ...draft.weights, ...tuner.shownWeights });
  if (weights.length === 0) return nothing;
  const slider = ([name, value]: [string, number], index: number) =>
    weightField(`own-${index}`, name, value, (text) => draft.setWeights({ [name]: engine.parseWeight(name, text) }), {
      label: name.replaceAll("_", " "),
      help: "",
    });
  return html`<fieldset class="sliders" translate="no" ?disabled=${tuner.isWorking}>${weights.map(slider)}</fieldset>`;
}
