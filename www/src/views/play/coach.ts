// Has a person's last move judged. A move that an agent played for them is left alone.

import type { PracticeGame } from "virtual:bindings";
import { ask } from "../../engine/ask";
import { LatestAnswer } from "../../engine/latest-request";
import type { CoachFeedback, MoveRanking, PlaySettings, TurnRecord } from "../../engine/types";
import { appraise } from "../../human-play/review/appraise";

/** The coach's feedback on a move, or an agent's ranking of it. */
export type MoveFeedback = CoachFeedback | MoveRanking;

interface Listener {
  changed(): void;
  failed(error: unknown): void;
}

/** Moves are numbered by the pieces placed before them. */
export class Coach {
  /** Identifies the last question: the move, the goal and the agent. */
  #subject = "";
  #lastMove: LatestAnswer<MoveFeedback>;
  #turns: TurnRecord[] | undefined;

  constructor(
    private game: PracticeGame,
    listener: Listener,
  ) {
    this.#lastMove = new LatestAnswer(listener.changed, listener.failed);
  }

  /** The feedback on the last move, if the person played it and it has been judged. */
  get feedback(): MoveFeedback | undefined {
    return this.#lastMove.answer;
  }

  get isBusy(): boolean {
    return this.#lastMove.isAsked && !this.feedback;
  }

  /** The person's own moves, for a review. */
  turns(goal: string): TurnRecord[] {
    this.#turns ??= this.game.turns(goal);
    return this.#turns;
  }

  /** Judges the last move, unless that has been done by these settings. */
  follow(number: number | null, { goal, agent, is_agent_coach }: PlaySettings): void {
    const subject = `${number} ${goal} ${is_agent_coach && agent}`;
    if (subject === this.#subject) return;
    this.rest();
    this.#subject = subject;
    if (number === null || this.game.isAgentMove(number)) return;
    const turn = this.game.turnOfMove(number, goal);
    if (!turn) return;
    const rank = async (signal: AbortSignal) =>
      (await ask(turn, agent, signal, this.game))?.advice?.judgement ?? undefined;
    this.#lastMove.ask((signal) => (is_agent_coach ? rank(signal) : appraise(turn, signal)));
  }

  /** Stops judging until the next `follow`. */
  rest(): void {
    this.#lastMove.cancel();
    this.#subject = "";
    this.#turns = undefined;
  }
}
