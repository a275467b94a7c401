// The fold in the page's footer that exports and imports all of the user's work.

import { html, nothing } from "lit";
import { engine } from "../../engine/local";
import { refusal, t } from "../../engine/words";
import { newId } from "../../store/collection";
import { download } from "../../ui/download";
import { actionButton, fileButton } from "../../ui/forms/buttons";
import { warningNotes } from "../../ui/forms/guarded";
import { readText } from "../../ui/read-text";
import type { Storage } from "../../ui/storage";
import { isWork, readBackup, writeBackup } from "./file";
import { mergeBackup } from "./merge";
import { StorageWatch } from "./storage-watch";

/** Room for over a hundred unfinished runs of a network, which are by far the largest entries. */
const MAX_FILE_BYTES = 250_000_000;

export class BackupPanel {
  #watch: StorageWatch;
  #isOpen = false;
  /** What came of the last import. */
  #notes: string[] = [];

  constructor(
    private storage: Storage,
    private engineStarted: Promise<unknown>,
    private onChange: () => void,
  ) {
    this.#watch = new StorageWatch(storage);
  }

  render(): unknown {
    const toggle = ({ target }: Event) => {
      this.#isOpen = (target as HTMLDetailsElement).open;
      this.#show([]);
    };
    return html`<details class="backup" @toggle=${toggle}>
      <summary>${t("Back up your work")}</summary>
      ${this.#isOpen ? this.#content() : nothing}
    </details>`;
  }

  #content(): unknown {
    return html`<div class="stack">
      <p>
        ${t("Your runs, agents, results and keys are stored only in this browser, and a browser may clear its storage. Export them as one file, to keep them safe or to move them to another device. An import keeps the work that is already here.")}
      </p>
      <div class="row">
        ${actionButton(t("Export everything"), () => this.#export())}
        ${fileButton(t("Import everything"), MAX_FILE_BYTES, async (file) => this.#import(await readText(file)))}
      </div>
      ${warningNotes(this.#notes)}
    </div>`;
  }

  #show(notes: string[]): void {
    this.#notes = notes;
    this.onChange();
  }

  async #export(): Promise<void> {
    await this.engineStarted;
    const { entries } = this.#watch;
    if (![...entries.keys()].some(isWork)) throw refusal("Nothing is saved in this browser yet.");
    download(`stacklab-backup-${new Date().toISOString().slice(0, 10)}`, "json", writeBackup(entries));
  }

  async #import(text: string): Promise<void> {
    this.#show([]);
    const entries = readBackup(text);
    await this.engineStarted;
    const checkWeights = (text: string) => engine.openFile(text);
    const { added, alreadyHere, problems } = mergeBackup(entries, { storage: this.storage, newId, checkWeights });
    // This event makes the views read storage again, as if another tab had written to it.
    dispatchEvent(new StorageEvent("storage"));
    const skipped =
      alreadyHere > 0
        ? ` ${t("This browser already had {count|# item|# items} of the file.", { count: alreadyHere })}`
        : "";
    this.#show([t("Imported {count|# item|# items}.", { count: added }) + skipped, ...new Set(problems)]);
  }
}
