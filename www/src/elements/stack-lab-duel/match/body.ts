// What is inside <stack-lab-duel mode="versus">. `docs/versus.md` is its manual.
//
// The attributes say where a match starts, and `record` says where it is now. To start another match, change the
// attributes.

import { html, nothing } from "lit";
import { useLanguageOf } from "../../../engine/language";
import { LatestRequest } from "../../../engine/latest-request";
import type { Changes, Report, Ruleset, Settings } from "../../../engine/types";
import { msg, refusal, t, words } from "../../../engine/words";
import { Transport } from "../../../playback/transport";
import { ignoreSecondClicks } from "../../../ui/forms/buttons";
import { errorNote, warningNotes } from "../../../ui/forms/guarded";
import { whileConnected } from "../../../ui/light-element";
import { playerName } from "../../../ui/player-name";
import { areEqual, changed, isOn, pick, removing } from "../../../ui/settings";
import { storage } from "../../../ui/storage";
import type { MatchSubject } from "../../clip/subject";
import { applySettings } from "../../common/attributes";
import { emit, reportOf } from "../../common/events";
import { fullScreenButton } from "../../common/full-screen-button";
import { onStepKey, type StepKey } from "../../common/full-screen-names";
import { DuelBody } from "../body";
import type { Pair } from "../setup";
import { AttackAnimation } from "./attack-animation";
import { emptySide, matchBoards } from "./boards";
import { humanMatchLayout } from "./human-match-layout";
import { HumanMatchPanel } from "./human-match-panel";
import { LadderResults } from "./ladder-results";
import { MatchViewer } from "./match-viewer";
import { type MatchHost, SIDES, type SideIndex, winnerOf } from "./panel";
import { hasHuman, MATCH_KEYS, type MatchSetup, matchSettings, matchWarnings, readMatchSetup } from "./setup";

const ROLES = ["agent", "rival"] as const;

/** All tags on the page share these, so that they agree even if storage is forbidden. */
const ladders: Record<Ruleset, LadderResults> = {
  guideline: new LadderResults(storage),
  tetrio: new LadderResults(storage, "tetrio"),
};

const isHumanMatch = ({ has_human, is_open }: MatchSetup) => has_human && is_open;

