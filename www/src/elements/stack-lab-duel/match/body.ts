// What is inside <stack-lab-duel mode="versus">. `docs/versus.md` is its manual.
//
// The attributes say where a match starts, and `record` what it has come to. Whatever begins another match does so by
// changing the attributes.

import { html, nothing } from "lit";
import { messageOf } from "../../../engine/protocol";
import type { Changes, GameView, Report, Settings } from "../../../engine/types";
import { counted } from "../../../ui/format";
import { ignoreSecondClicks } from "../../../ui/forms/buttons";
import { errorNote, warningNotes } from "../../../ui/forms/guarded";
import { IDLE_STEP_MS, reducedMotion, sleep } from "../../../ui/motion";
import { playerName } from "../../../ui/player-name";
import { areEqual, changed, isOn, pick, removing } from "../../../ui/settings";
import { storage } from "../../../ui/storage";
import { applySettings } from "../../common/attributes";
import { emit, reportOf } from "../../common/events";
import { DuelBody } from "../body";
import type { Pair } from "../setup";
import { AttackAnimation } from "./attack-animation";
import { emptySide, matchBoards } from "./boards";
import { HumanMatchPanel } from "./human-match-panel";
import { LadderResults } from "./ladder-results";
import { MatchViewer } from "./match-viewer";
import { type MatchHost, type MatchHosting, type MatchPanel, SIDES, type SideIndex, winnerOf } from "./panel";
import { hasReader, MATCH_KEYS, type MatchSetup, matchSettings, matchWarnings, readMatchSetup } from "./setup";

const ROLES = ["agent", "rival"] as const;

/** One serves the whole page, since storage may be forbidden. */
const results = new LadderResults(storage);

const isHumanMatch = ({ has_reader, is_open }: MatchSetup) => has_reader && is_open;

