// The sabotage tools, and the result of an attempt.

import { html, nothing } from "lit";
import { messageOf } from "../../../engine/protocol";
import type { Attempt, Stock } from "../../../engine/types";
import { Bests } from "../../../human-play/bests";
import { pieceIcon } from "../../../ui/board/thumbnails";
import { counted } from "../../../ui/format";
import { playerName } from "../../../ui/player-name";
import { changed } from "../../../ui/settings";
import { storage } from "../../../ui/storage";
import type { FigureHost, SabotageTools } from "../context";
import { attemptIn, type ShownAttempt } from "./attempt";
import { changeOfKey, changeOfTap, GARBAGE_ROW, PIECES } from "./input";
import { Par } from "./par";

/** The engine lists its stocks in this order. */
const [DEAL, GARBAGE, PAINT] = [0, 1, 2];
const NOTE_MS = 2500;
const HIGH_DANGER = 70;

const toolOf = (change: string) => (change === GARBAGE_ROW ? GARBAGE : change.startsWith("c") ? PAINT : DEAL);

/** One dot for each use that can be saved up. Those at hand are filled. */
function dots(stock: Stock | undefined): unknown {
  if (!stock) return nothing;
  const { uses, most, pieces_per_use } = stock;
  const label = `${uses} left. You get one more every ${pieces_per_use} pieces`;
  return html`<span class="uses" role="img" aria-label=${label} title=${label}>
    ${Array.from({ length: most }, (_, index) => html`<i class=${index < uses ? "filled" : ""}></i>`)}
  </span>`;
}

export class SabotagePanel implements SabotageTools {
  #bests = new Bests(storage);
  #par = new Par(() => this.host.element.requestUpdate());
  /** What the last use of a tool did, for a moment. */
  #note = "";
  #noteTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(private host: FigureHost) {
    const { element } = host;
    element.renderRoot.addEventListener("click", (event) => this.#use(changeOfTap(event as MouseEvent)));
    // In a post, the keys belong to the page until the reader is in the element.
    (element.hosting?.takesKeys ? window : element).addEventListener("keydown", (event) => {
      if (!element.isVisible || !element.frame) return;
      this.#use(changeOfKey(event as KeyboardEvent, element.frame.rules.rows));
    });
  }

