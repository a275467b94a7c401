// The Play view: a game by hand, with hints, a coach and a rival.

import { html, nothing } from "lit";
import type { ClipOptions, PlayedSubject } from "../../elements/clip/subject";
import { clipOf } from "../../elements/common/clip";
import { engine } from "../../engine/local";
import type { Changes, Ruleset } from "../../engine/types";
import { refusal, type Sayable, t } from "../../engine/words";
import { Bests } from "../../human-play/bests";
import type { Command } from "../../human-play/key-bindings";
import { KeyPreferences } from "../../human-play/key-preferences";
import { KeysForm, keyList } from "../../human-play/keys-form";
import { type CommandHandler, playfield, touchPad } from "../../human-play/playfield";
import { actionButton } from "../../ui/forms/buttons";
import { errorNote } from "../../ui/forms/guarded";
import { nameOf } from "../common/agent-input";
import { View } from "../common/view";
import { coachPanel } from "./coach-panel";
import type { CoachedGame, Control } from "./coached-game";
import { demonstration } from "./demonstration";
import { hintGhosts } from "./hint";
import { kindPicker } from "./kind-picker";
import { LinkedGame } from "./linked-game";
import { outcome } from "./outcome";
import { racePanel } from "./race-panel";
import { reviewSection } from "./review";
import { type FormActions, settingsForm } from "./settings-form";

