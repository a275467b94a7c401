// Animates an attack. It flies to the opponent's garbage meter or, if it cancels garbage, to the player's own.

import type { SideView } from "../../../engine/types";
import { reducedMotion } from "../../../ui/motion";
import type { Pair } from "../setup";
import { lockBetween } from "./lock-result";
import { SIDES } from "./panel";

const FLIGHT_MS = 650;

/** A point within `layer`, as a transform. `x` and `y` are shares of the element's size, from its top left. */
function placeOf(element: Element | null, layer: Element, x: number, y: number): string {
  const { left = 0, top = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
  const origin = layer.getBoundingClientRect();
  // In full screen the layer is scaled.
  const unscaled = (pixels: number) => `${(pixels * layer.clientWidth) / (origin.width || 1)}px`;
  const [across, down] = [left - origin.left + x * width, top - origin.top + y * height].map(unscaled);
  return `translate(${across}, ${down}) translate(-50%, -50%)`;
}

function fly(layer: Element, style: string, text: string, from: string, to: string): void {
  const badge = Object.assign(document.createElement("b"), { className: style, textContent: text });
  layer.append(badge);
  const frames = [
    { transform: `${from} scale(0.6)`, easing: "ease-out" },
    { transform: `${from} scale(1.3)`, offset: 0.2, easing: "ease-in" },
    { transform: to, opacity: 1, offset: 0.8 },
    { transform: `${to} scale(1.6)`, opacity: 0 },
  ];
  badge.animate(frames, FLIGHT_MS).onfinish = () => badge.remove();
}

export class AttackAnimation {
  #last: Pair<SideView> | undefined;

  /** Call this after each drawing of the boards in `root`. */
  follow(root: ParentNode, sides: Pair<SideView> | undefined): void {
    const locks = SIDES.map((side) => lockBetween(this.#last?.[side], sides?.[side]));
    this.#last = sides;
    const layer = root.querySelector(".attacks");
    if (!layer || reducedMotion.matches) return;
    const meter = (side: number) => placeOf(root.querySelector(`.side-${side} .pending`), layer, 0.5, 0);
    for (const [side, lock] of locks.entries()) {
      const from = () => placeOf(root.querySelector(`.side-${side} .well`), layer, 0.5, 0.55);
      if (lock?.cancelled) fly(layer, `side-${side} cancelling`, `−${lock.cancelled}`, from(), meter(side));
      if (lock?.sent) fly(layer, `side-${side}`, `+${lock.sent}`, from(), meter(1 - side));
    }
  }
}
