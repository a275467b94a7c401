// "Why this move": the ranked candidates, and whatever else the agent can show.

import { html, nothing } from "lit";
import { t, words } from "../../../engine/words";
import { playerName, type SavedPlayer } from "../../../ui/player-name";
import { candidateTable } from "./candidates";
import { contributions } from "./contributions";
import { hammingView } from "./hamming";
import type { Inspector } from "./inspector";
import { plannedLineView } from "./planned-line";
import { searchView } from "./search";

/** The element that holds the panel. */
interface PanelHost {
  hosting: { players?: readonly SavedPlayer[] } | undefined;
  pause(): void;
}

/** `hasTree` says that the search is drawn beside it. `setAgent` lets the agent with that spec take over. */
export function whyPanel(
  inspector: Inspector,
  host: PanelHost,
  hasTree: boolean,
  setAgent: (agent: string) => unknown,
): unknown {
  const toggle = (event: Event) => {
    inspector.isOpen = (event.target as HTMLDetailsElement).open;
  };
  // The game stops when the reader starts to explore.
  const explore = (event: Event) => {
    if ((event.target as Element).closest("button, input")) host.pause();
  };
  return html`<details class="why" ?open=${inspector.isOpen} @toggle=${toggle}>
    <summary>${t("Why this move")}</summary>
    <div class="why-body stack" tabindex="0" role="group" aria-label=${t("Why this move")}
      @pointerdown=${explore} @click=${{ handleEvent: explore, capture: true }}>
      ${inspector.isOpen ? body(inspector, host, hasTree, setAgent) : nothing}
    </div>
  </details>`;
}

function body(inspector: Inspector, host: PanelHost, hasTree: boolean, setAgent: (agent: string) => unknown): unknown {
  const { explanation, subject, insight } = inspector;
  if (!explanation || !subject) return nothing;
  const { game, agent, played_by } = subject.turn;
  const { candidates, search, hamming, note } = explanation;
  if (candidates.length === 0)
    return html`<p>${t("The {piece} piece does not fit anywhere, so the game is lost.", { piece: game.piece })}</p>`;
  const args = {
    piece: game.state.pieces + 1,
    moves: candidates.length,
    done: search?.iterations,
    all: search?.budget,
  };
  const heading = search
    ? t("Piece {piece}: {moves|# move|# moves}, {done} of {all|# iteration|# iterations}", args)
    : t("Piece {piece}: {moves|# move|# moves}", args);
  const name = playerName(agent, subject.understanding.agent, host.hosting?.players ?? []);
  const earlier = (spec: string) => html`<p class="hint">
    ${t("Another agent made this move.")}
    <button class="plain link" @click=${() => setAgent(spec)}>${t("Use that agent again")}</button>
  </p>`;
  return html`
    <p class="hint heading" data-finished=${insight?.finished ?? false} title=${agent}>
      ${heading} · ${name}
    </p>
    ${played_by ? earlier(played_by) : nothing}
    ${candidateTable(inspector, explanation)} ${note && html`<p class="notice">${words(note)}</p>`}
    ${plannedLineView(inspector)}
    ${search ? searchView(inspector, search, hasTree) : nothing}
    ${hamming ? hammingView(inspector, explanation, hamming) : nothing} ${contributions(inspector, explanation)}`;
}
