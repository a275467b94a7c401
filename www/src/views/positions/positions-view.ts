// The Positions view: set any position up, and ask every agent about it.

import catalog from "virtual:catalog";
import { html } from "lit";
import { isCode } from "../../engine/code";
import { engine } from "../../engine/local";
import type { Changes, Mode, Param, PositionSettings } from "../../engine/types";
import { declared, msg, t, tHtml, words } from "../../engine/words";
import { copyBox } from "../../ui/copy-box";
import { actionButton } from "../../ui/forms/buttons";
import { choiceField, field, type Option, textField } from "../../ui/forms/fields";
import { rulesFold } from "../../ui/forms/game-form";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { BOARD_RULE_KEYS, changed, pick } from "../../ui/settings";
import { describeIn, nameOf } from "../common/agent-input";
import { compact } from "../common/game";
import { View } from "../common/view";
import { AgentAnswer } from "./agent-answer";
import { PositionDraft } from "./draft";
import { BoardEditor } from "./editor";
import { EXAMPLES } from "./examples";
import { Importer } from "./importer";
import { SolvePanel } from "./solve-panel";

const BOX_LINES = 4;

export class PositionsView extends View {
  #draft = new PositionDraft(this.site.address);
  #importer = new Importer(this.#draft);
  #solvePanel = new SolvePanel(this, this.#draft);
  #answers = catalog.agents.map(({ name }) => ({ name, answer: new AgentAnswer(this) }));
  #ownAnswer = new AgentAnswer(this);
  #ownAgent: string | undefined;
  #editor = new BoardEditor({
    current: () => ({ rows: this.#draft.position?.rows ?? 0, board: this.#draft.position?.board ?? [] }),
    paint: (board) => this.#draft.edit({ board: compact(board) }),
    undo: () => this.#draft.undo(),
    redraw: this.redraw,
  });