  /** There is none while the tools are hidden, or the game is still in a build of the engine without rations. */
  get #attempt(): ShownAttempt | undefined {
    const { element, game } = this.host;
    return game.state?.turn.attempt && element.renderRoot.querySelector(".sabotage")
      ? attemptIn(game.state)
      : undefined;
  }

  update(): void {
    const { element, game } = this.host;
    const attempt = this.#attempt;
    if (!attempt || !game.state) return;
    this.#par.follow(attempt.game, game.state.understanding.pool, attempt.pieces !== null && element.isVisible);
  }

  tools(): unknown {
    const attempt = this.#attempt;
    const { frame } = this.host.element;
    const stocks = attempt?.stocks ?? undefined;
    const button = (change: string, label: string, content: unknown) => {
      const isSpent = !attempt || Boolean(frame?.ending) || stocks?.[toolOf(change)]?.uses === 0;
      const key = change.charAt(0).toUpperCase();
      return html`<button aria-label=${label} title="${label} (key ${key})" aria-keyshortcuts=${key} aria-disabled=${isSpent}
        @click=${() => this.#use(change)}>${content}</button>`;
    };
    const danger = Math.round(100 * (frame?.danger ?? 0));
    return html`<div class="top">
        <strong>Try to beat it</strong><span class="hint">Danger</span>
        <div class="meter ${danger >= HIGH_DANGER ? "high" : ""}" role="meter" aria-label="Danger" aria-valuenow=${danger}>
          <div .style=${`width: ${danger}%`}></div>
        </div>
      </div>
      <div class="deals" role="group" aria-label="Deal the next piece">
        ${PIECES.map((piece) => button(piece, `Deal ${piece}`, pieceIcon(piece)))}${dots(stocks?.[DEAL])}
      </div>
      <div class="others">
        ${button(GARBAGE_ROW, "Send garbage", html`Send garbage ${dots(stocks?.[GARBAGE])}`)}
        <span class="hint" title="The keys 1 to 0 paint the columns">Tap a cell to paint ${dots(stocks?.[PAINT])}</span>
      </div>
      <p class="hint"><span role="status">${this.#note}</span>${this.#note ? nothing : this.#progress(attempt)}</p>`;
  }

  result(): unknown {
    const attempt = this.#attempt;
    const { element, game } = this.host;
    if (!attempt?.hasWon || !game.state) return undefined;
    const { best, isReplay, is_fair, replay_from } = attempt;
    const { watch, turn, understanding } = game.state;
    if (best) this.#bests.note(watch, best);
    const isNewBest = best && this.#bests.isHeldBy(watch, best);
    const marks = this.#marks(isNewBest ? undefined : best);
    const name = playerName(turn.agent, understanding.agent, element.hosting?.players ?? []);
    const pieces = counted(attempt.pieces ?? 0, "piece");
    const [title, remark] = !is_fair
      ? [`${name} lost after ${pieces}`, "A result needs one agent, and rationed tools, from start to end."]
      : isReplay
        ? [`This attempt beat ${name} in ${pieces}`, "Can you do it in fewer?"]
        : [`You beat ${name} in ${pieces}`, isNewBest ? "That is your best." : ""];
    const replay = changed(attempt.game, { from: replay_from ?? undefined, sabotage: turn.sabotage ?? undefined });
    const linkTo = element.hosting?.linkTo;
    return html`<div class="overlay beaten-by" role="status">
      <strong>${title}</strong>
      <span class="hint">${remark} ${marks.join(" · ")} ${this.#bests.warnings}</span>
      <button class="primary" @click=${this.#tryAgain}>${isReplay ? "Try it yourself" : "Try again"}</button>
      ${linkTo ? html`<stack-share .link=${() => linkTo(replay)}></stack-share>` : nothing}
    </div>`;
  }

  /** The par and the personal best, as far as there are any. */
  #marks(best: Attempt | undefined): string[] {
    const [par, own] = [this.#par.pieces, best && this.#bests.inWords(best)];
    return [par === undefined ? [] : `Par ${par}`, own ? `Best ${own}` : []].flat();
  }

  #progress(attempt: ShownAttempt | undefined): unknown {
    if (attempt?.isReplay) {
      return html`This is a replay. <button class="plain" @click=${this.#tryAgain}>Try it yourself</button>`;
    }
    if (!attempt || attempt.pieces === null) return "Deal it a bad piece, or block its plan.";
    return [counted(attempt.pieces, "piece"), ...this.#marks(attempt.best)].join(" · ");
  }

  #tryAgain = async (): Promise<void> => {
    const { element, propose } = this.host;
    await propose({ changes: { sabotage: undefined } });
    await element.reset();
    element.play();
  };

  async #use(change: string | undefined): Promise<void> {
    if (!change || !this.#attempt || this.host.game.hasEnded) return;
    const tool = toolOf(change);
    try {
      const isMade = await this.host.game.sabotage(change, "sabotageOnRations");
      const wait = this.#attempt?.stocks?.[tool]?.pieces_per_use;
      const done = [`The next piece is ${change}.`, "A row of garbage rose.", "You changed a cell."][tool];
      this.#say(isMade ? done : `None left. You get one every ${wait} pieces.`);
    } catch (error) {
      // The game may have ended while the change was on its way.
      this.#say(this.host.game.hasEnded ? "" : messageOf(error));
    }
  }

  #say(note = ""): void {
    this.#note = note;
    clearTimeout(this.#noteTimer);
    if (note) this.#noteTimer = setTimeout(() => this.#say(), NOTE_MS);
    this.host.element.requestUpdate();
  }
}