export class MatchBody extends DuelBody implements MatchHost {
  declare readonly tag: HTMLElement & { hosting?: MatchHosting };
  setup: MatchSetup | undefined;
  #panel: MatchPanel | undefined;
  /** Why the present attributes are not in force, or why the match has stopped. */
  #fault: string | undefined;
  #attacks = new AttackAnimation();
  /** The attributes as they were last seen, and the work of putting them in force while it lasts. */
  #seen: Settings = {};
  #settling: Promise<void> | undefined;
  #hasStarted = false;
  /** The attributes are to start a match, even if they are those that started this one. */
  #isStale = false;
  /** Whether it was last asked to play or to pause. Until it is, `autoplay` decides. */
  #wish: boolean | undefined;
  #usualLevel: number | undefined;
  /** What the last events were about. */
  #announced = { record: "", hasEnded: false };
  /** The last fight in progress that another match has replaced. */
  #replaced: { record: Settings; opponent: string; pieces: number } | undefined;
  /** The seed of the last fight that was fought here, by which its replay is known. */
  #humanMatchSeed: string | undefined;
  #reload = (): void => {
    results.reload();
    this.#panel?.reload?.();
    this.requestUpdate();
  };

  constructor(tag: HTMLElement) {
    super(tag);
    ignoreSecondClicks(this);
    this.follow();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#reload();
    addEventListener("storage", this.#reload);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("storage", this.#reload);
  }

  /** A fight never starts by itself. */
  get paused(): boolean {
    const isByHuman = this.setup ? isHumanMatch(this.setup) : hasReader(this.#seen);
    return !(this.#wish ?? (isOn(this.#seen.autoplay) && !reducedMotion.matches && !isByHuman));
  }

  get ended(): boolean {
    return Boolean(this.#panel?.outcome);
  }

  get winner(): (typeof ROLES)[number] | undefined {
    const side = winnerOf(this.#panel?.outcome);
    return side === undefined ? undefined : ROLES[side];
  }

  get state(): { agent: Report; rival: Report } {
    const [agent, rival] = this.#panel?.sides ?? [];
    return { agent: reportOf(agent?.game), rival: reportOf(rival?.game) };
  }

  get record(): Settings | undefined {
    return this.#panel?.sides && { ...this.#panel.record };
  }

  get frame(): GameView | undefined {
    return this.#panel?.sides?.[0].game;
  }

  get names(): Pair<string> {
    if (!this.setup) return ["", ""];
    const { settings, specs, agents, level, has_reader } = this.setup;
    const named = (side: SideIndex) => playerName(specs[side], agents[side], this.tag.hosting?.players ?? []);
    const person = isHumanMatch(this.setup) ? "You" : "Challenger";
    return [
      settings["agent-name"] || (level?.name ?? named(0)),
      settings["rival-name"] || (has_reader ? person : named(1)),
    ];
  }

  play(): void {
    this.#ask(true);
  }

  pause(): void {
    this.#ask(false);
  }

  async step(): Promise<boolean> {
    this.pause();
    await this.#start();
    const hasPlayed = (await this.#panel?.step()) ?? false;
    if (!hasPlayed) await sleep(IDLE_STEP_MS);
    await this.updateComplete;
    this.presence.expectDeparture();
    return hasPlayed;
  }

  async reset(): Promise<void> {
    await this.#start();
    await this.#panel?.restart();
    await this.#start();
    this.presence.expectDeparture();
  }

  propose(changes: Changes): void {
    this.#noteReplaced();
    applySettings(this.tag, changed(this.#panel?.record ?? {}, changes), MATCH_KEYS);
    this.#isStale = true;
    if (hasReader(this.#seen)) this.pause();
    this.follow();
    this.#settle();
  }

  fail(error: unknown): void {
    const message = messageOf(error);
    if (message !== this.#fault) emit(this.tag, "error", { message });
    this.#fault = message;
    this.requestUpdate();
  }

  override retire(): void {
    super.retire();
    this.#close();
  }

  override render(): unknown {
    const empty = () =>
      html`<div class="match-stage"><div class="board-area">${matchBoards(SIDES.map(emptySide))}</div></div>`;
    return html`<div class="frame">
      ${errorNote(this.#fault)}
      <div class="match ${this.setup?.has_reader ? "with-reader" : ""}">${this.#panel?.render() ?? empty()}</div>
      ${warningNotes([...matchWarnings(this.tag), ...(this.setup?.warnings ?? [])])}
      ${this.#offer()}
    </div>`;
  }

  override updated(): void {
    const { tag, record, ended, paused } = this;
    this.#attacks.follow(this, this.#panel?.sides);
    const before = this.#announced;
    // A match that is about to be replaced, or is still on its way to the step that it opens at, has nothing to say.
    if (!record || this.#settling) return;
    this.#announced = { record: JSON.stringify([record, paused]), hasEnded: ended };
    if (this.#announced.record !== before.record) emit(tag, "record", record);
    if (ended && !before.hasEnded) emit(tag, "gameover", { ...this.state, winner: this.winner });
  }

  /** A fight in which the person has yet to move leaves the offer of the one before standing. */
  #noteReplaced(): void {
    const panel = this.#panel instanceof HumanMatchPanel && !this.ended ? this.#panel : undefined;
    if (panel?.pieces === 0) return;
    this.#replaced = panel && { record: panel.record, opponent: this.names[0], pieces: panel.pieces };
  }

  /** The way back to a fight that has just been replaced. */
  #offer(): unknown {
    const [replaced, panel] = [this.#replaced, this.#panel];
    if (!replaced || !(panel instanceof HumanMatchPanel) || !panel.sides || panel.pieces > 0) return nothing;
    const restore = () => {
      this.propose({ ...removing(MATCH_KEYS), ...replaced.record });
      this.#replaced = undefined;
    };
    return html`<div class="row notice fight-offer ${this.paused ? "" : "in-play"}" role="status">
      <span>This is a new match. You left your fight against ${replaced.opponent} after
        ${counted(replaced.pieces, "piece")}.</span>
      <button @click=${restore}>Bring it back</button>
    </div>`;
  }

  #ask(toPlay: boolean): void {
    this.follow();
    this.#wish = toPlay;
    this.#sync();
  }

  #sync(): void {
    if (!this.#settling || this.paused) this.#panel?.run(!this.paused, this.presence.isVisible);
    this.requestUpdate();
  }

  protected wake(): void {
    if (this.presence.isVisible && !this.#hasStarted) this.#start();
    this.#sync();
  }

  protected release(): void {
    if (!this.tag.hosting?.keepsGame) this.#close();
  }

  #close(): void {
    this.#hasStarted = false;
    this.#panel?.close();
    this.#panel = undefined;
    this.setup = undefined;
  }

  /** Settles when the attributes are in force. */
  async #start(): Promise<void> {
    if (!this.#hasStarted) {
      this.#hasStarted = true;
      this.#settle();
    }
    this.follow();
    while (this.#settling) await this.#settling;
  }

  protected follow(): void {
    const [before, settings] = [this.#seen, matchSettings(this.tag)];
    const isOther = !areEqual(pick(before, MATCH_KEYS), pick(settings, MATCH_KEYS));
    if (before.autoplay !== settings.autoplay || (isOther && hasReader(settings))) this.#wish = undefined;
    this.#seen = settings;
    if (!areEqual(before, settings)) this.#settle();
    this.requestUpdate();
  }

  /** The latest work takes the place of any other, such as that of reaching a late step. */
  #settle(): void {
    if (!this.#hasStarted) return;
    const isLatest = () => this.#settling === settling && this.#hasStarted;
    const settling: Promise<void> = this.#adopt(isLatest).then(() => {
      if (this.#settling === settling) this.#settling = undefined;
      this.#sync();
    });
    this.#settling = settling;
  }

  /** Bad attributes leave the last good ones in force. */
  async #adopt(isLatest: () => boolean): Promise<void> {
    const usualLevel = (levels: number) => {
      this.#usualLevel ??= results.next(levels);
      return this.#usualLevel;
    };
    try {
      const setup = await readMatchSetup(this.#seen, usualLevel);
      if (!isLatest()) return;
      const goesOn = !this.#isStale && this.setup && areEqual(this.setup.record, setup.record);
      this.setup = setup;
      this.#fault = undefined;
      if (!goesOn) this.#openPanel(setup);
      await this.#panel?.opened;
    } catch (error) {
      if (isLatest()) this.fail(error);
    }
  }

  #openPanel(setup: MatchSetup): void {
    this.#isStale = false;
    this.#panel?.close();
    if (isHumanMatch(setup)) {
      this.#humanMatchSeed = setup.record.seed;
      this.#panel = new HumanMatchPanel(setup, this, results);
    } else {
      // A replay that an author has put in a post is only watched, and keeps the height that was held for it.
      const isReviewed = setup.record.seed === this.#humanMatchSeed || this.tag.hosting?.reviewsReplays;
      this.#panel = new MatchViewer(setup, this, setup.has_reader && isReviewed ? results : undefined);
    }
    this.#attacks = new AttackAnimation();
    this.requestUpdate();
  }
}
