// The Embed view: choose what to embed, preview it, and copy a snippet. All its state is in the address.

import { html, nothing } from "lit";
import { keyed } from "lit/directives/keyed.js";
import { ATTRIBUTES } from "../../elements/common/attributes";
import { engine } from "../../engine/local";
import { messageOf } from "../../engine/protocol";
import type { Changes } from "../../engine/types";
import { ownPlayers, type Site } from "../../store/site";
import { inView } from "../../store/view-settings";
import { copyBox } from "../../ui/copy-box";
import { actionButton, choiceButton } from "../../ui/forms/buttons";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { changed, pick, RECORD_KEYS, removing } from "../../ui/settings";
import { View } from "../common/view";
import { Downloads } from "./downloads";
import type { EmbedChoices, Embedding, EmbedKind } from "./embedding";
import { type Heights, measureHeights } from "./heights";
import { KINDS, kindOf, readEmbedding } from "./kinds";
import { Pictures } from "./pictures";
import { Preview } from "./preview";
import { iframeSnippet, scriptSnippet, sharedLink } from "./snippets";

const CONSENT_NOTE =
  "The frame and the link show each reader your code, and ask before they run it. The script does not.";

export class EmbedView extends View {
  #kind: EmbedKind | undefined;
  /** What to embed, or else why the address was refused. */
  #embedding: Embedding | undefined;
  #refusal: string | undefined;
  #preview = new Preview((attributes) => this.#embedding?.adopt?.(attributes));
  #downloads = new Downloads();
  #pictures = new Pictures(this.redraw);
  #heights: Heights = { tag: 0, frame: 0 };

  constructor(site: Site) {
    super(site);
    this.#preview.game.addEventListener("change", () => this.#adoptControls());
  }

  /** What the address says, or would say after some changes. */
  #choices(own: Changes = {}, watched: Changes = {}): EmbedChoices {
    const { site } = this;
    const change = (own: Changes, watched: Changes = {}) => {
      // What is refused stays out of the address, and its control shows why.
      readEmbedding(this.#choices(own, watched));
      site.address.update({ ...watched, ...inView("embed", own) });
    };
    const { address } = site;
    return { site, watched: changed(address.settings, watched), own: changed(address.of("embed"), own), change };
  }

  #adoptControls(): void {
    const { settings } = this.#preview.game;
    const { record } = engine.understand(pick(settings, RECORD_KEYS));
    this.site.address.update({ ...removing(RECORD_KEYS), ...record, speed: settings.speed });
  }

  #startAfresh(): void {
    const { address } = this.site;
    address.update({ ...removing(ATTRIBUTES), ...address.opening("embed", {}) });
  }

  override willUpdate(): void {
    const { address } = this.site;
    if (address.view !== "embed") return;
    this.#preview.game.hosting = { keepsGame: true, replays: true, players: ownPlayers(this.site) };
    this.#kind = undefined;
    try {
      this.#kind = kindOf(address.of("embed"));
      this.#embedding = readEmbedding(this.#choices());
      if (this.#preview.show(this.#embedding)) this.#measure(this.#embedding);
    } catch (error) {
      this.#embedding = undefined;
      this.#refusal = messageOf(error);
      this.#preview.forget();
    }
  }

  async #measure(embedding: Embedding): Promise<void> {
    this.#heights = await measureHeights(embedding);
    this.redraw();
  }

  override render(): unknown {
    return html`<div class="intro">
        <h1>Put it in your post</h1>
        <p>Choose what readers see, then copy one snippet.</p>
      </div>
      ${this.#kindPicker()} ${this.#embedding ? this.#builder(this.#embedding) : this.#refused()}`;
  }

  #kindPicker(): unknown {
    const button = ([name, kind]: [string, EmbedKind]) => {
      const choose = () => this.site.address.update(inView("embed", { kind: kind === KINDS.game ? undefined : name }));
      return choiceButton(kind.label, kind === this.#kind, choose);
    };
    return html`<div class="kinds">
      <div role="group" aria-label="What to embed">${Object.entries(KINDS).map(button)}</div>
      <p class="hint">${this.#kind?.summary}</p>
    </div>`;
  }

  #refused(): unknown {
    return html`${errorNote(this.#refusal)}
      <div class="row">${actionButton("Embed the usual game instead", () => this.#startAfresh())}</div>`;
  }

  #builder(embedding: Embedding): unknown {
    return html`${warningNotes(embedding.warnings)}
      <div class="builder">
        <div class="choices">
          ${this.#preview.element}
          <div class="form stack">${keyed(this.#kind, embedding.form())}</div>
        </div>
        <div class="exports stack">
          ${this.#snippets(embedding)} ${this.#downloads.render(embedding, this.#heights.tag)}
          ${this.#pictures.render(embedding)}
        </div>
      </div>`;
  }

  #snippets(embedding: Embedding): unknown {
    const { tag, frame } = this.#heights;
    return html`
      ${copyBox("script-snippet", "Paste this into your page", scriptSnippet(embedding, tag), 4)}
      ${copyBox("iframe-snippet", "Or this, if your host strips scripts", iframeSnippet(embedding, frame))}
      ${embedding.file ? html`<p class="notice">${embedding.file.difference}</p>` : nothing}
      ${embedding.parts.includes("code") ? html`<p class="notice">${CONSENT_NOTE}</p>` : nothing}
      ${copyBox("link-snippet", "Or share a link", sharedLink(embedding), 2)}`;
  }
}
