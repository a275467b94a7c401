// What each agent makes of a position.

import { html, nothing } from "lit";
import { think } from "../../engine/ask";
import { sandboxFor } from "../../engine/code";
import { sharedPool } from "../../engine/pool";
import { messageOf } from "../../engine/protocol";
import type { Grid, Opinion, RankedMove, Settings } from "../../engine/types";
import { boardView } from "../../ui/board/board-view";
import { callOut } from "../../ui/board/call-out";
import { planGhosts } from "../../ui/board/scene";
import { rowsFor, thumbnail } from "../../ui/board/thumbnails";
import { counted, fixed } from "../../ui/format";
import { errorNote } from "../../ui/forms/guarded";

interface Question {
  topic: string;
  answer?: Opinion;
  error?: string;
}

/** What a modern move does, as "Back-to-back, T-spin double, sends 5 rows", or nothing if it only stacks. */
function effectInWords({ effect }: RankedMove): string {
  if (!effect) return "";
  const [clear, attack] = effect;
  const isNamed = clear.spin !== "none" || clear.lines === 4;
  const lines = clear.lines > 0 && !isNamed && `Clears ${counted(clear.lines, "line")}`;
  return [lines, ...callOut(clear), attack > 0 && `sends ${counted(attack, "row")}`].filter(Boolean).join(", ");
}

/** The move on the board, with the pieces that are to follow it. */
function planPicture({ candidate, prospect }: RankedMove, board: Grid): unknown {
  const plan = prospect?.plan ?? [];
  if (plan.length === 0) return nothing;
  const ghosts = planGhosts(plan);
  const rows = rowsFor([candidate, ...plan].map((step) => ({ ...step, board })));
  return html`<figure class="plan">
    ${boardView({ rows, board, active: candidate, ghosts })}
    <figcaption class="hint">Its plan: then ${plan.map(({ piece }) => piece).join(", ")}</figcaption>
  </figure>`;
}

function opinionView({ moves, reason }: Opinion, board: Grid): unknown {
  const [best] = moves;
  if (!best) return html`<p class="hint">No move fits.</p>`;
  const rows = rowsFor(moves.map(({ candidate }) => ({ ...candidate, board })));
  const item = (ranked: RankedMove) => {
    const move = ranked.candidate;
    return html`<li title=${effectInWords(ranked) || nothing}>
      ${thumbnail({ ...move, board }, rows)}
      <span class="hint">${move.rank}. ${move.hold ? "hold, " : ""}${fixed(move.value ?? move.score)}</span>
    </li>`;
  };
  return html`<ol>${moves.map(item)}</ol>
    ${effectInWords(best) ? html`<p><b>${effectInWords(best)}</b></p>` : nothing}
    <p class="hint">${reason}</p>
    ${planPicture(best, board)}`;
}

/** One agent's answer to the latest question. */
export class AgentAnswer {
  #question: Question | undefined;

  constructor(
    private view: Element,
    private onChange: () => void,
  ) {}

  async #ask(question: Question, position: Settings, agent: string): Promise<void> {
    this.#question = question;
    try {
      const pool = (await sandboxFor(agent)) ?? sharedPool;
      const open = () => pool.open("Deliberation", position, agent);
      const answer = await think<Opinion>(open, () => this.#question === question && this.view.isConnected);
      if (answer) question.answer = answer;
      // The reader left the view, so the question is put again on the way back.
      else if (this.#question === question) this.#question = undefined;
    } catch (error) {
      question.error = messageOf(error);
    }
    if (this.view.isConnected) this.onChange();
  }

  /** Calls off any question, for an agent that cannot play this game. It shows nothing. */
  dismiss(): unknown {
    this.#question = undefined;
    return nothing;
  }

  /** The best moves and the reason for the first. It asks the agent, unless it has asked this already. */
  render(position: Settings, agent: string, board: Grid): unknown {
    const topic = JSON.stringify([position, agent]);
    if (topic !== this.#question?.topic) this.#ask({ topic }, position, agent);
    const { answer, error } = this.#question ?? {};
    if (!answer) return error ? errorNote(error) : html`<p class="hint">Thinking…</p>`;
    return opinionView(answer, board);
  }
}
