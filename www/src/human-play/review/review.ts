// <stack-lab-review>: has every move of a game judged, and shows the few that cost most and those that wasted keys.

import { html, LitElement, nothing, unsafeCSS } from "lit";
import { LatestRequest } from "../../engine/latest-request";
import { sharedPool } from "../../engine/pool";
import { messageOf } from "../../engine/protocol";
import type { CoachFeedback, TurnRecord } from "../../engine/types";
import { words } from "../../engine/words";
import { counted, whole } from "../../ui/format";
import type { KeyBindings } from "../key-bindings";
import pressStyles from "../presses.css";
import { appraise } from "./appraise";
import { complaint, costliest, type FaultedMove, isFaulted } from "./faulted-moves";
import { costStrip, lines } from "./pictures";
import styles from "./review.css";
import { wastedKeys } from "./wasted-keys";

export interface ReviewOptions {
  /** The person's moves, oldest first. */
  turns: TurnRecord[];
  keys: KeyBindings;
  /** Takes the game back to the start of one of those turns. */
  tryAgain(index: number): void;
  /** Called with the indices of the turns that are shown, once all have been judged. */
  found?(indices: number[]): void;
}

/** The work on one list of turns. */
interface ReviewProgress {
  key: string;
  appraisals: (CoachFeedback | undefined)[];
  failure?: string;
}

export class Review extends LitElement {
  static override properties = { options: { attribute: false } };
  static override styles = unsafeCSS(pressStyles + styles);

  declare options: ReviewOptions;
  #progress: ReviewProgress | undefined;
  #request = new LatestRequest();

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#progress = undefined;
    this.#request.renew();
  }

  override willUpdate(): void {
    const key = JSON.stringify(this.options.turns);
    if (this.isConnected && key !== this.#progress?.key) this.#read(key);
  }

  async #read(key: string): Promise<void> {
    const { turns } = this.options;
    const progress: ReviewProgress = { key, appraisals: turns.map(() => undefined) };
    this.#progress = progress;
    const signal = this.#request.renew();
    // A game is most often lost near its end, so that is read first.
    const waiting = [...turns.entries()].reverse().values();
    const lane = async () => {
      for (const [index, turn] of waiting) {
        progress.appraisals[index] = await appraise(turn, signal);
        if (signal.aborted) return;
        this.requestUpdate();
      }
    };
    try {
      await Promise.all(Array.from({ length: sharedPool.size }, lane));
      if (!signal.aborted) this.options.found?.(costliest(progress.appraisals).map(({ index }) => index));
    } catch (error) {
      if (signal.aborted) return;
      this.#request.renew();
      progress.failure = messageOf(error);
      this.requestUpdate();
    }
  }

  #card(finding: FaultedMove): unknown {
    const { index, critique, better } = finding;
    const piece = whole((this.options.turns[index]?.number ?? index) + 1);
    return html`<li>
      <p>${complaint(critique)}</p>
      ${lines(finding)}
      <p><b>The better move.</b> ${words(better.reason)}</p>
      <button @click=${() => this.options.tryAgain(index)}>Try piece ${piece} again</button>
    </li>`;
  }

  override render(): unknown {
    if (!this.#progress) return nothing;
    const { key, appraisals, failure } = this.#progress;
    if (failure !== undefined) {
      return html`<p class="error" role="alert">The coach could not go through your moves: ${failure}</p>
        <button @click=${() => this.#read(key).then(() => this.requestUpdate())}>Ask again</button>`;
    }
    // The cards appear only when all moves are judged, so that they do not shift under the pointer.
    const isDone = appraisals.every(Boolean);
    const findings = isDone ? costliest(appraisals) : [];
    return html`<p role="status">${isDone ? summary(appraisals) : "The coach is still going through your moves…"}</p>
      ${appraisals.length > 0 ? costStrip(appraisals) : nothing}
      ${findings.length > 0 ? html`<ol>${findings.map((finding) => this.#card(finding))}</ol>` : nothing}
      ${isDone ? wastedKeys(this.options.turns, appraisals, this.options.keys) : nothing}`;
  }
}

function summary(appraisals: (CoachFeedback | undefined)[]): string {
  if (appraisals.length === 0) return "There is no move of yours to review.";
  const faulted = appraisals.filter((appraisal) => appraisal?.critique && isFaulted(appraisal.critique)).length;
  const moves = counted(appraisals.length, "move");
  if (faulted === 0) return `The coach found no real mistake in ${moves}.`;
  return `The coach faults ${whole(faulted)} of ${moves}.${faulted > 1 ? " The costliest come first." : ""}`;
}
