// <stack-lab>, with its public methods and properties. `docs/embedding.md` is its manual.

import { type PropertyDeclarations, unsafeCSS } from "lit";
import { useLanguageOf } from "../../engine/language";
import { causeOf } from "../../engine/protocol";
import type { GameView, Report, Settings, WatchedView } from "../../engine/types";
import { msg, refusal, type Sayable } from "../../engine/words";
import { Timeline } from "../../playback/timeline";
import { Transport } from "../../playback/transport";
import { type GameState, WatchedGame } from "../../playback/watched-game";
import { CallOuts } from "../../ui/board/call-out";
import { FocusKeeper } from "../../ui/focus-keeper";
import { ignoreSecondClicks } from "../../ui/forms/buttons";
import { TranslatedElement } from "../../ui/light-element";
import { Delay, reducedMotion } from "../../ui/motion";
import { areEqual, changed, isOn, PROGRESS_KEYS, refuse } from "../../ui/settings";
import theme from "../../ui/theme.css";
import type { ClipOptions, GameSubject } from "../clip/subject";
import { ATTRIBUTES, applySettings, attributeWarnings, DEFAULT_AGENT, settingsOf } from "../common/attributes";
import { followBackground } from "../common/auto-theme";
import { clipOf } from "../common/clip";
import styles from "../common/element.css";
import { emit, reportError, reportOf, WarningLog } from "../common/events";
import type { Proposal } from "../common/goal-picker";
import type { Hosting } from "../common/hosting";
import { figurePart } from "../common/parts";
import type { Fault, Figures, SabotageTools } from "./context";
import { layout } from "./layout";
import { PartLoader } from "./part-loader";
import { SettingsQueue } from "./settings-queue";
import { readShow } from "./show-attribute";
import { Inspector } from "./why/inspector";
import whyStyles from "./why/why.css";

/** How long a lost game stays on show before `loop` starts the next. */
const LOOP_REST_MS = 1200;

export class StackLab extends TranslatedElement {
  static override styles = [theme, styles, whyStyles].map(unsafeCSS);

  // Declaring `agent` and `sabotage` makes Lit take up values that were set before this script ran.
  static override properties: PropertyDeclarations = {
    agent: { attribute: false, noAccessor: true },
    sabotage: { attribute: false, noAccessor: true },
    hosting: { attribute: false },
    fault: { state: true },
  };

  static override get observedAttributes(): string[] {
    // biome-ignore lint/complexity/noThisInStatic: Lit prepares the class in its own getter.
    return [...super.observedAttributes, ...ATTRIBUTES];
  }

  declare hosting: Hosting | undefined;
  declare private fault: Fault | undefined;
  /** True while the game is paused only because the C slider is being dragged. For the site. */
  isHeld = false;
  /** Arranges the sections of the element. The site may replace it. */
  layout = layout;

