// The keys that make a move, drawn as key caps. Their styles are in presses.css.

import { html } from "lit";
import type { Action, Key, Press } from "../engine/types";
import { tHtml, words } from "../engine/words";
import { COMMANDS, type KeyBindings } from "./key-bindings";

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

/** A key is named as on the keyboard, or as on the touch pad where that shows or where the command has no key. */
function keycap({ input, times }: KeyPress, keys: KeyBindings): unknown {
  const label = words(COMMANDS[input].label);
  const key = html`<span class="by-key">${keys.isBound(input) ? keys.keyLabel(input) : label}</span><span class="by-touch"
    >${label}</span>`;
  if (times === "long") return html`<kbd>${tHtml("{key} all the way", { key })}</kbd> `;
  return html`<kbd>${key}${times > 1 ? ` ×${times}` : ""}</kbd> `;
}

/** Hold if the move `holds`, then the presses, then the hard drop. */
export function keycaps(presses: Press[], holds: boolean, keys: KeyBindings): unknown {
  return html`<span class="presses">${keyPresses(presses, holds).map((press) => keycap(press, keys))}</span>`;
}
