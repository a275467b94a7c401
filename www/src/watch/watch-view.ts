// The first screen: a game with every control.

import { html } from "lit";
import type { StackLab } from "../element/stack-lab";
import type { Settings } from "../engine/types";
import { address } from "../site/address";
import { attributes, watchedGame, watchInstead } from "../site/game";
import { lessonCards } from "../site/lessons";
import { View } from "../site/view";
import { LESSONS } from "./lessons";

export class WatchView extends View {
  #shownError: string | undefined;

  get #game(): StackLab | null {
    return this.querySelector<StackLab>("stack-lab");
  }

  #record(event: CustomEvent<Settings>): void {
    // These two are the page's own choice, unless the link made it.
    const { controls: _controls, autoplay: _autoplay, ...settings } = event.detail;
    address.update(settings);
  }

  async #experiment(setup: Settings): Promise<void> {
    address.update(watchInstead(setup));
    await this.updateComplete;
    this.#game?.pause();
    await this.#game?.reset();
    if (setup.autoplay !== "off") this.#game?.play();
  }

  override updated(): void {
    if (address.error !== this.#shownError) this.#game?.showError(address.error);
    this.#shownError = address.error;
  }

  override render(): unknown {
    return html`<div class="intro">
        <h1>Watch an AI play Tetris</h1>
        <p>Change how it thinks while it plays, or pause it and see why it moves.</p>
      </div>
      <stack-lab ${attributes({ controls: "all", autoplay: "", ...watchedGame() })} @change=${this.#record}></stack-lab>
      ${lessonCards(LESSONS, (setup) => this.#experiment(setup))}
      <stack-hamming-experiment></stack-hamming-experiment>`;
  }
}
