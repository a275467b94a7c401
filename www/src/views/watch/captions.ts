// The sentences around the front door's game: the key to the board, why this move, and how good the AI is.

import { html, nothing } from "lit";
import type { Context } from "../../elements/stack-lab/context";
import type { Sections } from "../../elements/stack-lab/layout";
import { engine } from "../../engine/local";
import type { GameSettings } from "../../engine/types";
import { language, msg, t, words } from "../../engine/words";
import { rankingReason, searchReason, unusualReason } from "./reason";
import { strengthOf } from "./strength";

const KEYS = {
  plan: msg("Faint pieces: the AI's plan"),
  ranks: msg("Dashed: other good moves"),
  move: "",
};

export class Captions {
  /** The board has no ghosts while the AI thinks, so the key stays as it last was. */
  #key: keyof typeof KEYS = "move";
  /** A tree comes before its decision's note, so the last sentence stays until both are there. */
  #reason = (): string => "";
  #strength: { of: GameSettings; language: string; sentence: string } | undefined;

  key({ scene: { ghosts = [] } }: Sections): unknown {
    if (ghosts.some(({ label }) => label?.startsWith("+"))) this.#key = "plan";
    else if (ghosts.length > 0) this.#key = ghosts.length > 1 ? "ranks" : "move";
    const others = html`<span class="ghost-${this.#key}">${words(KEYS[this.#key])}</span>`;
    return html`<p class="hint board-key">
      <span class="ghost-move">${t("The AI's move")}</span> ${this.#key === "move" ? nothing : others}
    </p>`;
  }

  reason({ game, inspector, figureLoader }: Context, { shown }: Sections): unknown {
    const { agent, goal = "" } = game.state?.understanding ?? {};
    const tree = shown.figures[0] === "tree" && figureLoader.figures?.finishedSearch;
    const decision = !shown.figures.includes("tree") && inspector.isOpen && inspector.insight;
    const { insight } = inspector;
    if (!tree) this.#reason = () => (decision ? rankingReason(decision, agent?.name ?? "", goal) : "");
    else if (!inspector.seeksNotes) this.#reason = () => searchReason(tree, goal);
    else if (insight?.finished && inspector.isCurrent) {
      this.#reason = () => unusualReason(insight) || searchReason(tree, goal);
    }
    return html`<p class="reason">${this.#reason()}</p>`;
  }

  strength({ game }: Context): unknown {
    const of = game.state?.understanding ?? this.#strength?.of;
    if (of && (of !== this.#strength?.of || language() !== this.#strength.language)) {
      this.#strength = { of, language: language(), sentence: strengthOf(of, engine.understand) };
    }
    return html`<p class="strength">${this.#strength?.sentence}</p>`;
  }
}
