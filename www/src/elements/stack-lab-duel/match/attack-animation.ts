// Attacks as they fly: across to the other side's meter, or into one's own to cancel what waits there.

import type { SideView } from "../../../engine/types";
import { reducedMotion } from "../../../ui/motion";
import type { Both } from "../setup";
import { strikeBetween } from "./lock-result";
import { SIDES } from "./panel";

const FLIGHT_MS = 650;

/** A point within `ring`, as a transform. `x` and `y` are shares of the element's size, from its top left. */
function placeOf(element: Element | null, ring: Element, x: number, y: number): string {
  const { left = 0, top = 0, width = 0, height = 0 } = element?.getBoundingClientRect() ?? {};
  const origin = ring.getBoundingClientRect();
  return `translate(${left - origin.left + x * width}px, ${top - origin.top + y * height}px) translate(-50%, -50%)`;
}

function fly(sky: Element, style: string, text: string, from: string, to: string): void {
  const missile = Object.assign(document.createElement("b"), { className: style, textContent: text });
  sky.append(missile);
  const frames = [
    { transform: `${from} scale(0.6)`, easing: "ease-out" },
    { transform: `${from} scale(1.3)`, offset: 0.2, easing: "ease-in" },
    { transform: to, opacity: 1, offset: 0.8 },
    { transform: `${to} scale(1.6)`, opacity: 0 },
  ];
  missile.animate(frames, FLIGHT_MS).onfinish = () => missile.remove();
}

export class Flights {
  #last: Both<SideView> | undefined;

  /** Called after each drawing of the ring in `root`. */
  follow(root: ParentNode, sides: Both<SideView> | undefined): void {
    const strikes = SIDES.map((side) => strikeBetween(this.#last?.[side], sides?.[side]));
    this.#last = sides;
    const sky = root.querySelector(".flights");
    if (!sky || reducedMotion.matches) return;
    const meter = (side: number) => placeOf(root.querySelector(`.side-${side} .pending`), sky, 0.5, 0);
    for (const [side, strike] of strikes.entries()) {
      const from = () => placeOf(root.querySelector(`.side-${side} .well`), sky, 0.5, 0.55);
      if (strike?.cancelled) fly(sky, `side-${side} cancelling`, `−${strike.cancelled}`, from(), meter(side));
      if (strike?.sent) fly(sky, `side-${side}`, `+${strike.sent}`, from(), meter(1 - side));
    }
  }
}
