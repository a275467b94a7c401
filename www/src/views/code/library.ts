// Chooses the agent in the editor: one of the user's own, an example, or a file.

import { html } from "lit";
import { causeOf } from "../../engine/protocol";
import type { Message, Script } from "../../engine/types";
import { msg, Refusal, t } from "../../engine/words";
import type { OwnScript, SavedScripts } from "../../store/scripts";
import type { Site } from "../../store/site";
import { actionButton, filesButton } from "../../ui/forms/buttons";
import { choiceField, labelled, type Option, textBox } from "../../ui/forms/fields";
import type { Attempt } from "../../ui/forms/guarded";
import type { CodeDraft } from "./code-draft";
import { EXAMPLES } from "./examples";
import { readScript, saveScript } from "./files";
import { Trash } from "./trash";
import type { Tuner } from "./tuner";
import { sourceWithWeights } from "./weights";

export class ScriptLibrary {
  readonly trash: Trash;
  #scripts: SavedScripts;

  constructor(
    site: Site,
    private draft: CodeDraft,
    private tuner: Tuner,
    onChange: () => void,
  ) {
    this.#scripts = site.scripts;
    this.trash = new Trash(site, {
      changed: onChange,
      restored: (script) => draft.open(script),
      erased: (id) => tuner.forget(id),
    });
  }

  /** Opens the user's newest agent, or else the first example. */
  openUsual(): void {
    const [newest] = this.#scripts.entries;
    if (newest) this.draft.open(newest);
    else this.draft.openExample(EXAMPLES[0]);
  }

  isExample({ source }: Script): boolean {
    return EXAMPLES.some((example) => example.source === source);
  }

  render(script: OwnScript): unknown {
    const { entries } = this.#scripts;
    const isSaved = entries.some(({ id }) => id === script.id);
    const example = isSaved ? undefined : EXAMPLES.find(({ source }) => source === script.source);
    const options = [
      ...entries.map(({ id, name, isStored }): Option => [id, isStored ? name : t("{name} (not saved)", { name })]),
      ...EXAMPLES.map(({ name, title }): Option => [name, t("Example: {title}", { title })]),
    ];
    const rename = (attempt: Attempt) =>
      textBox("code-name", "", script.name, (name) => this.draft.rename(name), attempt);
    return html`<div class="row library">
        ${choiceField("code-agent", t("Open"), options, example?.name ?? script.id, (key) => this.#open(key))}
        ${filesButton(t("Import"), (files) => this.#import(files))}
        ${labelled("code-name", t("Name"), script.name, rename)} ${actionButton(t("Export"), () => this.#export(script))}
        ${actionButton(t("Delete"), () => this.#delete(script), { isDisabled: !isSaved })}
      </div>
      ${this.trash.notice()}`;
  }

  #open(key: string): void {
    const own = this.#scripts.get(key);
    if (own) this.draft.open(own);
    else this.draft.openExample(EXAMPLES.find(({ name }) => name === key) ?? EXAMPLES[0]);
  }

  /** A file that cannot be read is named in the error, and stops no other. */
  async #import(files: File[]): Promise<void> {
    const refusals: Message[] = [];
    for (const file of files) {
      try {
        this.draft.adopt(await readScript(file), true);
      } catch (error) {
        refusals.push(msg("{file} was not imported: {cause}.", { file: file.name, cause: causeOf(error) }));
      }
    }
    if (refusals.length === 0) return;
    const all = refusals.reduce((first, second) => msg("sentences::{first} {second}", { first, second }));
    throw new Refusal(all);
  }

  /** Code that has not loaded may have a syntax error, so it is exported without the tuned weights. */
  async #export({ name, source }: Script): Promise<void> {
    saveScript({ name, source: await sourceWithWeights(source, this.draft.loaded ? this.tuner.shownWeights : {}) });
  }

  #delete(script: OwnScript): void {
    this.trash.add(script);
    this.openUsual();
  }
}
