// The user's runs and named weights: their list, and the two ways to add to it.

import catalog from "virtual:catalog";
import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import { engine } from "../../engine/local";
import type { OpenedFile } from "../../engine/types";
import { words } from "../../engine/words";
import { testInWords } from "../../figures/learning/wording";
import type { SavedFile, SavedPlayers } from "../../store/players";
import { download } from "../../ui/download";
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
  #imported: string[] = [];
  #named: { id: string; notes: string[] } | undefined;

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
        <input class="grow" name="name" size="10" placeholder="A name"
          aria-label=${entry.spec ? "A name for this network" : "A name for these weights"} />
        <button>${entry.spec ? "Keep network" : "Keep weights"}</button> ${note}
      </form>`;
    });
    return html`${form} ${warningNotes(this.#named?.id === entry.id ? this.#named.notes : [])}`;
  }

  list(shown: SavedFile | undefined): unknown {
    const { entries, refused } = this.players;
    const item = (entry: SavedFile) => this.#item(entry, entry.id === shown?.id);
    const unopened = (reason: string) => html`<li class="hint">A stored file is left unopened: ${reason}</li>`;
    return html`<section class="library stack">
      <div class="row">
        <h2 class="grow" tabindex="-1">Your runs and weights</h2>
        ${fileButton("Import a file", catalog.max_file_bytes, (file) => this.#import(file))}
      </div>
      ${warningNotes(this.#imported)}
      ${entries.length === 0 ? html`<p class="hint">None yet. Every run is kept here, in this browser.</p>` : nothing}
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
  #keep(opened: OpenedFile): { entry: SavedFile; notes: string[] } {
    const twin = this.players.entries.find(({ text }) => text === opened.text);
    const entry = twin ?? this.players.put(opened);
    const outcome = `“${entry.name}” is ${twin ? "already" : "now"} among your runs and weights.`;
    return { entry, notes: [entry.isStored ? outcome : `${outcome} ${NOT_SAVED}`, ...opened.warnings.map(words)] };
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
        <button class="plain link" aria-disabled=${isOutOfReach} @click=${show}>${entry.name}</button>
        <p class="hint">${this.#summary(entry)}${entry.isStored ? "" : ", not saved"}</p>
      </div>
      ${entry.run ? this.#overlayBox(entry) : nothing}
      ${actionButton("Export", () => download(entry.name, "json", entry.text))}
      ${entry.spec ? actionButton("Export model", () => download(entry.name, "model", modelFile(entry))) : nothing}
      <button aria-disabled=${isInUse} @click=${(event: Event) => isInUse || this.#remove(entry, event)}>Delete</button>
    </li>`;
  }

  #summary(entry: SavedFile): string {
    const { run } = entry;
    if (!run) return entry.spec ? "A network" : "Weights";
    const test = run.verdict && testInWords(run, run.verdict);
    if (test) return `${test.result} on ${test.games}`;
    return `${this.training.stateOf(entry)}, ${Math.floor(100 * run.progress)}% done`;
  }

  #overlayBox({ id }: SavedFile): unknown {
    const toggle = () => {
      if (!this.#overlaid.delete(id)) this.#overlaid.add(id);
      this.host.redraw();
    };
    return html`<label class="row">
      <input type="checkbox" .checked=${this.#overlaid.has(id)} @change=${toggle} />Overlay
    </label>`;
  }

  #remove({ id, name }: SavedFile, { target }: Event): void {
    if (!confirm(`Delete “${name}”?`)) return;
    // The button is about to go, so the list's heading takes the focus.
    (target as Element).closest("section")?.querySelector("h2")?.focus({ preventScroll: true });
    this.#imported = [];
    this.#named = undefined;
    this.players.remove(id);
  }
}