  /** The agent of the Watch view, which keeps its settings here, unless it cannot play this mode. */
  #watched(mode: Mode): { spec: string; name: string } | undefined {
    const spec = this.site.address.settings.agent ?? "";
    const description = describeIn(mode, spec);
    return description && { spec, name: description.name };
  }

  /** The address of another view says nothing about this one. */
  override shouldUpdate(): boolean {
    return this.site.address.view === "positions";
  }

  /** The link to a new game from this position, with these rules. */
  #link(view: "watch" | "embed" | "play", { game, rules }: PositionSettings, chosen?: string): string {
    const { address } = this.site;
    const agent = chosen ?? this.#watched(rules.mode)?.spec;
    const { record } = engine.understand(changed(game, { agent }));
    // The Play view has other default rules, so every rule is written out.
    if (view === "play") return address.link(address.opening("play", { ...pick(game, BOARD_RULE_KEYS), ...record }));
    return address.link({ ...address.opening("watch", record), view: view === "embed" ? view : undefined });
  }

  #changeRules(changes: Changes): void {
    // Turning hold off also removes the held piece, which would turn it on again.
    const { board = "" } = this.#draft.position?.game ?? {};
    this.#draft.change(changes.hold === "off" ? { ...changes, board, held: undefined } : changes);
  }

  #setup({ pieces, held, board, game, rules, hidden_state }: PositionSettings): unknown {
    const draft = this.#draft;
    const hold = (piece: string) => draft.change({ board: game.board ?? "", held: piece || undefined });
    const hiddenStateField = ([param, text]: [Param, string]) => {
      const { key, label, kind, help } = param;
      const set = (value: string) => draft.change({ [key]: value });
      // A slider and a hint for each would push the agents' answers off a phone's screen.
      const control =
        kind.type === "switch"
          ? field("position", { ...param, help: "" }, text, set)
          : textField(`position-${key}`, declared(label), text, set);
      return html`<div class="hidden-state" title=${declared(help)}>${control}</div>`;
    };
    const modes: Option[] = [
      ["research", t("mode::Research")],
      ["modern", t("mode::Modern")],
      ["cheese", t("mode::Cheese")],
    ];
    const heldOptions: Option[] = [["", t("held::none")], ...Object.keys(catalog.shapes)];
    const piecesHelp = t(
      "Type letters, such as TSZ, or paste a fumen quiz. The first letter is the current piece. The preview rule sets how many more pieces the agents see.",
    );
    return html`<div class="setup">
      ${this.#editor.render(pieces[0])}
      <div class="stack">
        ${choiceField("position-mode", t("Game"), modes, rules.mode, (mode) => draft.enter(mode))}
        ${textField("queue", t("queue::Pieces"), pieces.join(""), (text) => draft.deal(text), piecesHelp)}
        ${choiceField("held", t("Held piece"), heldOptions, held ?? "", hold)}
        ${hidden_state.map(hiddenStateField)}
        ${actionButton(t("Clear the board"), () => draft.edit({ board: "" }), { isDisabled: board.length === 0 })}
        ${actionButton(t("Undo"), () => draft.undo(), { isDisabled: !draft.canUndo, repeats: true })}
      </div>
    </div>`;
  }

  #cards(position: PositionSettings): unknown {
    const { mode } = position.rules;
    const watched = this.#watched(mode);
    const { settings } = this.#draft;
    const cards = this.#answers.map(({ name, answer }) => {
      const title = describeIn(mode, name)?.title;
      if (!title) return answer.dismiss();
      const agent = watched?.name === name ? watched.spec : name;
      return html`<section class="card">
        <h2 class="small" title=${agent}>${nameOf(this.site, agent, mode)}</h2>
        ${answer.render(settings, agent, position.board)}
        <a href=${this.#link("watch", position, agent)}>${t("Let {agent} play from here", { agent: words(title) })}</a>
      </section>`;
    });
    return html`<div class="verdicts">${this.#ownCard(position, watched?.spec)} ${cards}</div>`;
  }

  /** One agent in JavaScript: the one that is chosen here, or that is being watched, or else the user's newest. */
  #ownCard(position: PositionSettings, watched: string | undefined): unknown {
    const own = this.site.scripts.entries.flatMap(({ spec, isForeign }) => (spec && !isForeign ? spec : []));
    const specs = [...new Set([...(watched && isCode(watched) ? [watched] : []), ...own])];
    const agent = specs.find((spec) => spec === this.#ownAgent) ?? specs[0];
    if (!agent) return this.#ownAnswer.dismiss();
    const choose = (spec: string) => {
      this.#ownAgent = spec;
      this.redraw();
    };
    const options = specs.map((spec): Option => [spec, nameOf(this.site, spec)]);
    return html`<section class="card">
      ${choiceField("position-code", t("Your code"), options, agent, choose)}
      ${this.#ownAnswer.render(this.#draft.settings, agent, position.board)}
      <a href=${this.#link("watch", position, agent)}>${t("Let your code play from here")}</a>
    </section>`;
  }

  #analysis(position: PositionSettings): unknown {
    const { obstacle, pieces } = position;
    if (obstacle) return warningNotes([msg("No game can start from this position: {cause}.", { cause: obstacle })]);
    return html`${pieces.length > 0 ? this.#cards(position) : warningNotes([msg("Type at least one letter under Pieces. Then every agent shows its move.")])}
      <p class="row">
        <a href=${this.#link("play", position)}>${t("Play this position yourself")}</a>
        <a href=${this.#link("embed", position)}>${t("Embed this position")}</a>
        <span class="hint">${t("To share this position, copy the page's address.")}</span>
      </p>`;
  }

  #workbench(position: PositionSettings): unknown {
    return html`${warningNotes(position.warnings)}
      <div class="position">
        ${this.#setup(position)}
        <div class="stack">
          ${this.#solvePanel.render(position)}
          ${this.#analysis(position)} ${rulesFold("position", position.rules, (changes) => this.#changeRules(changes))}
          ${this.#importer.render(position, this.#draft.settings.board)}
          <div class="cards">
            ${copyBox("as-text", t("As text"), position.board.join("\n"), BOX_LINES)}
            ${copyBox("as-fumen", t("As a fumen"), position.fumen ?? words(position.fumen_obstacle), BOX_LINES)}
          </div>
        </div>
      </div>`;
  }

  #refusal(): unknown {
    const mend = async () => {
      this.#draft.mend();
      await this.updateComplete;
      this.querySelector<HTMLElement>(".canvas-editor")?.focus();
    };
    return html`${errorNote(msg("This link's position cannot be read: {cause}", { cause: this.#draft.error }))}
      <div class="row">${actionButton(t("Continue without that setting"), mend)}</div>`;
  }

  override render(): unknown {
    const { position } = this.#draft;
    if (!position) this.#solvePanel.dismiss();
    const { address } = this.site;
    const [first, second, third, fourth] = EXAMPLES.map(
      ({ name, settings }) => html`<a href=${address.link(address.opening("positions", settings))}>${words(name)}</a>`,
    );
    return html`<div class="intro">
        <h1>${t("Ask about a position")}</h1>
        <p>${tHtml("Draw or paste a board, and see which move each agent (AI player) would make. Examples: {first}, {second}, {third}, {fourth}.", { first, second, third, fourth })}</p>
      </div>
      ${position ? this.#workbench(position) : this.#refusal()}`;
  }
}
