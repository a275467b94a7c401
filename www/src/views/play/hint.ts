// The hint: where it lies on the board, why, and the keys that get there.

import { html, nothing } from "lit";
import type { Action, AgentDecision, Hint, Key, Press } from "../../engine/types";
import { words } from "../../engine/words";
import { COMMANDS } from "../../human-play/key-bindings";
import type { KeyPreferences } from "../../human-play/key-preferences";
import { type Ghost, planGhosts } from "../../ui/board/scene";
import { moveLabel } from "../../ui/format";
import type { CoachedGame } from "./coached-game";

const INPUTS: Record<Key, Action> = {
  cw: "clockwise",
  ccw: "anticlockwise",
  left: "left",
  right: "right",
  down: "softDrop",
  "180": "flip",
};

/** A key that is pressed so many times in a row, or else kept down. */
interface KeyPress {
  input: Action;
  times: number | "long";
}

function keyPresses(presses: Press[], holds: boolean): KeyPress[] {
  const all: KeyPress[] = holds ? [{ input: "hold", times: 1 }] : [];
  for (const press of presses) {
    const input = press.type === "flip" ? "flip" : INPUTS[press.key];
    const last = all.at(-1);
    if (press.type === "long") all.push({ input, times: "long" });
    else if (last?.input === input && last.times !== "long") last.times++;
    else all.push({ input, times: 1 });
  }
  return [...all, { input: "hardDrop", times: 1 }];
}

/** A key is named as on the keyboard, or as on the touch pad where that shows. */
function keycap({ input, times }: KeyPress, preferences: KeyPreferences): unknown {
  const how = times === "long" ? " all the way" : times > 1 ? ` ×${times}` : "";
  return html`<kbd><span class="by-key">${preferences.keys.keyName(input)}</span><span class="by-touch"
    >${COMMANDS[input].label}</span>${how}</kbd> `;
}

function agentsChoice({ explanation }: AgentDecision): Ghost | undefined {
  return explanation.candidates[explanation.choice ?? -1];
}

/** The move, and the pieces that would follow it. */
export function hintGhosts({ hint, answer }: CoachedGame): Ghost[] {
  const best = hint?.line[0] ?? (answer && agentsChoice(answer));

  return best ? [{ ...best, label: "★", emphasised: true }, ...planGhosts(hint?.plan ?? [])] : [];
}

function coachsHint({ line: [first], reason, presses }: Hint, hasHeld: boolean, preferences: KeyPreferences): unknown {
  if (!first) return nothing;
  const hold = first.hold && !hasHeld;
  const keys = presses && keyPresses(presses, hold).map((press) => keycap(press, preferences));
  return html`<b>${moveLabel({ ...first, hold })}.</b> ${words(reason)} <span class="presses">${keys}</span>`;
}

export function hintWords({ hint, answer, frame }: CoachedGame, preferences: KeyPreferences): unknown {
  if (hint) return coachsHint(hint, frame.person.hold_used, preferences);
  if (hint === null) return "No move fits.";
  if (!answer) return nothing;
  const best = agentsChoice(answer);
  return best ? html`<b>${moveLabel(best)}.</b> ${words(answer.advice?.reason)}` : "No straight drop fits.";
}
