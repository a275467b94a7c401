// The Code view: an editor beside the board that its agent plays on. The address holds that agent while it shows.

import { html, nothing } from "lit";
import { SANDBOX_NOTE } from "../../code/consent-words";
import { engine } from "../../engine/local";
import { causeOf } from "../../engine/protocol";
import type { Settings } from "../../engine/types";
import { msg, type Sayable, t, words } from "../../engine/words";
import { inView } from "../../store/view-settings";
import { actionButton } from "../../ui/forms/buttons";
import { choiceField, type Option } from "../../ui/forms/fields";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { attributes } from "../common/game";
import { View } from "../common/view";
import { ClassCard } from "./class-card";
import { CodeDraft } from "./code-draft";
import { EXAMPLES } from "./examples";
import { ScriptLibrary } from "./library";
import { reference } from "./reference";
import { sliders } from "./sliders";
import { Tuner } from "./tuner";
import { TuningCard } from "./tuning-card";
import { sourceWithWeights, specWithWeights, weightsInSpec } from "./weights";

const HOSTING = { keepsGame: true };
const PLAYBACK = { show: "stats transport speed why", speed: "5", autoplay: "", loop: "" };

export class CodeView extends View {
  #draft: CodeDraft = new CodeDraft(this.site.scripts, () => {
    this.#tuner.follow();
    this.redraw();
  });
  #tuner: Tuner = new Tuner(this.site.storage, this.#draft, this.redraw);
  #tuning = new TuningCard(this.#draft, this.#tuner, this.redraw);
  #library = new ScriptLibrary(this.site, this.#draft, this.#tuner, this.redraw);
  #class = new ClassCard(this.site, this.redraw);
  /** The address's agent, as it was when it was last opened or written. */
  #known: string | undefined;
  /** The example that the address names, until the address holds its code instead. */
  #example: string | undefined;
  #isOpeningLink = false;
  #refusal: Sayable | undefined;

  /** The mode, unless it is the research game. */
  get #game(): Settings {
    const { mode } = this.site.address.of("code");
    return mode === "modern" || mode === "cheese" ? { mode } : {};
  }

  /** The spec of the code that last ran, with the weights that the sliders show. The board and all links have it. */
  get #agent(): string | undefined {
    const { runnable, pendingWeights } = this.#draft;
    return runnable && specWithWeights(runnable.spec, { ...pendingWeights, ...this.#tuner.shownWeights });
  }

  override willUpdate(): void {
    const { address } = this.site;
    if (address.view !== "code") return;
    const { agent, id, example } = address.of("code");
    if (example !== undefined && example !== this.#example) this.#openExample(example);
    else if (agent && agent !== this.#known) this.#openLink(agent, id);
    this.#example = example;
    if (!this.#draft.script && !this.#isOpeningLink) this.#library.openUsual();
    this.#class.follow(this.#game);
  }

  override updated(): void {
    const { address } = this.site;
    const { script, hasCrashed } = this.#draft;
    if (address.view !== "code" || address.error || !script || this.#isOpeningLink) return;
    // If storage refused the text, the address is its only copy, and must not have the id of an older version.
    const agent = script.isForeign || hasCrashed || !script.isStored ? script.spec : this.#agent;
    const id = script.isStored ? script.id : undefined;
    const written = address.of("code");
    if (!agent || (agent === written.agent && id === written.id)) return;
    this.#known = agent;
    address.amend(inView("code", { agent, id, example: undefined }));
    if (!script.isStored) address.flush();
  }

  #openExample(name: string): void {
    const example = EXAMPLES.find((example) => example.name.toLowerCase() === name.trim().toLowerCase());
    this.#refusal = example
      ? undefined
      : msg("This link names an example that does not exist: {name}", { name: name.slice(0, 40) });
    if (example) this.#draft.openExample(example);
  }

  /** If the link's id is one of the user's own agents, the stored text wins, since it may be newer. */
  async #openLink(spec: string, id: string | undefined): Promise<void> {
    this.#known = spec;
    this.#refusal = undefined;
    if (id !== undefined && id === this.#draft.script?.id) return;
    const own = this.site.scripts.get(id);
    if (own) return this.#draft.open(own);
    this.#isOpeningLink = true;
    try {
      const script = engine.unpackCode(spec);
      const isForeign = !this.#library.isExample(script);
      const source = await sourceWithWeights(script.source, weightsInSpec(spec));
      if (spec === this.#known) this.#draft.adopt({ ...script, source }, isForeign);
    } catch (error) {
      this.#refusal = msg("This link's code cannot be read: {cause}", { cause: causeOf(error) });
    }
    this.#isOpeningLink = false;
    this.redraw();
  }

  /** What stands under the editor. */
  #messages(): unknown {
    const draft = this.#draft;
    const { script, problem, runnable, log } = draft;
    const unstored = msg("This browser could not save your code. Press Export before you close the page.");
    const reason = draft.hasCrashed
      ? t(
          "The page crashed while this code was running, so the code was not started again. Check whether it uses more and more memory.",
        )
      : `${t("This code came from a link or a file.")} ${words(SANDBOX_NOTE)}`;
    const offer = html`<div class="row notice" role="status">
      <span class="grow">${reason}</span>
      ${actionButton(t("Run this code"), () => draft.letRun(), { isPrimary: true })}
    </div>`;
    const isOld = problem && runnable && runnable.source !== script?.source;
    return html`${script?.isForeign || draft.hasCrashed ? offer : nothing} ${errorNote(problem)}
      ${isOld ? html`<p class="hint">${t("The game still uses the last version of your code that worked.")}</p>` : nothing}
      ${warningNotes(script?.isStored === false ? [unstored] : [])}
      ${log.length > 0 ? html`<pre class="code log" tabindex="0" role="log" aria-label=${t("code::Log")}>${log.map(words).join("\n")}</pre>` : nothing}`;
  }

  #board(): unknown {
    const { address } = this.site;
    const agent = this.#agent;
    const setMode = (mode: string) => address.update(inView("code", { mode: mode === "research" ? undefined : mode }));
    const settings = { ...this.#game, agent: agent ?? "", ...PLAYBACK };
    const games: Option[] = [
      ["research", t("Research: survive")],
      ["modern", t("Modern: attack")],
      ["cheese", t("Cheese: dig")],
    ];
    return html`<div class="stack code-board">
      ${choiceField("code-game", t("Game"), games, this.#game.mode ?? "research", setMode)}
      ${agent ? html`<stack-lab .hosting=${HOSTING} ${attributes(settings)}></stack-lab>` : nothing}
    </div>`;
  }

  #uses(): unknown {
    const [game, agent] = [this.#game, this.#draft.current && this.#agent];
    if (!agent)
      return html`<p class="hint">${t("When your code runs, you can compare, share and embed your agent.")}</p>`;
    const { address } = this.site;
    const link = (label: string, ...[view, settings]: Parameters<typeof address.opening>) =>
      html`<a href=${address.link(address.opening(view, settings))}>${label}</a>`;
    const asWatched = (label: string, view: string) =>
      html`<a href=${address.link({ ...address.opening("watch", { ...game, agent }), view, "embed.kind": undefined })}>${label}</a>`;
    const compare = () => address.update(address.opening("compare", { ...game, agents: `${agent};greedy` }));
    return html`<p>${t("The result of one game is mostly luck. To see whether your agent beats the built-in Greedy agent, let both play many games with the same pieces.")}</p>
      <div>${actionButton(t("Compare it with Greedy"), compare, { isPrimary: true })}</div>
      <ul>
        <li>${link(t("Watch your agent"), "watch", { ...game, agent })}</li>
        <li>${asWatched(t("Ask your agent about a position"), "positions")}</li>
        <li>${link(t("Start a match against Greedy"), "versus", { agent, rival: "greedy" })}</li>
        <li>${link(t("Fight your agent yourself"), "versus", { agent, rival: "reader" })}</li>
        <li>${asWatched(t("Embed your agent"), "embed")}</li>
      </ul>
      <p class="hint">${t("To get a link that holds your code, press Share at the top of the page.")}</p>`;
  }

  override render(): unknown {
    const { script, editor } = this.#draft;
    if (!script) return nothing;
    return html`<div class="intro">
        <h1>${t("Write your own agent")}</h1>
        <p>${t("Edit the JavaScript, and your agent (AI player) plays with it. Your code is saved as you type.")}</p>
      </div>
      ${errorNote(this.#refusal)}
      <div class="workspace">
        <div class="stack writing">
          ${this.#library.render(script)} ${editor.render()} ${this.#messages()}
          ${sliders(this.#draft, this.#tuner)}
        </div>
        ${this.#board()} ${reference()}
        <div class="cards">
          ${this.#tuning.render(this.#game)}
          <section class="card stack"><h2>${t("How good is your agent?")}</h2>${this.#uses()}</section>
        </div>
      </div>
      <div>${this.#class.render(this.#game)} ${this.#library.trash.list()}</div>`;
  }
}
