// The past of a game or a match: the danger of each board as a line, and a slider to go back through it.

import { html, svg, type TemplateResult } from "lit";
import { type Sayable, t, words } from "../engine/words";
import { slider } from "../ui/forms/fields";
import { sleep } from "../ui/motion";

const REFRESH_MS = 200;

export interface TimelineOptions {
  /** The step on show and the last step, both counted from the first that is kept. */
  position: number;
  length: number;
  /** The step on show, in words for the eye and for a screen reader. */
  caption: string;
  valueText: string;
  pause(): void;
  seek(position: number): unknown;
}

/** The points of a line in a unit square. */
function dangerPoints(dangers: ArrayLike<number>): string {
  const point = (danger: number, index: number) =>
    `${(index / (dangers.length - 1 || 1)).toFixed(3)},${(1 - danger).toFixed(2)}`;
  return Array.from(dangers, point).join(" ");
}

export class Timeline {
  #lines: string[] = [];
  #drawnFor: unknown;
  #isWaiting = false;

  /** `label` describes the lines to a screen reader. */
  constructor(
    private label: Sayable,
    private onChange: () => void,
  ) {}

  /** Fetches each board's dangers whenever `latest` has changed, but only a few times a second. */
  async follow(latest: unknown, fetchDangers: () => Promise<ArrayLike<number>>[]): Promise<void> {
    if (this.#isWaiting || this.#drawnFor === latest) return;
    this.#isWaiting = true;
    this.#drawnFor = latest;
    // If this fails then so does the game, which reports the error.
    this.#lines = (await Promise.all(fetchDangers()).catch(() => [])).map(dangerPoints);
    this.onChange();
    await sleep(REFRESH_MS);
    this.#isWaiting = false;
    this.onChange();
  }

  render({ position, length, caption, valueText, pause, seek }: TimelineOptions): TemplateResult {
    const slide = (position: number) => {
      pause();
      seek(position);
    };
    return html`<div class="slider">
      <label for="timeline">${t("Timeline")}</label>
      <div>
        <svg class="danger-line" viewBox="0 0 1 1" preserveAspectRatio="none" role="img" aria-label=${words(this.label)}>
          ${this.#lines.map((points, side) => svg`<polyline class="side-${side}" points=${points} />`)}
        </svg>
        ${slider({ id: "timeline", max: length, value: position, valueText, onPress: pause }, slide)}
      </div>
      <span class="hint">${caption}</span>
    </div>`;
  }
}