  #game = new WatchedGame({
    changed: () => this.requestUpdate(),
    advanced: (turn, previous) => this.#announce(turn, previous),
    failed: (error) => this.#fail(error),
  });
  #settingsQueue = new SettingsQueue(this, this.#game);
  #inspector = new Inspector(this.#game, () => this.requestUpdate());
  #figureHost = { element: this, game: this.#game, propose: (proposal: Proposal) => this.#propose(proposal) };
  #figures = new PartLoader<Figures>(this.#figureHost);
  #sabotageTools = new PartLoader<SabotageTools>(this.#figureHost);
  #timeline = new Timeline(msg("Danger over time"), () => this.requestUpdate());
  #transport: Transport = new Transport(this, {
    autoplays: () => isOn(this.getAttribute("autoplay")),
    start: () => this.#followAttributes(),
    run: (isRunning) => {
      this.#game.isRunning = isRunning;
    },
    step: () => this.#settingsQueue.settled.then(() => this.#game.step()),
    restart: () =>
      this.#game.state
        ? this.#settingsQueue.restart().catch((error) => this.#fail(error))
        : this.#settingsQueue.settled,
    release: () => this.#release(),
  });
  #loop = new Delay();
  /** True while `open` sets the attributes, which then must not start a game of their own. */
  #isOpening = false;
  /** The record that the last `record` event was about. */
  #announced = "";
  #callOuts = new CallOuts();
  #log = new WarningLog();

  constructor() {
    super();
    new FocusKeeper(this);
    ignoreSecondClicks(this);
    const follow = () => followBackground(this);
    this.addController({ hostConnected: follow, hostDisconnected: follow });
  }

  /** The spec of the agent in play. */
  get agent(): string {
    return this.#game.state?.turn.agent ?? this.getAttribute("agent") ?? DEFAULT_AGENT;
  }

  set agent(spec: string) {
    this.setAttribute("agent", spec);
  }

  /** Every change that was made to the game. Setting it plays the game from its first piece, with those changes. */
  get sabotage(): string {
    return (this.#game.state ? this.#game.state.turn.sabotage : this.getAttribute("sabotage")) ?? "";
  }

  set sabotage(changes: string | null | undefined) {
    const before = this.settings;
    applySettings(this, changes ? { sabotage: changes } : {}, PROGRESS_KEYS);
    // The game may have had further changes since the attribute was set.
    if (this.#game.state && areEqual(before, this.settings)) this.reset();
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

  /** The `frame` that the next step will show, or undefined if there is none or this is aborted. For the duel. */
  async peek(signal: AbortSignal): Promise<GameView | undefined> {
    return (await this.#game.peek(signal))?.game;
  }

  /** Whether the attributes were refused. For the site. */
  get hasFault(): boolean {
    return this.fault !== undefined;
  }

  get paused(): boolean {
    return this.#transport.paused;
  }

  /** Whether the element is on screen in a visible tab. For its figures. */
  get isVisible(): boolean {
    return this.#transport.isVisible;
  }

  /** The attributes that are set. */
  get settings(): Settings {
    return settingsOf(this);
  }

  play(): void {
    this.#transport.play();
  }

  pause(): void {
    this.#transport.pause();
  }

  /** Starts the same game again. */
  reset(): Promise<void> {
    return this.#transport.reset();
  }

  /** Pauses and plays one piece. Settles when it has landed, with whether there was one to play. */
  step(): Promise<boolean> {
    return this.#transport.step();
  }

  /** Pauses and goes back one piece. For the keys of full screen. */
  stepBack(): void {
    this.pause();
    this.#game.seek(this.state.pieces - 1);
  }

  /** Replaces the next piece that will come into the agent's hand. */
  async deal(piece: string): Promise<void> {
    this.#check("piece", piece, /^[IOTSZJL]$/i, msg("one of {options}", { options: [..."IOTSZJL"] }));
    await this.#sabotage(piece);
  }

  /** Raises garbage rows before the next move. */
  async addGarbage(rows = 1): Promise<void> {
    this.#check("rows", rows, /^\d+$/, msg("a whole number"));
    await this.#sabotage(`g${rows}`);
  }

  /** Fills or empties a cell, counted from 0 at the left and at the floor. */
  async toggleCell(x: number, y: number): Promise<void> {
    this.#check("x,y", [x, y], /^\d,\d+$/, msg("two whole numbers, with x from 0 to 9"));
    await this.#sabotage(`c${x}${y}`);
  }

  /** A GIF or a video of the figure, as it plays on from where it stands. */
  clip(options?: ClipOptions): Promise<Blob> {
    return clipOf(this, options);
  }

  /** What a clip is drawn from. For the `clip` part. */
  async clipSubject(): Promise<GameSubject> {
    return { kind: "game", state: await this.#loaded() };
  }

  /**
   * Takes these attributes, and shows exactly the game that they give, as a fresh page would. For the site.
   * Restart returns to the turn `start`, which is written as `from` is, or else to the first piece.
   */
  open(settings: Settings, start?: string): Promise<void> {
    const before = this.record;
    if (!before) {
      // Until there is a game, the attributes give the element its size.
      this.#isOpening = true;
      this.holdBack();
      applySettings(this, changed(settings, { from: undefined }));
      this.#isOpening = false;
    }
    // The current game is not restarted if it is the one that the settings give.
    const isOnShow = (record: Settings) => {
      const now = this.#game.record(!isOn(settings.autoplay) || reducedMotion.matches);
      const isSame = (other?: Settings) => other && areEqual(changed(other, { agent: record.agent }), record);
      const isAtThatTurn = (this.frame?.snapshot ?? undefined) === record.from;
      return Boolean(isSame(now) && (isAtThatTurn || (isSame(before) && before?.agent === record.agent)));
    };
    const opened = this.#settingsQueue.open(settings, start, isOnShow).then(() => {
      this.#transport.forgetCommand();
      this.#transport.update();
      this.#announced = this.#announcement;
    });
    return this.#report(opened);
  }

  /** Stops the element from starting its default game. The site calls this for a damaged link. */
  holdBack(): void {
    this.#transport.hasStarted = true;
  }

  /** Shows an error from outside, such as that of a damaged link. `undefined` clears it. */
  showError(error: unknown): void {
    if (error === undefined) this.#followAttributes();
    else this.#fail(error);
    this.holdBack();
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (old === value) return;
    if (name === "autoplay") this.#transport.forgetCommand();
    if (this.#transport.hasStarted && !this.#isOpening) this.#followAttributes();
    this.#transport.update();
  }

  get #warnings(): Sayable[] {
    return [...attributeWarnings(this), ...(this.#game.state?.understanding.warnings ?? [])];
  }

  get #announcement(): string {
    return JSON.stringify([this.record, this.paused]);
  }

  #followAttributes(): void {
    this.#report(this.#settingsQueue.followAttributes());
  }

  /** Throws if a script has given a bad argument. */
  #check(name: string, value: unknown, pattern: RegExp, allowed: Sayable): void {
    useLanguageOf(this);
    if (!pattern.test(`${value}`)) refuse(name, allowed, `${value}`);
  }

  /** Makes a change that is written as in the `sabotage` attribute, but without its turn. */
  async #sabotage(change: string): Promise<void> {
    await this.#loaded();
    await this.#game.sabotage(change);
  }

  /** The game, once the attributes are in force. It is loaded even if the element is out of sight. */
  async #loaded(): Promise<GameState> {
    this.#transport.start();
    await this.#settingsQueue.settled;
    if (!this.#game.state) throw this.fault?.error ?? refusal("There is no game.");
    return this.#game.state;
  }

  #release(): void {
    if (this.hosting?.keepsGame) return;
    this.#transport.hasStarted = false;
    this.#settingsQueue.settled.then(() => this.#transport.hasStarted || this.#game.close());
  }

  /** Shows a request's failure at the top of the element, since there is no control to show it beside. */
  async #report(request: Promise<void>): Promise<void> {
    try {
      await request;
      this.fault = undefined;
    } catch (error) {
      this.#fail(error);
    }
  }

  #fail(error: unknown): void {
    // Attributes that change together each fail with the same message, which is reported once.
    reportError(this, error, this.fault?.message);
    this.fault = { error, message: causeOf(error) };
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

  /** Rethrows a refusal, so that the control that made the change can show it. */
  async #propose(proposal: Proposal): Promise<void> {
    try {
      await this.#settingsQueue.propose(proposal);
    } catch (error) {
      reportError(this, error);
      throw error;
    }
    this.fault = undefined;
    emit(this, "change", this.settings);
  }

  #planNextGame(): void {
    const { settings, understanding } = this.#game.state ?? {};
    const isDue = this.ended && isOn(settings?.loop) && this.#transport.isRunning;
    const goOn = () => this.#report(this.#settingsQueue.propose({ changes: { seed: understanding?.next_seed } }));
    this.#loop.follow(isDue, LOOP_REST_MS, () => (this.hosting?.replays ? this.reset() : goOn()));
  }

  override willUpdate(): void {
    const { state } = this.#game;
    const { parts, figures } = readShow(state?.settings ?? {});
    this.#inspector.seeksNotes = figures.length > 0 && Boolean(state?.understanding.agent.has_changed);
    this.#inspector.follow(parts.includes("why"));
    const wanted = readShow(this.#transport.hasStarted ? this.settings : {});
    this.#figures.follow(wanted.figures[0] && figurePart(wanted.figures[0]));
    this.#sabotageTools.follow(wanted.parts.find((part) => part === "sabotage"));
    if (state && parts.includes("timeline")) {
      const { earliest, state: last } = state.latest.game;
      this.#timeline.follow(state.latest, () => [state.watch.call("dangers", earliest, last.pieces)]);
    }
    this.#planNextGame();
  }

  override render(): unknown {
    return this.layout({
      ...this.#figureHost,
      inspector: this.#inspector,
      figureLoader: { figures: this.#figures.current, error: this.#figures.error ?? this.#sabotageTools.error },
      sabotage: this.#sabotageTools.current,
      timeline: this.#timeline,
      fault: this.fault,
      warnings: this.#warnings,
      words: this.#callOuts.words(this.frame, this.paused),
    });
  }

  override updated(): void {
    this.#figures.update();
    this.#sabotageTools.update();
    this.#log.write(this.#warnings);
    // Pending changes are about to replace the record, so the event waits for them.
    this.#settingsQueue.settled.then(() => {
      const { record } = this;
      if (!record || this.#announcement === this.#announced) return;
      this.#announced = this.#announcement;
      emit(this, "record", record);
    });
  }
}