export class MatchBody extends DuelBody implements MatchHost {
  setup: MatchSetup | undefined;
  protected readonly transport: Transport = new Transport(this, {
    // A match that a person plays never starts by itself.
    autoplays: () => isOn(this.#seen.autoplay) && !(this.setup ? isHumanMatch(this.setup) : hasHuman(this.#seen)),
    start: () => this.#settle(),
    run: () => {
      if (!this.#settling || this.paused) this.#panel?.run(!this.paused, this.transport.isVisible);
    },
    step: () => this.#step(),
    restart: () => this.#restart(),
    release: () => this.tag.hosting?.keepsGame || this.#close(),
  });
  #panel: MatchViewer | HumanMatchPanel | undefined;
  #attacks = new AttackAnimation();
  /** The attributes as last read, and the pending work of putting them in force. */
  #seen: Settings = {};
  #settling: Promise<void> | undefined;
  #adoption = new LatestRequest();
  /** Start a new match from the attributes, even if they have not changed. */
  #isStale = false;
  #usualLevels: Partial<Record<Ruleset, number>> = {};
  /** The state at the last `record` and `gameover` events. */
  #announced = { record: "", hasEnded: false };
  /** The person's last unfinished match that a new one has replaced. */
  #replaced: { record: Settings; setup: MatchSetup; pieces: number } | undefined;
  /** The seed of the last match that a person played here. Its replay gets a review. */
  #humanMatchSeed: string | undefined;

  constructor(tag: HTMLElement) {
    super(tag);
    ignoreSecondClicks(this);
    whileConnected(this, (signal) => {
      this.#reload();
      addEventListener("storage", () => this.#reload(), { signal });
      onStepKey(this.getRootNode(), (key) => this.#stepBack(key), signal);
    });
    this.follow();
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

  get names(): Pair<string> {
    return this.setup ? this.#namesIn(this.setup) : ["", ""];
  }

  #namesIn(setup: MatchSetup): Pair<string> {
    const { settings, specs, agents, level, has_human } = setup;
    const named = (side: SideIndex) => playerName(specs[side], agents[side], this.tag.hosting?.players ?? []);
    const person = isHumanMatch(setup) ? t("You") : t("Challenger");
    return [
      settings["agent-name"] || (level ? words(level.name) : named(0)),
      settings["rival-name"] || (has_human ? person : named(1)),
    ];
  }

  propose(changes: Changes): void {
    this.#noteReplaced();
    applySettings(this.tag, changed(this.#panel?.record ?? {}, changes), MATCH_KEYS);
    this.#isStale = true;
    if (hasHuman(this.#seen)) this.pause();
    this.follow();
    this.#settle();
  }

  async clipSubject(): Promise<MatchSubject> {
    this.follow();
    this.transport.start();
    await this.#settled();
    useLanguageOf(this.tag);
    const { setup, names } = this;
    const panel = this.#panel;
    if (!setup || !panel)
      throw refusal("The match cannot be recorded: {cause}", { cause: this.fault ?? msg("It has not loaded yet.") });
    const step = panel instanceof MatchViewer ? panel.position : Infinity;
    return { kind: "match", setup, names, record: panel.record, step };
  }

  override retire(): void {
    super.retire();
    this.#close();
  }

  override render(): unknown {
    const panel = this.#panel;
    const content = panel instanceof HumanMatchPanel ? humanMatchLayout(panel) : panel?.render();
    const empty = () =>
      html`<div class="match-stage"><div class="board-area">${matchBoards(SIDES.map(emptySide))}</div></div>`;
    return html`<div class="frame at-right">
      ${errorNote(this.fault)}
      <div class="match ${this.setup?.has_human ? "with-reader" : ""}">${content ?? empty()}</div>
      ${warningNotes([...matchWarnings(this.tag), ...(this.setup?.warnings ?? [])])}
      ${this.#offer()} ${fullScreenButton(this.tag)}
    </div>`;
  }

  override updated(): void {
    const { tag, record, ended, paused } = this;
    this.#attacks.follow(this, this.#panel?.sides);
    const before = this.#announced;
    // Fire no events while a match is being replaced, or is still seeking its first step.
    if (!record || this.#settling) return;
    this.#announced = { record: JSON.stringify([record, paused]), hasEnded: ended };
    if (this.#announced.record !== before.record) emit(tag, "record", record);
    if (ended && !before.hasEnded) emit(tag, "gameover", { ...this.state, winner: this.winner });
  }

  /** Remembers the match that is being replaced. One without moves does not replace the one remembered before. */
  #noteReplaced(): void {
    const panel = this.#panel instanceof HumanMatchPanel && !this.ended ? this.#panel : undefined;
    if (panel?.pieces === 0) return;
    this.#replaced = panel && { record: panel.record, setup: panel.setup, pieces: panel.pieces };
  }

  /** Offers to bring back the match that has just been replaced. */
  #offer(): unknown {
    const [replaced, panel] = [this.#replaced, this.#panel];
    if (!replaced || !(panel instanceof HumanMatchPanel) || !panel.sides || panel.pieces > 0) return nothing;
    const restore = () => {
      this.propose({ ...removing(MATCH_KEYS), ...replaced.record });
      this.#replaced = undefined;
    };
    const facts = { opponent: this.#namesIn(replaced.setup)[0], count: replaced.pieces };
    return html`<div class="row notice fight-offer ${this.paused ? "" : "in-play"}" role="status">
      <span>${t("This is a new match. You left your last match, against {opponent}, after {count|# piece|# pieces}.", facts)}</span>
      <button @click=${restore}>${t("match::Bring it back")}</button>
    </div>`;
  }

  #reload(): void {
    for (const results of Object.values(ladders)) results.reload();
    if (this.#panel instanceof HumanMatchPanel) this.#panel.reload();
    this.requestUpdate();
  }

  async #step(): Promise<boolean> {
    await this.#settled();
    const hasPlayed = this.#panel instanceof MatchViewer && (await this.#panel.step());
    await this.updateComplete;
    return hasPlayed;
  }

  /** The tag's `step` takes the keys that go forward. */
  #stepBack({ way }: StepKey): boolean {
    if (way > 0 || !(this.#panel instanceof MatchViewer)) return false;
    this.pause();
    this.#panel.stepBack();
    return true;
  }

  async #restart(): Promise<void> {
    await this.#settled();
    await this.#panel?.restart();
    await this.#settled();
  }

  #close(): void {
    this.transport.hasStarted = false;
    this.#adoption.renew();
    this.#settling = undefined;
    this.#panel?.close();
    this.#panel = undefined;
    this.setup = undefined;
  }

  /** Settles when the attributes are in force. */
  async #settled(): Promise<void> {
    while (this.#settling) await this.#settling;
  }

  protected follow(): void {
    const [before, settings] = [this.#seen, matchSettings(this.tag)];
    const isOther = !areEqual(pick(before, MATCH_KEYS), pick(settings, MATCH_KEYS));
    if (before.autoplay !== settings.autoplay || (isOther && hasHuman(settings))) this.transport.forgetCommand();
    this.#seen = settings;
    if (!areEqual(before, settings)) this.#settle();
    this.requestUpdate();
  }

  /** Puts the attributes in force, and aborts any earlier attempt to. */
  #settle(): void {
    if (!this.transport.hasStarted) return;
    const signal = this.#adoption.renew();
    this.#settling = this.#adopt(signal).then(() => {
      if (!signal.aborted) this.#settling = undefined;
      this.transport.update();
    });
  }

  /** If the attributes are refused, the last accepted ones stay in force. */
  async #adopt(signal: AbortSignal): Promise<void> {
    const usualLevel = (levels: number, ruleset: Ruleset) => {
      this.#usualLevels[ruleset] ??= ladders[ruleset].next(levels);
      return this.#usualLevels[ruleset];
    };
    try {
      const setup = await readMatchSetup(this.#seen, usualLevel);
      if (signal.aborted) return;
      const goesOn = !this.#isStale && this.setup && areEqual(this.setup.record, setup.record);
      this.setup = setup;
      this.fault = undefined;
      if (!goesOn) this.#openPanel(setup);
      await this.#panel?.opened;
    } catch (error) {
      if (!signal.aborted) this.fail(error);
    }
  }

  #openPanel(setup: MatchSetup): void {
    const results = ladders[setup.ruleset];
    this.#isStale = false;
    this.#panel?.close();
    if (isHumanMatch(setup)) {
      this.#humanMatchSeed = setup.record.seed;
      this.#panel = new HumanMatchPanel(setup, this, results);
    } else {
      // A replay in someone's post has no review, so that the tag keeps its reserved height.
      const isReviewed = setup.record.seed === this.#humanMatchSeed || this.tag.hosting?.reviewsReplays;
      this.#panel = new MatchViewer(setup, this, setup.has_human && isReviewed ? results : undefined);
    }
    this.#attacks = new AttackAnimation();
    this.requestUpdate();
  }
}
