// A game that a person plays, with hints, a coach, an agent that can take over, and a rival to race.
//
// The game itself runs on the page's thread, so a key acts at once. All searching is done in workers, and an
// answer is dropped if the turn that it is about has gone.

import type { PracticeGame } from "virtual:bindings";
import { ask } from "../../engine/ask";
import { LatestAnswer } from "../../engine/latest-request";
import { engine } from "../../engine/local";
import type { Action, AgentDecision, CoachFeedback, Hint, PlayFrame, PlaySettings, Settings } from "../../engine/types";
import { LASTING_ACTIONS } from "../../human-play/key-bindings";
import { appraise } from "../../human-play/review/appraise";
import { FrameClock } from "../../playback/frame-clock";
import { CallOuts } from "../../ui/board/call-out";
import { areEqual, pick } from "../../ui/settings";
import { Coach } from "./coach";

/** How long the agent shows each move before it plays it. */
const STAND_IN_MS = 350;

export type Control = "paused" | "person" | "agent";

export interface GameListener {
  /** There is something new to draw. */
  changed(): void;
  /** The game has moved on, so its link must be written again. */
  progressed(): void;
  failed(error: unknown): void;
}

/** Frames with the same key have the same hint. */
const turnKey = ({ person }: PlayFrame) => `${person.game.state.pieces} ${person.hold_used} ${person.game.ending}`;
const coachKey = ({ agent, goal, is_agent_coach }: PlaySettings) => `${agent} ${goal} ${is_agent_coach}`;
const rivalKey = ({ race }: PlayFrame) => race?.rival.snapshot;

