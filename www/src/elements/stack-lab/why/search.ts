// The details of a search: the moves that it expects, its tree, and one iteration in four phases.

import { html, nothing, type TemplateResult } from "lit";
import type { Branch, Search, Step } from "../../../engine/types";
import { t } from "../../../engine/words";
import { rowsFor, thumbnail } from "../../../ui/board/thumbnails";
import { fixed, moveLabel } from "../../../ui/format";
import { type Inspector, type IterationWalk, LAST_PHASE } from "./inspector";

function strip(steps: Step[], limit = Infinity): TemplateResult {
  const shown = steps.slice(0, limit);
  return html`<div class="strip">${shown.map((step) => thumbnail(step, rowsFor(shown)))}</div>`;
}

/** If the tree is drawn as a figure, only the expected moves are shown here. */
export function searchView(inspector: Inspector, search: Search, hasTree: boolean): TemplateResult {
  if (inspector.walk) return walkView(inspector, inspector.walk);
  // A solver may have chosen another move than the search did.
  const title = inspector.explanation?.note
    ? t("The best moves that the search found")
    : t("The moves that the AI expects");
  const line = html`<div><p class="title">${title}</p>${strip(search.line, 5)}</div>`;
  if (hasTree || inspector.subject?.understanding.agent.abilities.drawing !== "uct") return line;
  const isOpen = inspector.branches.has("");
  const legend = t(
    "The tree has {nodes|# node|# nodes}. Under each move are the best moves for each possible next piece.",
    { nodes: search.nodes },
  );
  return html`<div class="stack">
    <div class="row">
      <button @click=${() => inspector.walkOn()}>${t("Step through an iteration")}</button>
      <button aria-expanded=${isOpen} @click=${() => inspector.toggleBranch([])}>
        ${isOpen ? t("Close the tree") : t("Open the tree")}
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
    const move = moveLabel(step);
    const toggle = html`<button class="plain link" aria-expanded=${isOpen}
      @click=${() => inspector.toggleBranch(below)}>
      ${isOpen ? t("Hide next moves") : t("Show next moves")}
    </button>`;
    return html`<li>
      <div class="branch">
        ${thumbnail(step, rows)}
        <div>
          ${chance < 1 ? t("If {dealt} comes ({chance}%): {move}", { dealt, chance: Math.round(100 * chance), move }) : move}
          <div class="hint">${t("{visits|# visit|# visits}, value {value}.", { visits, value: fixed(value) })}</div>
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
  // Textbook MCTS works like flat UCT at every level, so they share their text.
  const isFlat = agent?.name === "uct" || agent?.is_textbook;
  const args = { nodes: expanded, moves: simulated.length, value: fixed(result) };
  const stories = after.planned_lines[0]
    ? [
        t("From the top of the tree, the AI follows the moves with the highest value + bonus."),
        t("The AI adds the best next moves to the tree: {nodes|# new node|# new nodes}.", args),
        t("The network places all the remaining pieces in view, so that whole plans can be compared."),
        t("The best plan for the first move now has the value {value}. Each move on the path gains a visit.", args),
      ]
    : isFlat
      ? [
          t("The AI takes an untried move. If it has tried them all, it takes the one with the highest value + bonus."),
          expanded
            ? t("This move is new, so it gets a node in the tree.")
            : t("This move already has a node in the tree."),
          t(
            "The AI plays a rollout: a simulated game of {moves|# greedy move|# greedy moves}, with random pieces.",
            args,
          ),
          t(
            "The rollout's reward is {value}, on a scale from 0 to 1. Each move on the path adds it to its average, and gains a visit.",
            args,
          ),
        ]
      : [
          t(
            "From the top of the tree, the AI follows the move with the highest value + bonus, then the piece with the most risk per visit, and so on.",
          ),
          t("The AI adds the best moves for each possible next piece: {nodes|# new node|# new nodes}.", args),
          t(
            "The AI rates each new board, instead of playing a random rollout. The pictures show the best move for each piece.",
          ),
          t(
            "This board now has the value {value}. The value is passed up the path, and each move on the path gains a visit.",
            args,
          ),
        ];
  const phases = [t("phase::Select"), t("phase::Expand"), t("phase::Simulate"), t("phase::Back up")];
  const pictures = [selected, selected.slice(-1), simulated, [...selected].reverse()][phase] ?? [];
  const isLast = phase === LAST_PHASE && search.iterations >= search.budget;
  return html`<div class="stack walk">
    <div class="row">
      <button class="primary" aria-disabled=${isLast} data-repeats @click=${() => isLast || inspector.walkOn()}>
        ${phase === LAST_PHASE ? t("Next iteration") : t("Next phase")}
      </button>
      <button @click=${() => inspector.endWalk()}>${t("Finish the search")}</button>
    </div>
    <ol class="phases">
      ${phases.map((name, index) => html`<li aria-current=${index === phase ? "step" : "false"}>${name}</li>`)}
    </ol>
    <p aria-live="polite">${t("Iteration {number}", { number: search.iterations })} · ${stories[phase]}</p>
    ${strip(pictures, 10)}
  </div>`;
}
