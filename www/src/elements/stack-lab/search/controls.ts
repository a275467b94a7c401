// The controls beside the pictures of a search: stepping through its iterations, the exploration constant C, and
// thinking time.

import catalog from "virtual:catalog";
import { html, type TemplateResult } from "lit";
import type { Description, Param } from "../../../engine/types";
import { declared, t } from "../../../engine/words";
import { describeC } from "../../../figures/search/words";
import { playbackButton } from "../../../playback/controls";
import { count } from "../../../ui/format";
import { field, type OnChange, slider } from "../../../ui/forms/fields";
import { type Scale, scaleFor } from "../../../ui/forms/scale";
import type { SearchReplay } from "./search-replay";

/** Beyond this C every move gets the same time, so the slider ends here. A larger one can be typed. */
const LARGEST_USEFUL_C = 50;
/** The slider for thinking time ends at this multiple of the default. More can be typed. */
const LONGEST_THINKING = 10;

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
    ${arrow(t("Previous phase"), "M10 3L5 8l5 5", () => replay.stepBack())}
    ${arrow(t("Next phase"), "M6 3l5 5-5 5", () => replay.stepOn())}
    ${slider({ label: t("Iteration"), min: 1, max: budget, value: iteration, onPress: explore }, slide)}
    <span class="hint">${t("Iteration {number}", { number: count(iteration) })}</span>
  </div>`;
}

function knob(param: Param, value: unknown, onChange: OnChange): unknown {
  const usual = Number(param.default);
  if (param.key === "c") {
    return field("agent", { ...param, help: "" }, value, onChange, scaleFor(0, LARGEST_USEFUL_C, usual));
  }
  // Thinking time matters by its ratio, so each step of the slider multiplies it.
  const reach = Math.log(LONGEST_THINKING * usual);
  const scale: Scale = { value: (at) => Math.exp(at * reach), position: (budget) => Math.log(budget) / reach };
  return field("agent", { ...param, label: t("Thinking time"), help: "" }, value, onChange, scale);
}

/** The sliders for those of `keys` that this agent has, over one line: the measured `effect`, or else what they do. */
export function knobs(
  agent: Description,
  keys: string[],
  set: (key: string, text: string) => unknown,
  effect = "",
): unknown {
  const all = catalog.agents.find(({ name }) => name === agent.name)?.params ?? [];
  const params = all.filter(({ key }) => keys.includes(key));
  const help = "c" in agent.values ? describeC(Number(agent.values.c)) : declared(params[0]?.help ?? "");
  return html`<div class="knobs">
      ${params.map((param) => knob(param, agent.values[param.key], (text) => set(param.key, text)))}
    </div>
    <p class="hint ${effect ? "effect" : ""}" aria-live="polite">${effect || help}</p>`;
}
