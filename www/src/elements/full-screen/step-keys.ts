// The arrow keys and a clicker step a tag that fills the screen.

import { STEP_EVENT, type StepKey } from "../common/full-screen-names";

/** A clicker sends Page Down and Page Up. */
const KEYS: Record<string, StepKey> = {
  ArrowRight: { way: 1, isWholeMove: false },
  ArrowLeft: { way: -1, isWholeMove: false },
  PageDown: { way: 1, isWholeMove: false },
  PageUp: { way: -1, isWholeMove: false },
  ArrowDown: { way: 1, isWholeMove: true },
  ArrowUp: { way: -1, isWholeMove: true },
};

export function followStepKeys(
  tag: HTMLElement & { step?(): unknown; stepBack?(): unknown },
  signal: AbortSignal,
): void {
  const press = (event: KeyboardEvent) => {
    if (event.isComposing || event.keyCode === 229) return;
    const detail = KEYS[event.key];
    const root = tag.shadowRoot;
    if (!detail || !root || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    // A slider keeps its arrow keys, but the clicker must work after one was dragged. A fight keeps all its keys.
    const keepers = `dialog, select, textarea${event.key.startsWith("Arrow") ? ", input" : ""}`;
    const [target] = event.composedPath();
    if ((target instanceof Element && target.closest(keepers)) || root.querySelector(".fought")) return;
    event.preventDefault();
    if (!root.dispatchEvent(new CustomEvent(STEP_EVENT, { detail, cancelable: true }))) return;
    if (detail.way > 0) tag.step?.();
    else tag.stepBack?.();
  };
  addEventListener("keydown", press, { signal });
}
