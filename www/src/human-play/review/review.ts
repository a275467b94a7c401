// <stack-lab-review>: has every move of a game judged, and shows the few that cost most and those that wasted keys.

import { html, nothing, unsafeCSS } from "lit";
import { LatestRequest } from "../../engine/latest-request";
import { sharedPool } from "../../engine/pool";
import { causeOf } from "../../engine/protocol";
import type { CoachFeedback, TurnRecord } from "../../engine/types";
import { type Sayable, t, words } from "../../engine/words";
import { TranslatedElement } from "../../ui/light-element";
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
  failure?: Sayable;
}

export class Review extends TranslatedElement {
  static override properties = { options: { attribute: false } };
  static override styles = unsafeCSS(pressStyles + styles);

  declare options: ReviewOptions;
  #progress: ReviewProgress | undefined;
  #request = new LatestRequest();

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
      progress.failure = causeOf(error);
      this.requestUpdate();
    }
  }

  #card(finding: FaultedMove): unknown {
    const { index, critique, better } = finding;
    const piece = (this.options.turns[index]?.number ?? index) + 1;
    return html`<li>
      <p>${complaint(critique)}</p>
      ${lines(finding)}
      <p><b>${t("The better move.")}</b> ${words(better.reason)}</p>
      <button @click=${() => this.options.tryAgain(index)}>${t("Try piece {piece} again", { piece })}</button>
    </li>`;
  }

  override render(): unknown {
    if (!this.#progress) return nothing;
    const { key, appraisals, failure } = this.#progress;
    if (failure !== undefined) {
      return html`<p class="error" role="alert">${t("The coach could not review your moves: {cause}", { cause: failure })}</p>
        <button @click=${() => this.#read(key).then(() => this.requestUpdate())}>${t("Ask again")}</button>`;
    }
    // The cards appear only when all moves are judged, so that they do not shift under the pointer.
    const isDone = appraisals.every(Boolean);
    const findings = isDone ? costliest(appraisals) : [];
    return html`<p role="status">${isDone ? summary(appraisals) : t("The coach is still reviewing your moves…")}</p>
      ${appraisals.length > 0 ? costStrip(appraisals) : nothing}
      ${findings.length > 0 ? html`<ol>${findings.map((finding) => this.#card(finding))}</ol>` : nothing}
      ${isDone ? wastedKeys(this.options.turns, appraisals, this.options.keys) : nothing}`;
  }
}

function summary(appraisals: (CoachFeedback | undefined)[]): string {
  if (appraisals.length === 0) return t("You have played no moves, so there is nothing to review.");
  const faulted = appraisals.filter((appraisal) => appraisal?.critique && isFaulted(appraisal.critique)).length;
  const count = appraisals.length;
  if (faulted === 0) return t("The coach found no real mistake in {count|# move|# moves}.", { count });
  const found = t("The coach found {faulted|# mistake|# mistakes} in {count|# move|# moves}.", { faulted, count });
  return faulted > 1 ? `${found} ${t("The worst mistakes come first.")}` : found;
}
