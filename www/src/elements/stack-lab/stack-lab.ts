// <stack-lab>: the public face of the element. `docs/embedding.md` is its manual.

import { LitElement, type PropertyDeclarations, unsafeCSS } from "lit";
import { Unsupported } from "../../engine/launch";
import { messageOf } from "../../engine/protocol";
import type { GameView, Report, Settings, WatchedView } from "../../engine/types";
import { Presence } from "../../playback/presence";
import { DangerLine } from "../../playback/timeline";
import { WatchedGame } from "../../playback/watched-game";
import { CallOuts } from "../../ui/board/call-out";
import { FocusKeeper } from "../../ui/focus-keeper";
import { ignoreSecondClicks } from "../../ui/forms/buttons";
import { Delay, IDLE_STEP_MS, reducedMotion, sleep } from "../../ui/motion";
import type { SavedPlayer } from "../../ui/player-name";
import { areEqual, changed, isOn } from "../../ui/settings";
import theme from "../../ui/theme.css";
import { ATTRIBUTES, applySettings, attributeWarnings, DEFAULT_AGENT, settingsOf } from "../common/attributes";
import styles from "../common/element.css";
import { emit, reportOf, WarningLog } from "../common/events";
import type { Fault } from "./context";
import { FigureLoader } from "./figure-loader";
import { layout } from "./layout";
import { type Proposal, SettingsQueue } from "./settings-queue";
import { readShow } from "./show-attribute";
import { Inspector } from "./why/inspector";
import whyStyles from "./why/why.css";

/** How long a lost game stays on show before `loop` starts the next. */
const LOOP_REST_MS = 1200;

/** What a view of the site can ask of its element. It may change between releases. */
export interface Hosting {
  /** The game and its timeline last while the element is out of the page. */
  keepsGame?: boolean;
  /** `loop` plays the same game again, and does not go on to the next seed. */
  replays?: boolean;
  /** The view steps the game itself, so the element offers no way to play it. */
  isDriven?: boolean;
  /** The board is as wide as the element, however high that makes it. */
  fillsWidth?: boolean;
  /** The view shows the warnings itself. */
  hidesWarnings?: boolean;
  /** Weights that the picker offers, and that are called by their names. */
  players?: readonly SavedPlayer[];
}

export class StackLab extends LitElement {
  static override styles = [theme, styles, whyStyles].map(unsafeCSS);

