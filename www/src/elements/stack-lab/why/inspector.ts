// The state of the why panel. It repeats the decision of the turn on show in the worker.
//
// The current agent always makes the decision, so the first ghost is the move that Step would play.

import type { Watch } from "virtual:bindings";
import type { Remote } from "../../../engine/pool";
import type {
  Branch,
  ExplainedDecision,
  Explanation,
  GameSettings,
  Highlight,
  WatchedView,
} from "../../../engine/types";
import { type Ghost, lineGhosts, planGhosts, type Scene } from "../../../ui/board/scene";
import { nextFrame, reducedMotion, sleep } from "../../../ui/motion";

/** In a paused game a search is spread over this many frames, so that it is seen to grow. */
const GROWTH_FRAMES = 24;
/** Above this speed only some turns are explained, with a pause between them. */
const MAX_FOLLOWED_SPEED = 8;
const REST_MS = 150;
const GHOSTS = 3;
/** The phases of an iteration are counted from 0. */
export const LAST_PHASE = 3;

/** One iteration that the reader steps through, phase by phase. */
export interface IterationWalk {
  phase: number;
  before: ExplainedDecision;
  after: ExplainedDecision;
}

type AgentTurn = Pick<WatchedView, "game" | "agent" | "played_by">;

/** A turn, its agent, and the worker's object that can repeat its decision. */
export interface InspectedTurn {
  readonly turn: AgentTurn;
  readonly understanding: Pick<GameSettings, "agent" | "goal">;
  readonly watch: Remote<Pick<Watch, "inspect" | "explain" | "branches" | "highlight">>;
}

/** A game, or one side of a match. */
export interface InspectedGame {
  readonly state: InspectedTurn | undefined;
  readonly isRunning: boolean;
  readonly speed: number;
}

type InspectorChoices = Pick<Inspector, "picked" | "pointed" | "feature" | "showsAll" | "round">;

export class Inspector {
  insight: ExplainedDecision | undefined;
  /** The game as it stood at the turn that `insight` is about. */
  subject: InspectedTurn | undefined;
  /** The candidate that was picked, and the one being pointed at. */
  picked: number | undefined;
  pointed: number | undefined;
  feature: string | undefined;
  walk: IterationWalk | undefined;
  /** The children of each open node of the tree, by the path to it. */
  branches = new Map<string, Branch[]>();
  showsAll = false;
  round: number | undefined;
  /** Repeat decisions even while the panel is closed. A tree does not tell that a solver has overruled it. */
  seeksNotes = false;
  #isOpen = true;
  #isShown = false;
  #highlight: Highlight | null = null;
  /** The turn of the last request to the worker, and its pending work. */
  #asked: AgentTurn | undefined;
  #work: Promise<void> | undefined;

  constructor(
    private game: InspectedGame,
    private onChange: () => void,
  ) {}

  get isOpen(): boolean {
    return this.#isOpen;
  }

  set isOpen(isOpen: boolean) {
    this.#isOpen = isOpen;
    this.onChange();
  }

  /** The numbers to show. Within an iteration they are the old ones, until the backpropagation phase. */
  get explanation(): Explanation | undefined {
    const { walk } = this;
    return (walk ? (walk.phase < LAST_PHASE ? walk.before : walk.after) : this.insight)?.explanation;
  }

  /** Whether `insight` is about the turn on show, or the game is too fast for that. */
  get isCurrent(): boolean {
    return this.#isSampling || this.subject?.turn === this.#wanted;
  }

  /** The length of the perfect clear that the turn on show works towards, if its decision has said so. */
  get perfectClearIn(): number | undefined {
    const note = this.subject?.turn === this.#wanted ? this.explanation?.note : undefined;
    return note?.args.pieces as number | undefined;
  }

  /** The index of the candidate whose details show. */
  get focus(): number | undefined {
    return this.pointed ?? this.picked ?? this.explanation?.choice ?? undefined;
  }