export class PlayView extends View {
  #preferences: KeyPreferences = new KeyPreferences(this.site.storage, engine.checkHandling, () => {
    this.#linked.configure();
    this.redraw();
  });
  #keysForm = new KeysForm(this.#preferences, this.redraw);
  #bests = new Bests(this.site.storage);
  #linked = new LinkedGame(this.site.address, () => this.#preferences.handling, this.redraw);
  /** The game whose review was asked for. One that has ended shows its review anyway. */
  #reviewed: CoachedGame | undefined;
  /** The moves that the review on show has found to cost most. */
  #worst: number[] = [];
  /** The research game has no rule set, so the last one is kept for the next modern game. */
  #ruleset: Ruleset = "guideline";
  #actions: FormActions = {
    change: (changes) => this.#linked.change(changes),
    startOver: this.#onBoard(() => this.#linked.restart(undefined)),
  };
  #reload = (): void => {
    this.#preferences.reload();
    this.#bests.reload();
    this.#linked.configure();
    this.redraw();
  };

  /** For the Share button. */
  clip(options?: ClipOptions): Promise<Blob> {
    return clipOf(this, options);
  }

  async clipSubject(): Promise<PlayedSubject> {
    const { game } = this.#linked;
    if (!game) throw refusal("There is no game to record.");
    return { kind: "played", record: game.record };
  }

  override async connectedCallback(): Promise<void> {
    super.connectedCallback();
    this.#reload();
    addEventListener("storage", this.#reload);
    await this.updateComplete;
    // The button that opened this view is gone, so the board takes the focus.
    if (document.activeElement === document.body) this.#showBoard();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("storage", this.#reload);
    this.#linked.leave();
  }

  override willUpdate(): void {
    this.#linked.follow();
    const { game } = this.#linked;
    if (game?.frame.person.attempt) this.#bests.note(game, game.frame.person.attempt);
    if (game && game.settings.kind !== "research") this.#ruleset = game.settings.rules.ruleset;
    if (this.#reviewed?.control !== "paused") this.#reviewed = undefined;
  }

  /** Focuses the board, and scrolls it into view with its controls. */
  #showBoard(): void {
    this.querySelector<HTMLElement>(".playfield")?.focus({ preventScroll: true });
    this.querySelector(".play-area")?.scrollIntoView({ block: "nearest" });
  }

  /** Wraps an action so that the board gets the focus. */
  #onBoard(act: () => void): () => void {
    return () => {
      this.#showBoard();
      act();
    };
  }

  #hand(game: CoachedGame, control: Control): () => void {
    return this.#onBoard(() => {
      game.control = control;
    });
  }

  #restart(game: CoachedGame): () => void {
    return this.#onBoard(() => this.#linked.restart(game.origin));
  }

  async #showReview(game: CoachedGame): Promise<void> {
    game.control = "paused";
    this.#reviewed = game;
    this.redraw();
    await this.updateComplete;
    const section = this.querySelector<HTMLElement>(".review");
    section?.focus({ preventScroll: true });
    section?.scrollIntoView({ block: "nearest" });
  }

  #notice(game: CoachedGame): unknown {
    const { person } = game.frame;
    if (game.hasEnded) {
      const playAgain = this.#onBoard(() => this.#linked.playAgain());
      return html`<div class="overlay" role="status">
        ${outcome(person, person.attempt !== null && this.#bests.isHeldBy(game, person.attempt))}
        ${game.hasMoves ? html`<span class="hint">${t("A review of your moves is below.")}</span>` : nothing}
        <button class="primary" @click=${playAgain}>${t("game::Play again")}</button>
      </div>`;
    }
    if (game.control !== "paused") return nothing;
    const play = (label: string) =>
      html`<button class="primary" @click=${this.#hand(game, "person")}>${label}</button>`;
    if (!game.hasBegun && !game.hasMoves) {
      return html`${demonstration(person.game)} <div class="overlay">${play(t("game::Start"))}</div>`;
    }
    // People pause to study a hint or an undone move, so the notice keeps clear of the top of the stack.
    const { state, rules } = person.game;
    return html`<div class="overlay paused ${state.board.length > 0.4 * rules.rows ? "low" : ""}">
      <strong role="status">${t("Paused")}</strong> ${play(t("game::Go on"))}
    </div>`;
  }

  #run(game: CoachedGame): CommandHandler {
    const others = {
      hint: () => game.requestHint(),
      undo: () => game.undo(),
      restart: () => this.#linked.playAgain(),
      pause: () => {
        game.control = game.control === "paused" ? "person" : "paused";
      },
    };
    const isOther = (command: Command): command is keyof typeof others => command in others;
    return (command, isDown) => {
      if (!isOther(command)) game.key(command, isDown);
      else if (isDown) others[command]();
    };
  }

  #playfield(game: CoachedGame): unknown {
    return playfield({
      turn: game.frame.person,
      ghosts: hintGhosts(game),
      words: game.words,
      notice: this.#notice(game),
      preferences: this.#preferences,
      run: this.#run(game),
      isSteering: () => game.control === "person",
      leave: () => {
        if (game.control === "person") game.control = "paused";
      },
    });
  }

  #kinds({ settings, frame }: CoachedGame): unknown {
    const choose = async (changes: Changes) => {
      this.#linked.change(changes);
      await this.updateComplete;
      this.#showBoard();
    };
    return kindPicker(settings, this.#ruleset, frame.person.attempt, this.#bests, choose);
  }

  #controls(game: CoachedGame): unknown {
    const isAgents = game.control === "agent";
    const inPlay = { isDisabled: game.hasEnded };
    const hint = this.#onBoard(() => game.requestHint());
    const handOver = this.#hand(game, isAgents ? "person" : "agent");
    const undo = this.#onBoard(() => game.undo());
    const newGame = this.#onBoard(() => this.#linked.playAgain());
    // Pressing one of these must not take the focus from the board, which would pause the game.
    return html`<div class="stack controls">
      <div class="row centred" @mousedown=${(event: Event) => event.preventDefault()}>
        ${actionButton(t("Pause"), this.#hand(game, "paused"), { isDisabled: game.control === "paused" })}
        ${actionButton(t("Hint"), hint, inPlay)}
        ${actionButton(t("Undo"), undo, { isDisabled: game.frame.person.undo_target === null, repeats: true })}
        ${actionButton(t("Review"), () => this.#showReview(game), { isDisabled: !game.hasMoves })}
        ${actionButton(isAgents ? t("Take over") : t("Let the AI play"), handOver, inPlay)}
        ${actionButton(t("Restart"), this.#restart(game))} ${actionButton(t("New game"), newGame)}
      </div>
      <p class="hint centred key-list">${keyList(this.#preferences)}</p>
    </div>`;
  }

  /** Offers to bring back the game that has just been replaced. */
  #offer(game: CoachedGame): unknown {
    const { replaced } = this.#linked;
    if (!replaced || game.hasBegun || game.hasMoves) return nothing;
    const { pieces } = replaced.frame.person.game.state;
    return html`<div class="row notice offer" role="status">
      <span>${t("This is a new game. You left your last game after {count|# piece|# pieces}.", { count: pieces })}</span>
      <button @click=${this.#onBoard(() => this.#linked.restore())}>${t("game::Bring it back")}</button>
    </div>`;
  }

  #game(game: CoachedGame): unknown {
    const retry = (number: number) => {
      this.#reviewed = undefined;
      this.#showBoard();
      game.undo(number);
    };
    const found = (worst: number[]) => {
      this.#worst = worst;
      this.redraw();
    };
    const isReviewed = game.hasMoves && (game.hasEnded || game === this.#reviewed);
    if (!isReviewed) this.#worst = [];
    const rival = game.frame.race ? racePanel(game, nameOf(this.site, game.settings.agent)) : nothing;
    return html`<div class="play-columns">
      ${this.#kinds(game)}
      <div class="play-area ${game.frame.race ? "with-race" : ""} ${game.frame.person.rates ? "modern" : ""}">
        ${this.#playfield(game)} ${touchPad(this.#run(game))} ${this.#controls(game)}
        <div class="sideline">${rival} ${coachPanel(game, this.#preferences, this.#linked.failure)}</div>
      </div>
      ${isReviewed ? reviewSection(game, this.#preferences.keys, { worst: this.#worst, found, retry }) : nothing}
      <div class="stack play-form">${settingsForm(this.site, game, this.#actions, this.#keysForm.render())}</div>
    </div>
    ${this.#offer(game)}`;
  }

  #refusal(cause: Sayable): unknown {
    const label = this.#linked.game ? t("Go back to your game") : t("Start a new game");
    return html`${errorNote(t("The game in this link cannot be played: {cause}", { cause }))}
      <div><button @click=${() => this.#linked.dismissRefusal()}>${label}</button></div>`;
  }

  override render(): unknown {
    const { game, refusal: cause } = this.#linked;
    return html`<div class="intro">
        <h1>${t("Play it yourself")}</h1>
        <p>${t("Ask for a hint, let the coach explain your mistakes, and undo a move to try again.")}</p>
      </div>
      ${cause ? this.#refusal(cause) : game && this.#game(game)}`;
  }
}
