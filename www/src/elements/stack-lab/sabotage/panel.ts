// The sabotage tools, and the result of an attempt.

import { html, nothing } from "lit";
import { causeOf } from "../../../engine/protocol";
import type { Attempt, Stock } from "../../../engine/types";
import { msg, type Sayable, t, words } from "../../../engine/words";
import { Bests } from "../../../human-play/bests";
import { pieceIcon } from "../../../ui/board/thumbnails";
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
  const label = t("Uses left: {uses}. You get one more every {wait} pieces.", { uses, wait: pieces_per_use });
  return html`<span class="uses" role="img" aria-label=${label} title=${label}>
    ${Array.from({ length: most }, (_, index) => html`<i class=${index < uses ? "filled" : ""}></i>`)}
  </span>`;
}

export class SabotagePanel implements SabotageTools {
  #bests = new Bests(storage);
  #par = new Par(() => this.host.element.requestUpdate());
  /** What the last use of a tool did, for a moment. */
  #note: Sayable = "";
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
      return html`<button aria-label=${label} title=${t("{label} (key {key})", { label, key })} aria-keyshortcuts=${key} aria-disabled=${isSpent}
        @click=${() => this.#use(change)}>${content}</button>`;
    };
    const danger = Math.round(100 * (frame?.danger ?? 0));
    return html`<div class="top">
        <strong>${t("Make the AI lose")}</strong><span class="hint">${t("Danger")}</span>
        <div class="meter ${danger >= HIGH_DANGER ? "high" : ""}" role="meter" aria-label=${t("Danger")} aria-valuenow=${danger}>
          <div .style=${`width: ${danger}%`}></div>
        </div>
      </div>
      <div class="deals" role="group" aria-label=${t("Choose the AI's next piece")}>
        ${PIECES.map((piece) => button(piece, t("Deal {piece}", { piece }), pieceIcon(piece)))}${dots(stocks?.[DEAL])}
      </div>
      <div class="others">
        ${button(GARBAGE_ROW, t("Send garbage"), html`${t("Send garbage")} ${dots(stocks?.[GARBAGE])}`)}
        <span class="hint" title=${t("Tap a cell to fill or empty it. The keys 1 to 0 add a block to a column.")}>${t("Tap a cell to paint")} ${dots(stocks?.[PAINT])}</span>
      </div>
      <p class="hint" title=${this.#parHelp}><span role="status">${words(this.#note)}</span>${this.#note ? nothing : this.#progress(attempt)}</p>`;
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
    const args = { name, pieces: attempt.pieces ?? 0 };
    const [title, remark] = !is_fair
      ? [
          t("{name} lost after {pieces|# piece|# pieces}", args),
          t("A result counts only if you keep the same agent and use only the limited tools."),
        ]
      : isReplay
        ? [t("This attempt beat {name} in {pieces|# piece|# pieces}", args), t("Can you win in fewer pieces?")]
        : [t("You beat {name} in {pieces|# piece|# pieces}", args), isNewBest ? t("That is your best.") : ""];
    const replay = changed(attempt.game, { from: replay_from ?? undefined, sabotage: turn.sabotage ?? undefined });
    const linkTo = element.hosting?.linkTo;
    return html`<div class="overlay beaten-by" role="status">
      <strong>${title}</strong>
      <span class="hint" title=${this.#parHelp}>${remark} ${marks.join(" · ")} ${this.#bests.warnings.map(words)}</span>
      <button class="primary" @click=${this.#tryAgain}>${isReplay ? t("Try it yourself") : t("Try again")}</button>
      ${linkTo ? html`<stack-share .link=${() => linkTo(replay)}></stack-share>` : nothing}
    </div>`;
  }

  get #parHelp(): unknown {
    return this.#par.pieces === undefined
      ? nothing
      : t("Par is how many pieces the AI lasts when the computer does the sabotage.");
  }

  /** The par and the personal best, as far as there are any. */
  #marks(best: Attempt | undefined): string[] {
    const [par, own] = [this.#par.pieces, best && this.#bests.inWords(best)];
    return [par === undefined ? [] : t("Par {par}", { par }), own ? t("Best {best}", { best: own }) : []].flat();
  }

  #progress(attempt: ShownAttempt | undefined): unknown {
    if (attempt?.isReplay) {
      return html`${t("This is a replay.")} <button class="plain" @click=${this.#tryAgain}>${t("Try it yourself")}</button>`;
    }
    if (!attempt || attempt.pieces === null) return t("Give the AI a bad piece, or block its plan.");
    return [t("{count|# piece|# pieces}", { count: attempt.pieces }), ...this.#marks(attempt.best)].join(" · ");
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
      const done = [
        msg("The next piece is {piece}.", { piece: change }),
        msg("You added a garbage row."),
        msg("You changed a cell."),
      ][tool];
      this.#say(isMade ? done : msg("None left. You get one every {wait} pieces.", { wait }));
    } catch (error) {
      // The game may have ended while the change was on its way.
      this.#say(this.host.game.hasEnded ? "" : causeOf(error));
    }
  }

  #say(note: Sayable = ""): void {
    this.#note = note;
    clearTimeout(this.#noteTimer);
    if (note) this.#noteTimer = setTimeout(() => this.#say(), NOTE_MS);
    this.host.element.requestUpdate();
  }
}
