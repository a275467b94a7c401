// A match that a person fights: their keys, their place on the ladder, and what they hear.

import type { BoutView, Changes, MatchOutcome, Settings, SideView } from "../../../engine/types";
import { COMMAND_NAMES, type Command } from "../../../human-play/key-bindings";
import { Preferences } from "../../../human-play/key-preferences";
import { KeysForm } from "../../../human-play/keys-form";
import { CallOuts } from "../../../ui/board/call-out";
import { storage } from "../../../ui/storage";
import type { Both } from "../setup";
import { Bout } from "./human-match";
import { fightLayout } from "./human-match-layout";
import { FightReview } from "./human-match-review";
import { type Ladder, ladderOf } from "./ladder";
import type { Progress } from "./ladder-results";
import { strikeBetween } from "./lock-result";
import { type Contest, type Host, isWide, SIDES, winnerOf } from "./panel";
import type { Terms } from "./setup";
import { sounds } from "./sounds";

const PERSON = 1;

const sidesOf = ({ ai, person, sent }: BoutView): Both<SideView> => [ai, { game: person.game, sent }];

export class Fight implements Contest {
  /** A match has no hints, and no move can be taken back. */
  readonly commands = COMMAND_NAMES.filter((name) => name !== "hint" && name !== "undo");
  readonly preferences: Preferences;
  readonly keysForm: KeysForm;
  readonly bout: Bout;
  readonly callOuts = [new CallOuts(), new CallOuts()] as const;
  readonly isWide: boolean;
  sides: Both<SideView> | undefined;
  hasBegun = false;
  /** There is one once the match has ended. */
  review: FightReview | undefined;
  #count: number | undefined;

  constructor(
    readonly terms: Terms,
    readonly host: Host,
    private progress: Progress,
  ) {
    const redraw = () => host.requestUpdate();
    const check = (repeat: Settings) => terms.pool.call("checkHandling", repeat);
    this.preferences = new Preferences(storage, check, () => {
      this.bout.configure();
      redraw();
    });
    this.keysForm = new KeysForm(this.preferences, redraw, this.commands);
    this.bout = new Bout(terms, {
      repeat: () => this.preferences.repeat,
      changed: () => this.#take(),
      failed: (error) => host.fail(error),
    });
    this.isWide = isWide(host.tag);
  }

  get opened(): Promise<unknown> {
    return this.bout.opened;
  }

  get outcome(): MatchOutcome | null {
    return this.bout.view?.outcome ?? null;
  }

  get record(): Settings {
    return this.bout.record;
  }

  get hasWon(): boolean {
    return winnerOf(this.outcome) === PERSON;
  }

  get ladder(): Ladder {
    return ladderOf(this.terms, this.progress, (changes) => {
      const isSameLevel = changes.level === this.record.level;
      if (this.outcome || !isSameLevel) this.#begin(changes);
    });
  }

  /** How many pieces the person has placed. */
  get pieces(): number {
    return this.bout.view?.person.game.state.pieces ?? 0;
  }

  /** A fight that nobody can see stops, and waits to be asked again. */
  run(isWanted: boolean, isSeen: boolean): void {
    const { bout, host } = this;
    const wasRunning = bout.isRunning;
    bout.isRunning = isWanted && isSeen && bout.view !== undefined;
    if (wasRunning && isWanted && !isSeen) host.pause();
    if (!bout.isRunning || wasRunning) return;
    this.hasBegun = true;
    // The Play view may have changed the keys meanwhile.
    this.reload();
    host.renderRoot.querySelector<HTMLElement>(".ringside")?.focus({ preventScroll: true });
    host.renderRoot.querySelector(".match-stage")?.scrollIntoView({ block: "nearest" });
  }

  async step(): Promise<boolean> {
    return false;
  }

  restart(): void {
    this.host.propose({ moves: undefined });
  }

  rematch(): void {
    this.#begin({});
    this.host.play();
  }

  /** Opens the match as it stands, which is a replay once it has ended. */
  replay(): void {
    this.host.propose({});
    this.host.play();
  }

  /** A hard drop is the key that everyone tries, so it starts a match that is waiting. */
  obey(command: Command, isDown: boolean): void {
    const { bout, host } = this;
    if (command === "hint" || command === "undo") return;
    if (command === "restart") {
      if (isDown) this.rematch();
    } else if (command === "pause" || (command === "hardDrop" && !bout.isRunning)) {
      if (isDown && !this.outcome) host[bout.isRunning ? "pause" : "play"]();
    } else bout.key(command, isDown);
  }

  reload(): void {
    this.preferences.reload();
    this.bout.configure();
  }

  close(): void {
    this.bout.close();
  }

  render(): unknown {
    return fightLayout(this);
  }

  /** A new match has fresh pieces, unless nobody has seen these played. */
  #begin(changes: Changes): void {
    const seed = this.hasBegun || this.record.moves ? this.terms.next_seed : this.record.seed;
    this.host.propose({ ...changes, seed, moves: undefined });
  }

  #take(): void {
    const { view, count, isRunning } = this.bout;
    if (isRunning && count !== this.#count) sounds.play(count ? "count" : "go");
    this.#count = count;
    if (view) this.#follow(sidesOf(view));
    if (this.outcome && !this.review) this.#end();
    this.host.requestUpdate();
  }

  #follow(sides: Both<SideView>): void {
    const [theirs, own] = SIDES.map((side) => strikeBetween(this.sides?.[side], sides[side]));
    this.sides = sides;
    for (const side of SIDES) this.callOuts[side].note(sides[side].game);
    if (theirs?.sent) sounds.play("threat");
    if (own) sounds.play(own.sent + own.cancelled > 0 ? "attack" : own.lines > 0 ? "clear" : "lock");
  }

  #end(): void {
    this.review = new FightReview(this.bout.remote, this.host);
    sounds.play(this.hasWon ? "win" : "loss");
    const { chosen } = this.ladder;
    if (chosen && this.outcome !== "draw" && !this.terms.is_retry) this.progress.note(chosen, this.hasWon);
  }
}
