// The user's runs and named weights: their list, and the two ways to add to it.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { useLanguageOf } from "../../engine/language";
import { engine } from "../../engine/local";
import type { OpenedFile } from "../../engine/types";
import { msg, type Sayable, t } from "../../engine/words";
import { testInWords } from "../../figures/learning/wording";
import type { SavedFile, SavedPlayers } from "../../store/players";
import { download } from "../../ui/download";
import { listed } from "../../ui/format";
import { actionButton, fileButton } from "../../ui/forms/buttons";
import { guarded, warningNotes } from "../../ui/forms/guarded";
import { readPlayerFile } from "../../ui/read-text";
import { overlay } from "./charts";
import { NOT_SAVED } from "./run-status";
import type { Training } from "./training";

const MAX_NAME_LENGTH = 100;

/** A network's file as the command line writes it. */
function modelFile({ text }: SavedFile): BlobPart {
  return engine.modelFile(text) as Uint8Array<ArrayBuffer>;
}

/** A model file holds no name, so a finished one takes the name of its file. */
function openModel(bytes: Uint8Array, fileName: string): OpenedFile {
  const opened = engine.openModel(bytes);
  const name = fileName
    .replace(/\.model$/i, "")
    .slice(0, MAX_NAME_LENGTH)
    .trim();
  return opened.run || !name ? opened : engine.nameWeights(opened.text, name);
}

export interface LibraryHost {
  redraw(): void;
  /** Makes an entry the one on show. */
  choose(entry: SavedFile): void;
  /** Scrolls to the one on show. */
  reveal(): void;
}

export class RunLibrary {
  #overlaid = new Set<string>();
  /** What came of the last import, and of the last naming of the weights of entry `id`. */
  #imported: Sayable[] = [];
  #named: { id: string; notes: Sayable[] } | undefined;

  constructor(
    private players: SavedPlayers,
    private training: Training,
    private host: LibraryHost,
  ) {}

  nameForm(entry: SavedFile): unknown {
    const form = guarded(entry.id, (attempt, note) => {
      const submit = (event: SubmitEvent) => {
        event.preventDefault();
        attempt(() => this.#name(entry, String(new FormData(event.target as HTMLFormElement).get("name"))));
      };
      return html`<form class="row" @submit=${submit}>
        <input class="grow" name="name" size="10" placeholder=${t("A name")}
          aria-label=${entry.spec ? t("A name for this network") : t("A name for these weights")} />
        <button>${entry.spec ? t("Keep network") : t("Keep weights")}</button> ${note}
      </form>`;
    });
    return html`${form} ${warningNotes(this.#named?.id === entry.id ? this.#named.notes : [])}`;
  }

  list(shown: SavedFile | undefined): unknown {
    const { entries, refused } = this.players;
    const item = (entry: SavedFile) => this.#item(entry, entry.id === shown?.id);
    const unopened = (cause: Sayable) =>
      html`<li class="hint">${t("A saved file could not be opened: {cause}", { cause })}</li>`;
    return html`<section class="library stack">
      <div class="row">
        <h2 class="grow" tabindex="-1">${t("Your runs and weights")}</h2>
        ${fileButton(t("Import a file"), catalog.max_file_bytes, (file) => this.#import(file))}
      </div>
      ${warningNotes(this.#imported)}
      ${entries.length === 0 ? html`<p class="hint">${t("None yet. Every run that you start is saved here, in this browser.")}</p>` : nothing}
      <ul class="list">${repeat(entries, ({ id }) => id, item)} ${[...refused.values()].map(unopened)}</ul>
      ${overlay(entries.filter(({ id }) => this.#overlaid.has(id)))}
    </section>`;
  }

  #name(entry: SavedFile, name: string): void {
    this.#named = undefined;
    this.host.redraw();
    const { notes } = this.#keep(engine.nameWeights(entry.text, name));
    this.#named = { id: entry.id, notes };
  }

  async #import(file: File): Promise<void> {
    this.#imported = [];
    this.host.redraw();
    const contents = await readPlayerFile(file);
    const { entry, notes } = this.#keep(
      typeof contents === "string" ? engine.openFile(contents) : openModel(contents, file.name),
    );
    this.#imported = notes;
    this.host.choose(entry);
  }

  /** Adds a file unless it is there already, and says how that went. */
  #keep(opened: OpenedFile): { entry: SavedFile; notes: Sayable[] } {
    const twin = this.players.entries.find(({ text }) => text === opened.text);
    const entry = twin ?? this.players.put(opened);
    const { name, isStored } = entry;
    const outcome = twin
      ? msg("“{name}” is already among your runs and weights.", { name })
      : msg("“{name}” is now among your runs and weights.", { name });
    return { entry, notes: [outcome, ...(isStored ? [] : [NOT_SAVED]), ...opened.warnings] };
  }

  #item(entry: SavedFile, isShown: boolean): unknown {
    const { training } = this;
    // The run that this tab trains stays on show, since its buttons are there.
    const isOutOfReach = training.active !== undefined && !isShown;
    const show = () => {
      if (isOutOfReach) return;
      this.host.choose(entry);
      this.host.reveal();
    };
    const isInUse = training.isHere(entry) || training.isElsewhere(entry);
    return html`<li class="row" aria-current=${isShown}>
      <div class="about">
        <button class="plain link" translate="no" aria-disabled=${isOutOfReach} @click=${show}>${entry.name}</button>
        <p class="hint">${this.#summary(entry)} ${entry.isStored ? "" : t("(not saved)")}</p>
      </div>
      ${entry.run ? this.#overlayBox(entry) : nothing}
      ${actionButton(t("Export"), () => download(entry.name, "json", entry.text))}
      ${entry.spec ? actionButton(t("Export model"), () => download(entry.name, "model", modelFile(entry))) : nothing}
      <button aria-disabled=${isInUse} @click=${(event: Event) => isInUse || this.#remove(entry, event)}>${t("Delete")}</button>
    </li>`;
  }

  #summary(entry: SavedFile): string {
    const { run } = entry;
    if (!run) return entry.spec ? t("A network") : t("Weights");
    const test = run.verdict && testInWords(run, run.verdict);
    if (test) return test.result;
    return listed([this.training.stateOf(entry), t("{percent}% done", { percent: Math.floor(100 * run.progress) })]);
  }

  #overlayBox({ id }: SavedFile): unknown {
    const toggle = () => {
      if (!this.#overlaid.delete(id)) this.#overlaid.add(id);
      this.host.redraw();
    };
    return html`<label class="row">
      <input type="checkbox" .checked=${this.#overlaid.has(id)} @change=${toggle} />${t("Overlay")}
    </label>`;
  }

  #remove({ id, name }: SavedFile, { target }: Event): void {
    useLanguageOf(target as Element);
    if (!confirm(t("Delete “{name}”?", { name }))) return;
    // The button is about to go, so the list's heading takes the focus.
    (target as Element).closest("section")?.querySelector("h2")?.focus({ preventScroll: true });
    this.#imported = [];
    this.#named = undefined;
    this.players.remove(id);
  }
}