  // Declaring `agent` makes Lit take up a value that was set before this script ran.
  static override properties: PropertyDeclarations = {
    agent: { attribute: false, noAccessor: true },
    hosting: { attribute: false },
    fault: { state: true },
  };

  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: Lit prepares the class in its own getter.
    return [...super.observedAttributes, ...ATTRIBUTES];
  }

  declare hosting: Hosting | undefined;
  declare private fault: Fault | undefined;
  /** It is paused only until a drag of C ends. For the site. */
  isHeld = false;

  #game = new WatchedGame({
    changed: () => this.requestUpdate(),
    advanced: (turn, previous) => this.#announce(turn, previous),
    failed: (error) => this.#fail(error),
  });
  #settingsQueue = new SettingsQueue(this, this.#game);
  #inspector = new Inspector(this.#game, () => this.requestUpdate());
  #figureLoader = new FigureLoader([this, this.#game, (proposal) => this.#propose(proposal)], () => {
    if (this.#figureLoader.error) emit(this, "error", { message: this.#figureLoader.error });
    this.requestUpdate();
  });
  #dangerLine = new DangerLine(() => this.requestUpdate());
  #presence = new Presence(
    this,
    () => this.#sync(),
    () => this.#release(),
  );
  #hasStarted = false;
  #isFollowing = true;
  #wantsToPlay = false;
  #rest = new Delay(LOOP_REST_MS);
  /** The record that the last `record` event was about. */
  #announced = "";
  #callOuts = new CallOuts();
  #log = new WarningLog();

  constructor() {
    super();
    new FocusKeeper(this);
    ignoreSecondClicks(this);
  }

  /** The spec of the agent in play. */
  get agent(): string {
    return this.#game.state?.turn.agent ?? this.getAttribute("agent") ?? DEFAULT_AGENT;
  }

  set agent(spec: string) {
    this.setAttribute("agent", spec);
  }

  get state(): Report {
    return reportOf(this.frame);
  }

  /** Whether the game was lost or its queue has run out. */
  get ended(): boolean {
    return Boolean(this.frame?.ending);
  }

  /** The attributes that give the game on screen. While it is paused, they start it at the turn on show. */
  get record(): Settings | undefined {
    return this.#game.record(this.paused);
  }

  /** All that is known of the turn on show. It is for the site, and may change between releases. */
  get frame(): GameView | undefined {
    return this.#game.state?.turn.game;
  }

  /** The `frame` that the next step will show, unless there is none or `isWanted` says no. For the duel. */
  async peek(isWanted: () => boolean): Promise<GameView | undefined> {
    return (await this.#game.peek(isWanted))?.game;
  }

  /** Whether the attributes were refused. For the site. */
  get hasFault(): boolean {
    return this.fault !== undefined;
  }

  get paused(): boolean {
    return !this.#wantsToPlay;
  }

  /** The attributes that are set. */
  get settings(): Settings {
    return settingsOf(this);
  }

  play(): void {
    this.#wantsToPlay = true;
    this.#sync();
  }

  pause(): void {
    this.#wantsToPlay = false;
    this.#sync();
  }

  /** Starts the same game again. */
  async reset(): Promise<void> {
    const hadStarted = this.#hasStarted && this.#game.state;
    this.#start();
    await (hadStarted
      ? this.#settingsQueue.restart().catch((error) => this.#fail(error))
      : this.#settingsQueue.settled);
    this.#presence.expectDeparture();
  }

  /** Pauses and plays one piece. Settles when it has landed, with whether there was one to play. */
  async step(): Promise<boolean> {
    this.pause();
    this.#start();
    await this.#settingsQueue.settled;
    const hasPlayed = await this.#game.step();
    if (!hasPlayed) await sleep(IDLE_STEP_MS);
    this.#presence.expectDeparture();
    return hasPlayed;
  }

  /** Takes these attributes, and shows exactly the game that they give, as a fresh page would. For the site. */
  open(settings: Settings): Promise<void> {
    const before = this.record;
    if (!before) {
      // Until there is a game, the attributes give the element its size.
      this.#hasStarted = true;
      this.#isFollowing = false;
      applySettings(this, changed(settings, { from: undefined }));
      this.#isFollowing = true;
    }
    // The game goes on undisturbed if it is already that one, whether or not it is paused from now on.
    const isOnShow = (record: Settings) => {
      const now = this.#game.record(!autoplays(settings.autoplay));
      const isSame = (other?: Settings) => other && areEqual(changed(other, { agent: record.agent }), record);
      const isAtThatTurn = (this.frame?.snapshot ?? undefined) === record.from;
      return Boolean(isSame(now) && (isAtThatTurn || (isSame(before) && before?.agent === record.agent)));
    };
    const opened = this.#settingsQueue.open(settings, isOnShow).then(() => {
      this.#wantsToPlay = autoplays(settings.autoplay);
      this.#sync();
      this.#announced = this.#announcement;
    });
    return this.#report(opened);
  }

  /** Starts no first game, since it would be some other game than the one that a damaged link meant. */
  holdBack(): void {
    this.#hasStarted = true;
  }

  /** Shows an error from outside, such as that of a damaged link, or takes it back. */
  showError(error: unknown): void {
    if (error === undefined) this.#report(this.#settingsQueue.followAttributes());
    else this.#fail(error);
    this.holdBack();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#presence.connect();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#presence.disconnect();
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === "autoplay") this.#wantsToPlay = autoplays(value);
    if (this.#hasStarted && this.#isFollowing) this.#report(this.#settingsQueue.followAttributes());
    this.#sync();
  }

  get #warnings(): string[] {
    return [...attributeWarnings(this), ...(this.#game.state?.understanding.warnings ?? [])];
  }

  get #announcement(): string {
    return JSON.stringify([this.record, this.paused]);
  }

  #start(): void {
    if (!this.#hasStarted) this.#report(this.#settingsQueue.followAttributes());
    this.#hasStarted = true;
  }

  #release(): void {
    if (this.hosting?.keepsGame) return;
    this.#hasStarted = false;
    this.#settingsQueue.settled.then(() => this.#hasStarted || this.#game.close());
  }

  #sync(): void {
    if (this.#presence.isVisible) this.#start();
    this.#game.isRunning = this.#wantsToPlay && this.#presence.isVisible;
    this.requestUpdate();
  }

  /** Shows a request's failure at the top of the element, since no control asked for it. */
  async #report(request: Promise<void>): Promise<void> {
    try {
      await request;
      this.fault = undefined;
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    const message = messageOf(error);
    // Several attributes that change together are each followed, and fail alike.
    if (message !== this.fault?.message) emit(this, "error", { message });
    this.fault = { message, isUnsupported: error instanceof Unsupported };
  }

  #announce({ game }: WatchedView, previous: WatchedView): void {
    const { state, landing } = game;
    if (previous.game.state.pieces === 0) this.#callOuts.forget();
    if (state.pieces > previous.game.state.pieces) {
      emit(this, "move", { ...state, piece: landing?.piece, cells: landing?.cells });
    }
    this.#callOuts.note(game);
    if (state.over) emit(this, "gameover", state);
  }

  /** A refusal goes back to the control, which shows it. */
  async #propose(proposal: Proposal): Promise<void> {
    try {
      await this.#settingsQueue.propose(proposal);
    } catch (error) {
      emit(this, "error", { message: messageOf(error) });
      throw error;
    }
    this.fault = undefined;
    emit(this, "change", this.settings);
  }

  #planNextGame(): void {
    const { settings, understanding } = this.#game.state ?? {};
    const isDue = this.ended && isOn(settings?.loop) && !this.paused && this.#presence.isVisible;
    const goOn = () => this.#report(this.#settingsQueue.propose({ changes: { seed: understanding?.next_seed } }));
    this.#rest.follow(isDue, () => (this.hosting?.replays ? this.reset() : goOn()));
  }

  override willUpdate(): void {
    const { parts } = readShow(this.#game.state?.settings ?? {});
    this.#inspector.follow(parts.includes("why"));
    this.#figureLoader.follow(this.#hasStarted ? readShow(this.settings).figures[0] : undefined);
    if (parts.includes("timeline")) this.#dangerLine.follow(this.#game.state);
    this.#planNextGame();
  }

  override render(): unknown {
    return layout({
      element: this,
      game: this.#game,
      inspector: this.#inspector,
      figureLoader: this.#figureLoader,
      dangerLine: this.#dangerLine,
      fault: this.fault,
      warnings: this.#warnings,
      words: this.#callOuts.words(this.frame, this.paused),
      propose: (proposal) => this.#propose(proposal),
    });
  }

  override updated(): void {
    this.#figureLoader.update();
    this.#log.write(this.#warnings);
    // While changes are on their way the record is about to be replaced, so it is announced once they are in force.
    this.#settingsQueue.settled.then(() => {
      const { record } = this;
      if (!record || this.#announcement === this.#announced) return;
      this.#announced = this.#announcement;
      emit(this, "record", record);
    });
  }
}

function autoplays(attribute: string | null | undefined): boolean {
  return isOn(attribute) && !reducedMotion.matches;
}
