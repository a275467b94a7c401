// Repeats the search of the turn on show, in the worker, as far as the reader wants to see it.

import type { Picture } from "../../../engine/types";
import { BACK_UP } from "../../../figures/search/tree-frame";
import type { GameState, WatchedGame } from "../../../playback/watched-game";
import { sleep } from "../../../ui/motion";

/** Above this speed the picture samples the game, with a rest between two looks. */
const MAX_FOLLOWED_SPEED = 8;
const REST_MS = 250;
/** A long search is shown as it goes, and given up if nobody wants it any more, at this interval. */
const REPORT_MS = 400;

/** Where in a search the reader stands: after an iteration, or in one of its phases. */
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
  /** Whether it has come as far as was asked. */
  isSettled: boolean;
}

const piecesOf = ({ turn }: GameState) => turn.game.state.pieces;

/** Whether two states show one position, whoever is to play it. */
export function isSamePosition(a: GameState | undefined, b: GameState | undefined): boolean {
  return Boolean(a && b && a.watch === b.watch && a.turn.game.snapshot === b.turn.game.snapshot);
}

export class SearchReplay {
  snapshot: SearchSnapshot | undefined;
  /** Without one, the search runs to its end. */
  stop: SearchStep | undefined;
  #stoppedAt: GameState | undefined;
  /** The turn and stop that the worker was last asked about, and that work while it lasts. */
  #asked: { state: GameState; stop: SearchStep | undefined } | undefined;
  #work: Promise<void> | undefined;
  /** A sight that is ready before its turn is on show. */
  #early: SearchSnapshot | undefined;
  /** The game's way back to the turn that is drawn, while that lasts. */
  #returning: Promise<void> | undefined;
  /** The iterations that the worker's search has run at most, and the last few pictures of it. */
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

  /** Takes a game that has just been paused back to the turn that is drawn, which pausing may have left. */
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

  /** Goes one phase on. From the end of the search that is its first; and after its last comes the whole tree. */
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
      // The search was given up, or the game was replaced. Real failures are the game's to report.
    }
  }

  /** A fast game has left the turn on show far behind, so it is asked about whichever turn it has reached. */
  async #sample(state: GameState): Promise<void> {
    const subject = { ...state, turn: await state.watch.call("beginStudy", undefined) };
    this.#show({ subject, picture: await this.#run(subject, Infinity), isSettled: true });
    await sleep(REST_MS);
    this.#asked = undefined;
  }

  async #visit(subject: GameState, stop: SearchStep | undefined): Promise<void> {
    const { iteration = Infinity, phase } = stop ?? {};
    const before = phase === undefined ? null : await this.#pictureAt(subject, iteration - 1);
    const picture = await this.#pictureAt(subject, iteration);
    // Another agent's search may be over before the reader's stop.
    if (picture && stop === this.stop && stop && picture.budget < iteration) this.stop = undefined;
    this.#show({ subject, picture, before: before ?? undefined, phase, isSettled: true });
  }

  async #pictureAt(subject: GameState, iteration: number): Promise<Picture | null> {
    const known = this.#pictures.get(iteration);
    if (known !== undefined) return known;
    if (iteration <= this.#reached) await subject.watch.call("beginStudy", piecesOf(subject));
    this.#reached = iteration;
    const picture = await this.#run(subject, iteration);
    this.#pictures = new Map([...this.#pictures].slice(-2)).set(iteration, picture);
    return picture;
  }

  async #run(subject: GameState, limit: number): Promise<Picture | null> {
    const { watch } = subject;
    for (let reported = performance.now(); !(await watch.call("advanceStudy", limit)); ) {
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

  /** A tree that comes late is still of use while the game plays, but a paused board must have its own. */
  #show(snapshot: SearchSnapshot): void {
    const { state, isRunning } = this.game;
    this.#early = snapshot.subject.turn === state?.upcoming ? snapshot : undefined;
    if (this.#early || this.#returning || (!isRunning && !isSamePosition(snapshot.subject, state))) return;
    this.snapshot = snapshot;
    this.onChange();
  }
}