  /** What to draw on the board, if it still shows the turn that was inspected. */
  get overlay(): Partial<Scene> {
    const { explanation, focus } = this;
    if (!explanation || !this.#wanted || this.subject?.turn !== this.#wanted) return {};
    if (this.#highlight && this.feature) return { ...this.#highlight, active: undefined };
    const plan = this.walk ? [] : (this.insight?.planned_lines[focus ?? -1]?.plan ?? []);
    if (!this.#isInView) {
      const move = explanation.note && explanation.candidates[focus ?? -1];
      return move ? { ghosts: lineGhosts([move, ...plan]) } : {};
    }

    // A plan's pieces would overlap the other candidates, so those are hidden.
    const shownRanks = plan.length > 0 ? 0 : GHOSTS;
    const ghosts = explanation.candidates.flatMap((candidate, index): (Ghost & { rank: number })[] =>
      candidate.rank <= shownRanks || index === focus
        ? [{ ...candidate, label: `${candidate.rank}`, emphasised: index === focus }]
        : [],
    );
    ghosts.sort((a, b) => Number(b.emphasised) - Number(a.emphasised) || a.rank - b.rank);
    return { ghosts: [...ghosts, ...planGhosts(plan)] };
  }

  /** Called before every redraw. It asks for nothing that neither the panel nor `seeksNotes` needs. */
  follow(isShown: boolean): void {
    this.#isShown = isShown;
    const { state } = this.game;
    if (!state || !this.#wanted || this.#wanted === this.#asked) return;
    this.#work ??= this.#inspect(state).then(() => {
      this.#work = undefined;
      this.onChange();
    });
  }

  /** Changes what the reader has selected. */
  async look(changes: Partial<InspectorChoices>): Promise<void> {
    Object.assign(this, changes);
    this.onChange();
    const { feature, focus } = this;
    const isWanted = feature && focus !== undefined;
    const highlight = isWanted ? await this.#ask((watch) => watch.call("highlight", focus, feature)) : null;
    this.#highlight = highlight ?? null;
    this.onChange();
  }

  async toggleBranch(path: number[]): Promise<void> {
    if (!this.branches.delete(`${path}`)) {
      await this.#catchUp();
      const children = await this.#ask((watch) => watch.call("branches", path));
      if (children) this.branches.set(`${path}`, children);
    }
    this.onChange();
  }

  /** Goes on to the next phase, starting the search over for the first. */
  async walkOn(): Promise<void> {
    await this.#catchUp();
    const { walk, subject } = this;
    if (walk && walk.phase < LAST_PHASE) walk.phase++;
    else {
      this.walk = await this.#ask(async (watch) => {
        if (!walk) await watch.call("inspect", subject?.turn.game.state.pieces);
        const before = walk?.after ?? (await watch.call("explain", 0));
        const after = await watch.call("explain", (before.explanation.search?.iterations ?? 0) + 1);
        return { phase: 0, before, after };
      });
      this.branches.clear();
    }
    this.onChange();
  }

  /** Stops stepping through iterations, and lets the search run to its end. */
  endWalk(): void {
    this.#asked = undefined;
    this.onChange();
  }

  get #isInView(): boolean {
    return this.#isShown && this.#isOpen;
  }

  get #wanted(): AgentTurn | undefined {
    return this.#isInView || this.seeksNotes ? this.game.state?.turn : undefined;
  }

  get #isSampling(): boolean {
    return this.game.isRunning && this.game.speed > MAX_FOLLOWED_SPEED;
  }

  /** A click in the panel pauses the game. This waits until the turn at which it stopped has been inspected. */
  async #catchUp(): Promise<void> {
    for (this.follow(this.#isShown); this.#work && !this.game.isRunning; this.follow(this.#isShown)) await this.#work;
  }

  /** Asks the worker about the inspected turn. The answer is dropped if that turn changes meanwhile. */
  async #ask<T>(question: (watch: InspectedTurn["watch"]) => Promise<T>): Promise<T | undefined> {
    const { subject } = this;
    const answer = subject && (await question(subject.watch).catch(() => undefined));
    return subject?.turn === this.subject?.turn ? answer : undefined;
  }

  async #inspect(state: InspectedTurn): Promise<void> {
    const { watch, turn } = state;
    this.#asked = turn;
    try {
      // In a fast game the worker is far ahead of the turn on show, so this explains whichever turn it has reached.
      const reached = await watch.call("inspect", this.#isSampling ? undefined : turn.game.state.pieces);
      const isOnShow = reached.game.state.pieces === turn.game.state.pieces;
      await this.#search(isOnShow ? state : { ...state, turn: reached });
      // If the game pauses, the turn on show must still be inspected.
      if (!isOnShow) this.#asked = undefined;
    } catch {
      // The game may have been replaced, or be out of pieces. The game itself reports any real failure.
      if (!turn.game.piece) this.insight = undefined;
    }
    if (this.#isSampling) await sleep(REST_MS);
  }

  async #search(subject: InspectedTurn): Promise<void> {
    const grows = this.#isInView && !this.game.isRunning && !reducedMotion.matches;
    let limit = grows ? 1 : Infinity;
    let insight: ExplainedDecision;
    do {
      insight = await subject.watch.call("explain", limit);
      this.#take(subject, insight);
      const { search } = insight.explanation;
      limit = grows && search ? search.iterations + Math.ceil(search.budget / GROWTH_FRAMES) : Infinity;
      if (search || insight.finished) this.look({});
      if (grows && search) await nextFrame();
    } while (!insight.finished && this.#asked === this.#wanted);
    if (!insight.finished) this.#asked = undefined;
  }

  /** Shows a new explanation, and clears any selection that does not apply to it. */
  #take(subject: InspectedTurn, insight: ExplainedDecision): void {
    const isSameTurn = subject.turn.game.snapshot === this.subject?.turn.game.snapshot;
    if (!isSameTurn || subject.watch !== this.subject?.watch) {
      this.picked = undefined;
      this.pointed = undefined;
    }
    // The panel lists only features that have a weight, so the reader could not deselect any other.
    const feature = this.feature ?? "";
    const modernWeight = subject.understanding.agent.modern_weights?.[feature]?.[0];
    if (!insight.explanation.weights?.[feature] && !modernWeight) this.feature = undefined;
    this.subject = subject;
    this.insight = insight;
    this.walk = undefined;
    this.round = undefined;
    this.#highlight = null;
    this.branches.clear();
  }
}
