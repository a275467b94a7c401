// <stack-lab-board>: a canvas that stays sharp, and redraws at most once a frame.

import { html, type TemplateResult } from "lit";
import type { Arrival, Landing } from "../../engine/types";
import { t } from "../../engine/words";
import { paint, paletteOf, THEME_EVENT } from "./paint";
import { landingScene, lineGhosts, type Scene, SKY, WIDTH } from "./scene";

/** A move being animated, on the clock of `performance.now()`. */
export interface Fall {
  landing: Landing;
  /** In a modern game: where the keys take the piece, and the perfect clear that it works towards. */
  arrival?: Arrival | null | undefined;
  start: number;
  duration: number;
}

export class BoardView extends HTMLElement {
  #canvas = document.createElement("canvas");
  #scene: Scene | undefined;
  #fall: Fall | undefined;
  #width = 0;
  #request = 0;
  #resizes = new ResizeObserver(() => {
    // In full screen the board is scaled, and needs that many more pixels.
    this.#width = this.getBoundingClientRect().width;
    this.#draw();
  });

  get scene(): Scene | undefined {
    return this.#scene;
  }

  set scene(scene: Scene) {
    this.#scene = scene;
    this.style.aspectRatio = `${WIDTH} / ${scene.rows + SKY}`;
    this.#schedule();
  }

  set fall(fall: Fall | undefined) {
    this.#fall = fall;
    this.#schedule();
  }

  connectedCallback(): void {
    this.append(this.#canvas);
    this.#resizes.observe(this);
    document.addEventListener(THEME_EVENT, this.#schedule);
  }

  disconnectedCallback(): void {
    this.#resizes.disconnect();
    document.removeEventListener(THEME_EVENT, this.#schedule);
  }

  #schedule = (): void => {
    this.#request ||= requestAnimationFrame(() => this.#draw());
  };

  #draw(): void {
    cancelAnimationFrame(this.#request);
    this.#request = 0;
    let scene = this.#scene;
    const context = this.#width > 0 && this.#canvas.getContext("2d");
    if (!scene || !context) return;
    if (this.#fall) {
      const { landing, arrival, start, duration } = this.#fall;
      const progress = (performance.now() - start) / duration;
      scene = {
        ghosts: lineGhosts(arrival?.perfect_clear) ?? scene.ghosts,
        heat: scene.heat,
        ...landingScene(scene.rows, landing, Math.min(1, progress), arrival?.poses),
      };
      if (progress < 1) this.#schedule();
    }
    const width = Math.round(this.#width * devicePixelRatio);
    const height = Math.round((width * (scene.rows + SKY)) / WIDTH);
    if (this.#canvas.width !== width || this.#canvas.height !== height) Object.assign(this.#canvas, { width, height });
    paint(context, scene, paletteOf(this));
  }
}

/** A board, with its text form for screen readers. */
export function boardView(scene: Scene, fall?: Fall): TemplateResult {
  const label = t("A board of 10 by {rows} cells, with a stack {height} high", {
    rows: scene.rows,
    height: scene.board.length,
  });
  return html`<stack-lab-board role="img" aria-label=${label} .scene=${scene} .fall=${fall}></stack-lab-board>
    <pre class="unseen board-text">${scene.board.join("\n")}</pre>`;
}

/** CSS that fits a board within `height`, a CSS length. The width is limited, so a low board has no huge cells. */
export function boardWidth(rows: number, height: string): string {
  return `--board-width: min(400px, calc(${height} * ${WIDTH / (rows + SKY)}))`;
}
