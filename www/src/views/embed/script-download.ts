// The Download button, which gives one script for all the figures of an author.

import { html, nothing } from "lit";
import { t, tHtml, words } from "../../engine/words";
import { download } from "../../ui/download";
import { actionButton } from "../../ui/forms/buttons";
import { storage } from "../../ui/storage";
import { ChosenFigures } from "./chosen-figures";
import { JOINED_FILE, scriptWith } from "./hosted-files";
import { KINDS } from "./kinds";

/** The figure on show. `kind` is the `storedAs` of its kind. */
export interface Figure {
  kind: string;
  parts: string[];
}

export class ScriptDownload {
  #chosen = new ChosenFigures(storage);
  /** The parts in the last download of this visit. */
  #downloaded: string[] | undefined;

  constructor(private onChange: () => void) {}

  /** From now on, the script serves this figure too. */
  keep({ kind, parts }: Figure): void {
    this.#chosen.add(kind, parts);
    this.onChange();
  }

  render(figure: Figure, folder: string): unknown {
    const downloaded = this.#downloaded;
    const isOutdated = downloaded && this.#chosen.partsWith(figure.parts).some((part) => !downloaded.includes(part));
    return html`<div class="script-download stack">
      <strong>${t("2. Put one script on your site")}</strong>
      <div class="row">
        ${actionButton(t("Download"), () => this.#save(figure), { isPrimary: true })}
        <span class="hint" role="status">
          ${
            isOutdated
              ? t("These figures need more than your last download has. Download again, and replace the file.")
              : tHtml("Upload the file to your site as {path}.", { path: html`<code>${folder}${JOINED_FILE}</code>` })
          }
        </span>
      </div>
      ${this.#list(figure)}
    </div>`;
  }

  #list({ kind: shown }: Figure): unknown {
    const others = [...this.#chosen.all.keys()].filter((kind) => kind !== shown).sort();
    const remove = (kind: string) => {
      this.#chosen.remove(kind);
      this.onChange();
    };
    const button = (kind: string) => {
      const name = words(Object.values(KINDS).find(({ storedAs }) => storedAs === kind)?.label ?? kind);
      return html`<button aria-label=${t("Leave out: {name}", { name })} title=${t("Leave out")}
        @click=${() => remove(kind)}>${name} ×</button>`;
    };
    const note = others[0]
      ? t("The script runs this figure, and these others that you have copied:")
      : t("The script runs this figure, and every other figure that you copy.");
    return html`<div class="row chosen">
      <span class="hint">${note}</span>
      ${others[0] ? others.map(button) : nothing}
    </div>`;
  }

  async #save(figure: Figure): Promise<void> {
    const parts = this.#chosen.partsWith(figure.parts);
    download(JOINED_FILE.replace(/\.js$/, ""), "js", await scriptWith(parts));
    this.#downloaded = parts;
    this.keep(figure);
  }
}
