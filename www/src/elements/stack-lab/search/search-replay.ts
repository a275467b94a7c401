// Repeats the search of the turn on show in the worker, up to the iteration that the reader has chosen.

import type { Picture } from "../../../engine/types";
import { BACK_UP } from "../../../figures/search/tree-frame";
import type { GameState, WatchedGame } from "../../../playback/watched-game";
import { sleep } from "../../../ui/motion";

/** Above this speed only some turns are drawn, with a pause between them. */
const MAX_FOLLOWED_SPEED = 8;
const REST_MS = 250;
/** At this interval, a long search shows its progress and checks whether it is still needed. */
const REPORT_MS = 400;

/** A point in a search: after an iteration, or in one of its phases. */
export interface SearchStep {
  iteration: number;
  phase?: number;
}

/** A search, as far as it has been repeated. */
export interface SearchSnapshot {
  subject: GameState;
  /** Null for an agent that does not search. */
  picture: Picture | null;
  /** The search one iteration earlier, while a phase is shown. */
  before?: Picture | undefined;
  phase?: number | undefined;
  /** False while the search is still running. */
  isSettled: boolean;
}

const piecesOf = ({ turn }: GameState) => turn.game.state.pieces;

/** Whether two states show the same position, even if the agent has changed. */
export function isSamePosition(a: GameState | undefined, b: GameState | undefined): boolean {
  return Boolean(a && b && a.watch === b.watch && a.turn.game.snapshot === b.turn.game.snapshot);
}

export class SearchReplay {
  snapshot: SearchSnapshot | undefined;
  /** Where the reader has stopped the search. If undefined, the search runs to its end. */
  stop: SearchStep | undefined;
  #stoppedAt: GameState | undefined;
  /** The last request to the worker, and its pending work. */
  #asked: { state: GameState; stop: SearchStep | undefined } | undefined;
  #work: Promise<void> | undefined;
  /** The next turn's snapshot, if it is ready before that turn is on show. */
  #early: SearchSnapshot | undefined;
  /** Pending while the game goes back to the turn that is drawn. */
  #returning: Promise<void> | undefined;
  /** An upper bound on the iterations that the worker has run, and the last few pictures by iteration. */
  #reached = Infinity;
  #pictures = new Map<number, Picture | null>();

  constructor(
    private game: WatchedGame,
    private onChange: () => void,
  ) {}

  /** Called before every redraw. */
  follow(): void {
    const { state, isRunning } = this.game;
    if (!state || this.#returning) return;
    if (this.#early) this.#show(this.#early);
    if (isRunning || state.upcoming || !isSamePosition(state, this.#stoppedAt)) this.stop = undefined;
    if (!this.#isStale) return;
    // The worker is idle while a piece falls, so the next turn's tree is ready when it lands.
    this.#work ??= this.#look({ ...state, turn: state.upcoming ?? state.turn }, this.stop).then(() => {
      this.#work = undefined;
      this.follow();
    });
  }

  /** Pausing lands the falling piece, so this takes the game back to the turn that is drawn. */
  async turnBack(wasRunning: boolean): Promise<void> {
    const subject = this.snapshot?.subject;
    if (wasRunning && subject && subject.watch === this.game.state?.watch) {
      this.#returning = this.game.seek(piecesOf(subject)).then(() => {
        this.#returning = undefined;
        this.follow();
      });
    }
    await this.#returning;
  }

  /** Goes to a stop in the search of the turn on show. */
  goTo(stop: SearchStep | undefined): void {
    this.stop = stop;
    this.#stoppedAt = this.game.state;
    this.follow();
  }

  /** Goes to the next phase. After the last phase comes the finished search, and after that the first phase. */
  stepOn(): void {
    const budget = this.snapshot?.picture?.budget ?? 0;
    const { iteration = budget, phase } = this.stop ?? {};
    if (phase !== undefined && phase < BACK_UP) this.goTo({ iteration, phase: phase + 1 });
    else if (iteration < budget) this.goTo({ iteration: iteration + 1, phase: 0 });
    else this.goTo(phase === undefined ? { iteration: 1, phase: 0 } : undefined);
  }

  stepBack(): void {
    const { iteration = this.snapshot?.picture?.budget ?? 1, phase = BACK_UP + 1 } = this.stop ?? {};
    if (phase > 0) this.goTo({ iteration, phase: phase - 1 });
    else if (iteration > 1) this.goTo({ iteration: iteration - 1, phase: BACK_UP });
  }

  get #isStale(): boolean {
    const { state } = this.game;
    return this.#asked?.state.turn !== (state?.upcoming ?? state?.turn) || this.#asked?.stop !== this.stop;
  }

  get #isSampling(): boolean {
    return this.game.isRunning && this.game.speed > MAX_FOLLOWED_SPEED;
  }

  async #look(state: GameState, stop: SearchStep | undefined): Promise<void> {
    if (state.turn !== this.#asked?.state.turn) {
      this.#pictures.clear();
      this.#reached = Infinity;
    }
    this.#asked = { state, stop };
    // The last tree stays up when the game has no move left to decide.
    if (!state.turn.game.piece) return;
    try {
      await (this.#isSampling ? this.#sample(state) : this.#visit(state, stop));
    } catch {
      // The search was aborted, or the game was replaced. The game itself reports any real failure.
    }
  }

  /** In a fast game the worker is far ahead of the turn on show, so this draws whichever turn it has reached. */
  async #sample(state: GameState): Promise<void> {
    const subject = { ...state, turn: await state.watch.call("beginReplay", undefined) };
    this.#show({ subject, picture: await this.#run(subject, Infinity), isSettled: true });
    await sleep(REST_MS);
    this.#asked = undefined;
  }

  async #visit(subject: GameState, stop: SearchStep | undefined): Promise<void> {
    const { iteration = Infinity, phase } = stop ?? {};
    const before = phase === undefined ? null : await this.#pictureAt(subject, iteration - 1);
    const picture = await this.#pictureAt(subject, iteration);
    // A new agent's search may have fewer iterations than the reader's stop.
    if (picture && stop === this.stop && stop && picture.budget < iteration) this.stop = undefined;
    this.#show({ subject, picture, before: before ?? undefined, phase, isSettled: true });
  }

  async #pictureAt(subject: GameState, iteration: number): Promise<Picture | null> {
    const known = this.#pictures.get(iteration);
    if (known !== undefined) return known;
    if (iteration <= this.#reached) await subject.watch.call("beginReplay", piecesOf(subject));
    this.#reached = iteration;
    const picture = await this.#run(subject, iteration);
    this.#pictures = new Map([...this.#pictures].slice(-2)).set(iteration, picture);
    return picture;
  }

  async #run(subject: GameState, limit: number): Promise<Picture | null> {
    const { watch } = subject;
    for (let reported = performance.now(); !(await watch.call("advanceReplay", limit)); ) {
      if (performance.now() - reported < REPORT_MS) continue;
      this.#show({ subject, picture: await watch.call("picture"), isSettled: false });
      if (this.#isStale) {
        this.#asked = undefined;
        throw new Error("the search is no longer wanted");
      }
      reported = performance.now();
    }
    return watch.call("picture");
  }

  /** While the game plays, a late tree is still shown. A paused board shows only its own tree. */
  #show(snapshot: SearchSnapshot): void {
    const { state, isRunning } = this.game;
    this.#early = snapshot.subject.turn === state?.upcoming ? snapshot : undefined;
    if (this.#early || this.#returning || (!isRunning && !isSamePosition(snapshot.subject, state))) return;
    this.snapshot = snapshot;
    this.onChange();
  }
}