export class CoachedGame {
  readonly coach: Coach;
  settings: PlaySettings;
  frame: PlayFrame;
  /** Whether the person has touched the game since it was opened. */
  hasBegun = false;
  #game: PracticeGame;
  #callOuts = new CallOuts();
  #control: Control = "paused";
  #clock = new FrameClock((elapsedMs) => this.#tick(elapsedMs));
  #answerShownMs = 0;
  #failed = (error: unknown): void => {
    this.rest();
    this.listener.failed(error);
  };
  #helped = (): void => {
    this.#game.noteHelp();
    this.#refresh();
    this.listener.changed();
  };
  #coachsMove = new LatestAnswer<CoachFeedback>(this.#helped, this.#failed);
  #agentsMove = new LatestAnswer<AgentDecision>(this.#helped, this.#failed);
  #rivalsMove = new LatestAnswer<AgentDecision>((answer) => this.#chooseForRival(answer), this.#failed);

  /** Throws if the engine refuses the settings. */
  constructor(
    linked: Settings,
    private listener: GameListener,
  ) {
    this.settings = engine.understandPlay(linked);
    this.#game = new engine.PracticeGame(linked);
    this.#game.setRacing(this.settings.pace !== null);
    this.frame = this.#game.frame();
    this.coach = new Coach(this.#game, listener);
  }

  /** The coach's move for this turn, once it has been found, or null if none fits. */
  get hint(): Hint | null | undefined {
    return this.#coachsMove.answer?.hint;
  }

  /** The agent's move for this turn, if it plays for the person or coaches. */
  get answer(): AgentDecision | undefined {
    return this.#agentsMove.answer;
  }

  /** The setup and the moves, without the view's options. */
  get record(): Settings {
    return { ...this.settings.setup, ...this.#game.progress() };
  }

  /** The settings that give this game again. */
  get linked(): Settings {
    return { ...this.settings.options, ...this.record };
  }

  /** The snapshot of the turn at which the person took over, unless that is the first. */
  get origin(): string | undefined {
    return this.#game.origin();
  }

  /** The danger of every turn that is kept. */
  get dangers(): number[] {
    return [...this.#game.dangers()];
  }

  get hasEnded(): boolean {
    return this.frame.person.cells === null;
  }

  /** The words over the board, such as "Tetris". */
  get words(): string[] {
    return this.#callOuts.words(this.frame.person.game, this.#control === "paused");
  }

  get hasMoves(): boolean {
    return this.frame.person.last_move !== null;
  }

  get control(): Control {
    return this.#control;
  }

  set control(control: Control) {
    if (control === this.#control) return;
    if (control === "agent" || this.#control === "agent") this.#dropHint();
    this.#control = control;
    this.hasBegun = true;
    // A key that comes up while the board has no focus is never heard.
    for (const action of LASTING_ACTIONS) this.#game.key(action, false);
    this.#clock.isRunning = control !== "paused";
    this.#refresh();
    this.listener.changed();
  }

  /** Whether two games have the same setup and the same past, however each was spelled. */
  isSameAs(other: CoachedGame): boolean {
    return (
      areEqual(this.settings.setup, other.settings.setup) && areEqual(this.#game.progress(), other.#game.progress())
    );
  }

  /** Puts the options of `settings`, which are of this game's setup, and the player's handling in force. */
  configure(settings: PlaySettings, handling: Settings): void {
    if (coachKey(settings) !== coachKey(this.settings)) this.#dropHint();
    if (settings.agent !== this.settings.agent) {
      this.#rivalsMove.cancel();
      // In a cheese race, the count to beat belongs to one agent, so a new agent starts the race again.
      if (settings.kind === "cheese") this.#game.setRacing(false);
    }
    this.settings = settings;
    this.#game.setHandling({ ...handling, ...pick(settings.options, ["level"]) });
    this.#refresh();
  }

  /** Any key starts a paused game, or takes over from the agent. */
  key(action: Action, isDown: boolean): void {
    const { hasBegun } = this;
    if (isDown && !this.hasEnded) this.control = "person";
    // The Start screen may hide the piece, so the first key only starts the game.
    if (!hasBegun) return;
    this.#game.key(action, isDown);
    this.#refresh();
  }

  /** Goes back to the start of the turn after `pieces` pieces. */
  undo(pieces = this.frame.person.undo_target): void {
    if (pieces === null) return;
    this.control = "paused";
    this.hasBegun = true;
    this.#game.rewind(pieces);
    this.#callOuts.forget();
    this.coach.rest();
    this.#dropHint();
    this.#refresh();
  }

  requestHint(): void {
    this.hasBegun = true;
    this.#searchForHint();
    this.listener.changed();
  }

  /** Stops the clock and every search, until the game is next used. Nothing else needs cleaning up. */
  rest(): void {
    this.control = "paused";
    this.#dropHint();
    this.#rivalsMove.cancel();
    this.coach.rest();
  }

  /** One clock drives the piece, the agent and the rival, so that they all pause together. */
  #tick(elapsed: number): void {
    if (this.#control === "person") this.#game.tick(elapsed);
    else this.#standIn(elapsed);
    this.#game.tickRival(elapsed, this.settings.pace ?? 0);
    this.#refresh();
  }

  #standIn(elapsed: number): void {
    this.#game.wait(elapsed);
    if (!this.answer) return;
    this.#answerShownMs += elapsed;
    if (this.#answerShownMs < STAND_IN_MS) return;
    this.#game.playFor(this.answer.play ?? undefined);
  }

  #dropHint(): void {
    this.#coachsMove.cancel();
    this.#agentsMove.cancel();
    this.#answerShownMs = 0;
  }

  #searchForHint(): void {
    if (this.#coachsMove.isAsked || this.#agentsMove.isAsked) return;
    const { agent, goal, is_agent_coach } = this.settings;
    const turn = this.#game.turn(goal);
    if (!turn) return;
    const asksAgent = is_agent_coach || this.#control === "agent";
    if (asksAgent) this.#agentsMove.ask((signal) => ask(turn, agent, signal, this.#game));
    else this.#coachsMove.ask((signal) => appraise(turn, signal));
  }

  #searchForRival(): void {
    const turn = !this.#rivalsMove.isAsked && this.#game.rivalTurn();
    if (turn) this.#rivalsMove.ask((signal) => ask(turn, this.settings.agent, signal, this.#rivalsMove));
  }

  #chooseForRival({ play }: AgentDecision): void {
    this.#rivalsMove.cancel();
    if (play === null) return;
    this.#game.chooseForRival(play);
    this.#refresh();
  }

  /** Whether the only change since that frame is the hold that the hint starts with. */
  #followsHint({ person: before }: PlayFrame): boolean {
    const isSameTurn = before.game.state.pieces === this.frame.person.game.state.pieces;
    return isSameTurn && this.frame.person.hold_used && !this.hasEnded && this.hint?.line[0]?.hold === true;
  }

  /** Reads the engine's new state, and starts the searches that it needs. */
  #refresh(): void {
    this.#game.setRacing(this.settings.pace !== null);
    const before = this.frame;
    const frame = this.#game.frame();
    const isNew = JSON.stringify(frame) !== JSON.stringify(before);
    if (isNew) this.frame = frame;
    const isNewTurn = turnKey(frame) !== turnKey(before);
    const hasRivalMoved = rivalKey(frame) !== rivalKey(before);
    if (isNewTurn && !this.#followsHint(before)) this.#dropHint();
    if (isNewTurn) this.#callOuts.note(frame.person.game);
    if (hasRivalMoved) this.#rivalsMove.cancel();

    if (this.hasEnded) this.control = "paused";
    if (this.settings.shows_hints || this.#control === "agent") this.#searchForHint();
    // In a cheese race the rival only sets a count to beat, so it plays even while the person is paused.
    const isRacing = this.#control !== "paused" && frame.race && !frame.race.result;
    if (isRacing || this.settings.kind === "cheese") this.#searchForRival();
    this.coach.follow(frame.person.last_move, this.settings);
    if (isNewTurn || hasRivalMoved) this.listener.progressed();
    if (isNew) this.listener.changed();
  }
}
