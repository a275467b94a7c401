// The past of a match: each side's danger as a line, and a slider to go through it.

import { html, svg } from "lit";
import { live } from "lit/directives/live.js";
import { dangerPoints } from "../../../playback/timeline";
import type { WatchedMatch } from "../../../playback/watched-match";
import { count } from "../../../ui/format";
import { inputValue } from "../../../ui/forms/fields";
import { type MatchHost, SIDES } from "./panel";

export class MatchTimeline {
  #lines: string[] = [];
  #drawnSteps = 0;
  #isWaiting = false;

  /** `unit` is what a step is called. */
  constructor(
    private match: WatchedMatch,
    private host: MatchHost,
    private unit: string,
  ) {}

  render(): unknown {
    const { match, host, unit } = this;
    this.#follow();
    const shown = match.view?.step ?? 0;
    const seek = (event: Event) => {
      host.pause();
      match.seek(Number(inputValue(event)));
    };
    return html`<div class="slider">
      <label for="timeline">Timeline</label>
      <div>
        <svg class="danger-line" viewBox="0 0 1 1" preserveAspectRatio="none" role="img"
          aria-label="Each side's danger over time">
          ${this.#lines.map((points, side) => svg`<polyline class="side-${side}" points=${points} />`)}
        </svg>
        <input id="timeline" type="range" max=${match.steps} .value=${live(String(shown))}
          aria-valuetext="${unit} ${shown + 1}" @pointerdown=${() => host.pause()} @input=${seek} />
      </div>
      <span class="hint">${unit} ${count(match.view?.outcome ? shown : shown + 1)}</span>
    </div>`;
  }

  async #follow(): Promise<void> {
    const { steps, remote } = this.match;
    if (this.#isWaiting || steps === this.#drawnSteps) return;
    this.#isWaiting = true;
    // A failure here is a failure of the match too, which reports it.
    const dangers = await Promise.all(SIDES.map((side) => remote.call("dangers", side).catch(() => [])));
    this.#lines = dangers.map(dangerPoints);
    this.#drawnSteps = steps;
    this.#isWaiting = false;
    this.host.requestUpdate();
  }
}
