// The details of a search: the moves that it expects, its tree, and one iteration in four phases.

import { html, nothing, type TemplateResult } from "lit";
import type { Branch, Search, Step } from "../../../engine/types";
import { rowsFor, thumbnail } from "../../../ui/board/thumbnails";
import { counted, fixed, moveLabel, whole } from "../../../ui/format";
import { type Inspector, type IterationWalk, LAST_PHASE, PHASES } from "./inspector";

function strip(steps: Step[], limit = Infinity): TemplateResult {
  const shown = steps.slice(0, limit);
  return html`<div class="strip">${shown.map((step) => thumbnail(step, rowsFor(shown)))}</div>`;
}

/** If the tree is drawn as a figure, only the expected moves are shown here. */
export function searchView(inspector: Inspector, search: Search, hasTree: boolean): TemplateResult {
  if (inspector.walk) return walkView(inspector, inspector.walk);
  // A solver may have chosen another move than the search did.
  const title = inspector.explanation?.note ? "The search's best line" : "The play it expects";
  const line = html`<div><p class="title">${title}</p>${strip(search.line, 5)}</div>`;
  if (hasTree || inspector.subject?.understanding.agent.abilities.drawing !== "uct") return line;
  const isOpen = inspector.branches.has("");
  const legend = `${counted(search.nodes, "node")}. Under a move are the best replies to each piece.`;
  return html`<div class="stack">
    <div class="row">
      <button @click=${() => inspector.walkOn()}>Step through an iteration</button>
      <button aria-expanded=${isOpen} @click=${() => inspector.toggleBranch([])}>
        ${isOpen ? "Close" : "Open"} the tree
      </button>
    </div>
    ${isOpen ? html`<p class="hint">${legend}</p>` : nothing}
    ${branchList(inspector, [])}
    ${line}
  </div>`;
}

function branchList(inspector: Inspector, path: number[]): unknown {
  const branches = inspector.branches.get(`${path}`);
  if (!branches) return nothing;
  const rows = rowsFor(branches.map(({ step }) => step));
  const item = ({ index, dealt, chance, step, visits, value, expanded }: Branch) => {
    const below = [...path, index];
    const isOpen = inspector.branches.has(`${below}`);
    const toggle = html`<button class="plain link" aria-expanded=${isOpen}
      @click=${() => inspector.toggleBranch(below)}>
      ${isOpen ? "Hide" : "Show"} replies
    </button>`;
    return html`<li>
      <div class="branch">
        ${thumbnail(step, rows)}
        <div>
          ${chance < 1 ? `If ${dealt} comes (${Math.round(100 * chance)}%): ` : ""}${moveLabel(step)}
          <div class="hint">${counted(visits, "visit")}, value ${fixed(value)}</div>
          ${expanded ? toggle : nothing}
        </div>
      </div>
      ${branchList(inspector, below)}
    </li>`;
  };
  return html`<ul class="tree">${branches.map(item)}</ul>`;
}

function walkView(inspector: Inspector, { phase, after }: IterationWalk): TemplateResult {
  const { search } = after.explanation;
  if (!search) return html``;
  const { selected, expanded, simulated, result } = search.last;
  const agent = inspector.subject?.understanding.agent;
  // Textbook MCTS works like flat UCT at every level, so they share most of their text.
  const isFlat = agent?.name === "uct" || agent?.is_textbook;
  const stories = [
    isFlat
      ? "Take an untried move or, once all are tried, the one with the highest value + bonus."
      : "From the top, take the move with the highest value + bonus, " +
        "then the piece with the most risk per visit, until the tree ends.",
    isFlat
      ? `A flat search has one node for each move. This move ${expanded ? "gets its node now" : "already has one"}.`
      : `Add the best replies to every piece that could come next: ${counted(expanded, "new node")}.`,
    isFlat
      ? `Play on greedily with imagined pieces: ${counted(simulated.length, "move")}.`
      : "Judge each new board, in place of a random rollout. These are the best replies, one for each piece.",
    isFlat
      ? `The reward, ${fixed(result)} on the scale of those seen so far, joins the move's mean, ` +
        "and the move gains a visit."
      : `The board is now worth ${fixed(result)}. That is passed up the path, and each move on it gains a visit.`,
  ];
  if (isFlat && agent.name === "mcts") {
    stories[1] = expanded ? "The first untried move on the way down gets a node." : "This future ends in the tree.";
    stories[3] = `The reward, ${fixed(result)}, joins the mean of each move on the path.`;
  }
  if (after.planned_lines.length > 0) {
    stories[0] = "From the top, take the move with the highest value + bonus, until the tree ends.";
    stories[1] = `Add the best moves of each position on the way on: ${counted(expanded, "new node")}.`;
    stories[2] = "Play on by the network's first choice to the last piece in view, so that whole lines are compared.";
    stories[3] = `The first move's best line is now worth ${fixed(result)}, and each move on the path gains a visit.`;
  }
  const pictures = [selected, selected.slice(-1), simulated, [...selected].reverse()][phase] ?? [];
  const isLast = phase === LAST_PHASE && search.iterations >= search.budget;
  return html`<div class="stack walk">
    <div class="row">
      <button class="primary" aria-disabled=${isLast} data-repeats @click=${() => isLast || inspector.walkOn()}>
        Next ${phase === LAST_PHASE ? "iteration" : "phase"}
      </button>
      <button @click=${() => inspector.endWalk()}>Finish the search</button>
    </div>
    <ol class="phases">
      ${PHASES.map((name, index) => html`<li aria-current=${index === phase ? "step" : "false"}>${name}</li>`)}
    </ol>
    <p aria-live="polite">Iteration ${whole(search.iterations)}. ${stories[phase]}</p>
    ${strip(pictures, 10)}
  </div>`;
}
