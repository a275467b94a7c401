// A person's match against an AI, with its keys, sounds and ladder results.

import type { Changes, HumanMatchView, MatchOutcome, Settings, SideView } from "../../../engine/types";
import { COMMAND_NAMES, type Command } from "../../../human-play/key-bindings";
import { KeyPreferences } from "../../../human-play/key-preferences";
import { KeysForm } from "../../../human-play/keys-form";
import { CallOuts } from "../../../ui/board/call-out";
import { storage } from "../../../ui/storage";
import type { Pair } from "../setup";
import { HumanMatch } from "./human-match";
import { HumanMatchReview } from "./human-match-review";
import { type Ladder, ladderOf } from "./ladder";
import type { LadderResults } from "./ladder-results";
import { lockBetween } from "./lock-result";
import { isWide, type MatchHost, SIDES, winnerOf } from "./panel";
import type { MatchSetup } from "./setup";
import { sounds } from "./sounds";

const PERSON = 1;

const sidesOf = ({ ai, person, sent }: HumanMatchView): Pair<SideView> => [ai, { game: person.game, sent }];

export class HumanMatchPanel {
  /** A match has no hints, and no move can be taken back. */
  readonly commands = COMMAND_NAMES.filter((name) => name !== "hint" && name !== "undo");
  readonly preferences: KeyPreferences;
  readonly keysForm: KeysForm;
  readonly match: HumanMatch;
  readonly callOuts = [new CallOuts(), new CallOuts()] as const;
  readonly isWide: boolean;
  sides: Pair<SideView> | undefined;
  hasBegun = false;
  /** Set when the match has ended. */
  review: HumanMatchReview | undefined;
  #count: number | undefined;

  constructor(
    readonly setup: MatchSetup,
    readonly host: MatchHost,
    private results: LadderResults,
  ) {
    const redraw = () => host.requestUpdate();
    const check = (handling: Settings) => setup.pool.call("checkHandling", handling);
    this.preferences = new KeyPreferences(storage, check, () => {
      this.match.configure();
      redraw();
    });
    this.keysForm = new KeysForm(this.preferences, redraw, this.commands);
    this.match = new HumanMatch(setup, {
      handling: () => this.preferences.handling,
      changed: () => this.#take(),
      failed: (error) => host.fail(error),
    });
    this.isWide = isWide(host.tag);
  }

  get opened(): Promise<unknown> {
    return this.match.opened;
  }

  get outcome(): MatchOutcome | null {
    return this.match.view?.outcome ?? null;
  }

  get record(): Settings {
    return this.match.record;
  }

  get hasWon(): boolean {
    return winnerOf(this.outcome) === PERSON;
  }

  get ladder(): Ladder {
    return ladderOf(this.setup, this.results, (changes) => {
      const isSameLevel = changes.level === this.record.level;
      if (this.outcome || !isSameLevel) this.#begin(changes);
    });
  }

  /** How many pieces the person has placed. */
  get pieces(): number {
    return this.match.view?.person.game.state.pieces ?? 0;
  }

  /** The match pauses when it goes out of sight, and stays paused until the person resumes it. */
  run(isWanted: boolean, isSeen: boolean): void {
    const { match, host } = this;
    const wasRunning = match.isRunning;
    match.isRunning = isWanted && isSeen && match.view !== undefined;
    if (wasRunning && isWanted && !isSeen) host.pause();
    if (!match.isRunning || wasRunning) return;
    this.hasBegun = true;
    // The Play view may have changed the keys meanwhile.
    this.reload();
    host.renderRoot.querySelector<HTMLElement>(".board-area")?.focus({ preventScroll: true });
    host.renderRoot.querySelector(".match-stage")?.scrollIntoView({ block: "nearest" });
  }

  restart(): void {
    this.host.propose({ moves: undefined });
  }

  rematch(): void {
    this.#begin({});
    this.host.play();
  }

  /** Opens the finished match again, which shows it as a replay. */
  replay(): void {
    this.host.propose({});
    this.host.play();
  }

  /** A hard drop is the key that everyone tries, so it starts a match that is waiting. */
  obey(command: Command, isDown: boolean): void {
    const { match, host } = this;
    if (command === "hint" || command === "undo") return;
    if (command === "restart") {
      if (isDown) this.rematch();
    } else if (command === "pause" || (command === "hardDrop" && !match.isRunning)) {
      if (isDown && !this.outcome) host[match.isRunning ? "pause" : "play"]();
    } else match.key(command, isDown);
  }

  reload(): void {
    this.preferences.reload();
    this.match.configure();
  }

  close(): void {
    this.match.close();
  }

  /** Starts a new match. It gets the next seed, unless this match has not begun. */
  #begin(changes: Changes): void {
    const seed = this.hasBegun || this.record.moves ? this.setup.next_seed : this.record.seed;
    this.host.propose({ ...changes, seed, moves: undefined });
  }

  #take(): void {
    const { view, count, isRunning } = this.match;
    if (isRunning && count !== this.#count) sounds.play(count ? "count" : "go");
    this.#count = count;
    if (view) this.#follow(sidesOf(view));
    if (this.outcome && !this.review) this.#end();
    this.host.requestUpdate();
  }

  #follow(sides: Pair<SideView>): void {
    const [theirs, own] = SIDES.map((side) => lockBetween(this.sides?.[side], sides[side]));
    this.sides = sides;
    for (const side of SIDES) this.callOuts[side].note(sides[side].game);
    if (theirs?.sent) sounds.play("threat");
    if (own) sounds.play(own.sent + own.cancelled > 0 ? "attack" : own.lines > 0 ? "clear" : "lock");
  }

  #end(): void {
    this.review = new HumanMatchReview(this.match.remote, this.host, this.preferences.keys);
    sounds.play(this.hasWon ? "win" : "loss");
    const { chosen } = this.ladder;
    if (chosen && this.outcome !== "draw" && !this.setup.is_retry) this.results.note(chosen, this.hasWon);
  }
}
