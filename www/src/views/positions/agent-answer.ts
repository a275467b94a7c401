// One agent's best moves in a position.

import { html, nothing, type ReactiveControllerHost } from "lit";
import { think } from "../../engine/ask";
import { sandboxFor } from "../../engine/code";
import { LatestAnswer } from "../../engine/latest-request";
import { sharedPool } from "../../engine/pool";
import { causeOf } from "../../engine/protocol";
import type { Grid, PositionAnalysis, RankedMove, Settings } from "../../engine/types";
import { type Sayable, t, words } from "../../engine/words";
import { boardView } from "../../ui/board/board-view";
import { callOut } from "../../ui/board/call-out";
import { planGhosts } from "../../ui/board/scene";
import { rowsFor, thumbnail } from "../../ui/board/thumbnails";
import { fixed, listed } from "../../ui/format";
import { errorNote } from "../../ui/forms/guarded";

/** What a modern move does, as "Back-to-back, T-spin double, sends 5 garbage rows", or nothing if it only stacks. */
function effectInWords({ effect }: RankedMove): string {
  if (!effect) return "";
  const [clear, attack] = effect;
  const isNamed = clear.spin !== "none" || clear.lines === 4;
  const lines = clear.lines > 0 && !isNamed && t("Clears {count|# line|# lines}", { count: clear.lines });
  return listed([
    lines,
    ...callOut(clear),
    attack > 0 && t("sends {count|# garbage row|# garbage rows}", { count: attack }),
  ]);
}

/** The move on the board, with the pieces that are to follow it. */
function planPicture({ candidate, planned_line }: RankedMove, board: Grid): unknown {
  const plan = planned_line?.plan ?? [];
  if (plan.length === 0) return nothing;
  const ghosts = planGhosts(plan);
  const rows = rowsFor([candidate, ...plan].map((step) => ({ ...step, board })));
  return html`<figure class="plan">
    ${boardView({ rows, board, active: candidate, ghosts })}
    <figcaption class="hint">${t("The agent's plan for the next pieces: {pieces}", { pieces: plan.map(({ piece }) => piece) })}</figcaption>
  </figure>`;
}

function opinionView({ moves, reason }: PositionAnalysis, board: Grid): unknown {
  const [best] = moves;
  if (!best) return html`<p class="hint">${t("There is no room for this piece.")}</p>`;
  const rows = rowsFor(moves.map(({ candidate }) => ({ ...candidate, board })));
  const item = (ranked: RankedMove) => {
    const move = ranked.candidate;
    const value = fixed(move.value ?? move.score);
    return html`<li title=${effectInWords(ranked) || nothing}>
      ${thumbnail({ ...move, board }, rows)}
      <span class="hint">${move.rank}. ${move.hold ? t("hold, {value}", { value }) : value}</span>
    </li>`;
  };
  return html`<ol>${moves.map(item)}</ol>
    ${effectInWords(best) ? html`<p><b>${effectInWords(best)}</b></p>` : nothing}
    <p class="hint">${words(reason)}</p>
    ${planPicture(best, board)}`;
}

/** One agent's answer to the latest question. */
export class AgentAnswer {
  /** The position and the agent of the latest question, as text. */
  #topic: string | undefined;
  #error: Sayable | undefined;
  #opinion = new LatestAnswer<PositionAnalysis>(
    () => this.view.requestUpdate(),
    (error) => {
      this.#error = causeOf(error);
      this.view.requestUpdate();
    },
  );

  constructor(private view: ReactiveControllerHost) {
    view.addController(this);
  }

  /** Leaving the view stops a search, which starts again when the user comes back. */
  hostDisconnected(): void {
    if (!this.#opinion.answer) this.dismiss();
  }

  /** Cancels the question and shows nothing, for an agent that cannot play this game. */
  dismiss(): unknown {
    this.#topic = undefined;
    this.#opinion.cancel();
    return nothing;
  }

  /** The best moves, and the reason for the first. Asks the agent if the question is new. */
  render(position: Settings, agent: string, board: Grid): unknown {
    const topic = JSON.stringify([position, agent]);
    if (topic !== this.#topic) {
      this.#topic = topic;
      this.#error = undefined;
      this.#opinion.ask(async (signal) => {
        const pool = (await sandboxFor(agent)) ?? sharedPool;
        return think<PositionAnalysis>(() => pool.open("PendingAnalysis", position, agent), signal);
      });
    }
    const { answer } = this.#opinion;
    if (!answer) return this.#error ? errorNote(this.#error) : html`<p class="hint">${t("Thinking…")}</p>`;
    return opinionView(answer, board);
  }
}
