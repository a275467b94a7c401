// The review of a person's finished match, shown beside the result or the replay.

import type { HumanMatch as Remote } from "virtual:bindings";
import { html, nothing } from "lit";
import type { Handle } from "../../../engine/pool";
import type { TurnRecord } from "../../../engine/types";
import { t } from "../../../engine/words";
import { KeyBindings } from "../../../human-play/key-bindings";
import { review } from "../../../human-play/review";
import type { MatchHost } from "./panel";

export class HumanMatchReview {
  #turns: TurnRecord[] = [];

  /** `match` must have all the moves. Only one that was just played knows its wasted keys, and needs the player's `keys`. */
  constructor(
    private match: Handle<Remote>,
    private host: MatchHost,
    private keys = new KeyBindings(),
  ) {
    this.#load();
  }

  render(): unknown {
    if (this.#turns.length === 0) return nothing;
    const tryAgain = (index: number) => this.#tryAgain(index);
    return html`<details open>
      <summary>${t("Your worst moves")}</summary>
      <div class="stack">${review({ turns: this.#turns, keys: this.keys, tryAgain })}</div>
    </details>`;
  }

  async #load(): Promise<void> {
    this.#turns = await this.match.call("turns").catch(() => []);
    this.host.requestUpdate();
  }

  /** Resumes the match from one of the person's turns. */
  async #tryAgain(index: number): Promise<void> {
    const { moves } = await this.match.call("record", this.#turns[index]?.number);
    this.host.propose({ moves, at: undefined });
    this.host.play();
  }
}
