// The Embed view: choose what to embed, preview it, and copy a snippet. All its state is in the address.

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { ATTRIBUTES } from "../../elements/common/attributes";
import { useLanguageOf } from "../../engine/language";
import { engine } from "../../engine/local";
import { causeOf } from "../../engine/protocol";
import type { Changes } from "../../engine/types";
import { msg, type Sayable, t, words } from "../../engine/words";
import { ownPlayers, type Site } from "../../store/site";
import { inView } from "../../store/view-settings";
import { copyBox } from "../../ui/copy-box";
import { actionButton, choiceButton } from "../../ui/forms/buttons";
import { fold } from "../../ui/forms/fields";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { changed, pick, RECORD_KEYS, removing } from "../../ui/settings";
import { View } from "../common/view";
import { pageButton, separateFiles } from "./downloads";
import type { EmbedChoices, Embedding, EmbedKind } from "./embedding";
import { languageField } from "./figure-language";
import { type Heights, measureHeights } from "./heights";
import { isLocal, JOINED_FILE } from "./hosted-files";
import { KINDS, kindOf, readEmbedding } from "./kinds";
import { NOT_IN_LINKS } from "./own-models";
import { Pictures } from "./pictures";
import { Preview } from "./preview";
import { ScriptDownload } from "./script-download";
import { folderField, scriptFolder } from "./script-folder";
import { iframeSnippet, scriptSnippet, sharedLink } from "./snippets";
import { StillPicture } from "./still";

const CONSENT_NOTE = msg(
  "The frame and the link show your code to each reader, and ask before they run it. The script snippet runs your code without asking.",
);

const STILL_NOTES = {
  drawing: msg("Drawing the snippet's still picture…"),
  drawn: msg("The snippet has a still picture, for feeds and e-mail."),
  failed: msg("The still picture could not be drawn. Feeds and e-mail will show only a link."),
};
const LOCAL_NOTE = msg("This copy of Stacklab runs on your own device, so its frames and links work only for you.");

export class EmbedView extends View {
  #kind: EmbedKind | undefined;
  /** What to embed, or else why the address was refused. */
  #embedding: Embedding | undefined;
  #refusal: Sayable | undefined;
  #preview = new Preview((attributes) => this.#embedding?.adopt?.(attributes));
  #script = new ScriptDownload(this.redraw);
  #pictures = new Pictures(this.redraw);
  #still = new StillPicture(this.redraw);
  #heights: Heights = { tag: 0, frame: 0 };
  #measured: Embedding | undefined;

  constructor(site: Site) {
    super(site);
    this.#preview.game.addEventListener("change", () => this.#adoptControls());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#still.stop();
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
      const isChanged = this.#preview.show(this.#embedding);
      if (isChanged) this.#measure(this.#embedding);
      if (isChanged || this.#still.isInterrupted) this.#still.follow(this.#embedding);
    } catch (error) {
      this.#embedding = undefined;
      this.#refusal = causeOf(error);
      this.#preview.forget();
      this.#still.stop();
    }
  }

  async #measure(embedding: Embedding): Promise<void> {
    this.#measured = embedding;
    const heights = await measureHeights(embedding);
    // An earlier figure may have waited longer for its language.
    if (this.#measured === embedding) this.#heights = heights;
    this.redraw();
  }

  override render(): unknown {
    // The preview may have drawn in another language since the update began.
    useLanguageOf(this);
    return html`<div class="intro">
        <h1>${t("Put it in your post")}</h1>
        <p>${t("Choose what readers see, copy one snippet, and download one script.")}</p>
      </div>
      ${this.#kindPicker()} ${this.#embedding ? this.#builder(this.#embedding) : this.#refused()}`;
  }

  #kindPicker(): unknown {
    const button = ([name, kind]: [string, EmbedKind]) => {
      const choose = () => this.site.address.update(inView("embed", { kind: kind === KINDS.game ? undefined : name }));
      return choiceButton(words(kind.label), kind === this.#kind, choose);
    };
    return html`<div class="kinds">
      <div role="group" aria-label=${t("What to embed")}>${Object.entries(KINDS).map(button)}</div>
      <p class="hint">${words(this.#kind?.summary)}</p>
    </div>`;
  }

  #refused(): unknown {
    return html`${errorNote(this.#refusal)}
      <div class="row">${actionButton(t("Embed the usual game instead"), () => this.#startAfresh())}</div>`;
  }

  #builder(embedding: Embedding): unknown {
    // A preview may draw in its own language as it enters the page, just before the form's controls draw.
    const resumeLanguage = guard([embedding], () => useLanguageOf(this));
    return html`${warningNotes(embedding.warnings)}
      <div class="builder">
        <div class="choices">
          ${this.#preview.element} ${resumeLanguage}
          <div class="form stack">${keyed(this.#kind, embedding.form())} ${languageField(this.#choices(), embedding)}</div>
        </div>
        <div class="exports stack">
          ${this.#pauseNote(embedding)} ${this.#usualWay(embedding)} ${this.#otherWays(embedding)}
          ${this.#pictures.render(embedding)}
        </div>
      </div>`;
  }

  #pauseNote({ isPausedElsewhere }: Embedding): unknown {
    if (!isPausedElsewhere) return nothing;
    return html`<div class="notice row" role="status">
      <span>${t("You paused this game, so the figure waits until a reader presses Play.")}</span>
      ${actionButton(t("Start it automatically"), () => this.#choices().change({ autoplay: "on" }))}
    </div>`;
  }

  #usualWay(embedding: Embedding): unknown {
    const choices = this.#choices();
    const folder = scriptFolder(choices.own);
    const figure = { kind: this.#kind?.storedAs ?? "", parts: embedding.parts };
    const snippet = scriptSnippet(embedding, this.#heights.tag, this.#still.current, folder + JOINED_FILE);
    const keep = () => this.#script.keep(figure);
    const keepOnButton = ({ target }: Event) => target instanceof HTMLButtonElement && keep();
    return html`<div class="post-snippet" @click=${keepOnButton} @copy=${keep} @dragstart=${keep}>
        ${copyBox("post-snippet", t("1. Paste this into your post"), snippet, 4)}
        <p class="hint">${words(STILL_NOTES[this.#still.state])}</p>
      </div>
      ${this.#script.render(figure, folder)}
      <div>
        ${fold(t("The script's folder"), folderField(choices), folder)}
        ${fold(t("Separate files, for a strict security policy"), separateFiles(embedding))}
      </div>`;
  }

  #otherWays(embedding: Embedding): unknown {
    const { tag, frame } = this.#heights;
    const still = this.#still.current;
    const fromHere = copyBox(
      "script-snippet",
      t("A snippet that needs no download"),
      scriptSnippet(embedding, tag, still),
      4,
    );
    return html`<h2 class="small">${t("Other ways")}</h2>
      ${isLocal() ? html`<p class="hint">${words(LOCAL_NOTE)}</p>` : nothing}
      ${copyBox("iframe-snippet", t("A frame, if your site removes scripts"), iframeSnippet(embedding, frame, still))}
      ${embedding.file ? html`<p class="notice">${embedding.file.difference}</p>` : nothing}
      ${Object.keys(embedding.models ?? {})[0] ? html`<p class="notice">${words(NOT_IN_LINKS)}</p>` : nothing}
      ${embedding.parts.includes("code") ? html`<p class="notice">${words(CONSENT_NOTE)}</p>` : nothing}
      ${copyBox("link-snippet", t("A link"), sharedLink(embedding), 2)}
      ${fold(t("Load the script from this site"), fromHere)}
      <div class="row">${pageButton(embedding, tag)}</div>`;
  }
}
