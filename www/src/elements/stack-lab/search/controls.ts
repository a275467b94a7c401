// The controls beside the pictures of a search: stepping through its iterations, and the exploration constant C.

import catalog from "virtual:catalog";
import { html, nothing, type TemplateResult } from "lit";
import type { Description } from "../../../engine/types";
import { describeC } from "../../../figures/search/words";
import { playbackButton } from "../../../playback/controls";
import { count } from "../../../ui/format";
import { field, type OnChange, slider } from "../../../ui/forms/fields";
import { scaleFor } from "../../../ui/forms/scale";
import type { SearchReplay } from "./search-replay";

/** Beyond this C every move gets the same time, so the slider ends here. A larger one can be typed. */
const LARGEST_USEFUL_C = 50;

/** `shown` is the iteration that is drawn. `explore` stops the game at the turn that is drawn. */
export function stepper(
  replay: SearchReplay,
  shown: number,
  explore: () => Promise<void>,
  extra: unknown,
): TemplateResult {
  const budget = replay.snapshot?.picture?.budget ?? 0;
  const iteration = replay.stop?.iteration ?? shown;
  const slide = async (iteration: number) => {
    await explore();
    replay.goTo(iteration < budget ? { iteration } : undefined);
  };
  const arrow = (name: string, icon: string, step: () => void) =>
    playbackButton("", () => explore().then(step), { name, icon, repeats: true });
  return html`<div class="stepper">
    ${extra}
    ${arrow("Previous phase", "M10 3L5 8l5 5", () => replay.stepBack())}
    ${arrow("Next phase", "M6 3l5 5-5 5", () => replay.stepOn())}
    ${slider({ label: "Iteration", min: 1, max: budget, value: iteration, onPress: explore }, slide)}
    <span class="hint">Iteration ${count(iteration)}</span>
  </div>`;
}

/** The control for C, with a sentence on what it is doing, if this agent has one. */
export function cSlider(agent: Description | undefined, onChange: OnChange): unknown {
  const schema = catalog.agents.find(({ name }) => name === agent?.name);
  const param = schema?.params.find(({ key }) => key === "c");
  if (!agent || !param) return nothing;
  const help = describeC(Number(agent.values.c));
  const scale = scaleFor(0, LARGEST_USEFUL_C, Number(param.default));
  return field("agent", { ...param, help }, agent.values.c, onChange, scale);
}
