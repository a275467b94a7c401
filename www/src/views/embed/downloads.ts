// The other files that an author can save: the whole tag as one page, and the script's files one by one.

import { html, nothing } from "lit";
import { TAGS } from "../../elements/common/tags";
import { partFile } from "../../engine/files";
import { loadLanguage } from "../../engine/language";
import { t, tHtml } from "../../engine/words";
import { download } from "../../ui/download";
import { actionButton } from "../../ui/forms/buttons";
import type { Embedding } from "./embedding";
import { figureLanguage } from "./figure-language";
import { FORMATS_FILE, FULL_SCREEN_FILE, SCRIPT_FILE, scriptWith, textOf, WORKER_FILE } from "./hosted-files";
import { wholePage } from "./snippets";

const takesBoard = ({ tag }: Embedding) => TAGS[tag].attributes.includes("board");

/** `height` is the tag's own. */
export function pageButton(embedding: Embedding, height: number): unknown {
  const save = async () => {
    const script = await scriptWith([...embedding.parts, ...(takesBoard(embedding) ? ["formats"] : [])]);
    await loadLanguage(figureLanguage(embedding));
    download("stacklab", "html", wholePage(embedding, height, script));
  };
  return actionButton(t("One HTML file"), save);
}

export function separateFiles(embedding: Embedding): unknown {
  const { parts, file } = embedding;
  const hasReader = takesBoard(embedding);
  const notes = [
    parts.length > 0
      ? t("This figure needs the script, and each file that is listed by name. Put them in one folder.")
      : t("This figure needs only the script."),
    t("Add the worker file if your content security policy forbids blob: workers."),
    hasReader ? t("Add the fumen file if a tag gives its board as a fumen, or in another program's format.") : "",
    t("Add the full-screen file to make the Full screen button work."),
    tHtml("In the snippet, change the script's name to {file}.", { file: html`<code>${SCRIPT_FILE}</code>` }),
  ];
  return html`<div class="row">
      ${scriptButton(t("The script"), SCRIPT_FILE)} ${scriptButton(t("Worker file"), WORKER_FILE)}
      ${hasReader ? scriptButton(t("Fumen file"), FORMATS_FILE) : nothing}
      ${scriptButton(t("Full-screen file"), FULL_SCREEN_FILE)}
      ${parts.map(partFile).map((file) => scriptButton(file, file))}
      ${file ? actionButton(t("The run's file"), () => download(file.name, "json", file.text)) : nothing}
    </div>
    ${notes.filter(Boolean).map((note) => html`<p class="hint">${note}</p>`)}`;
}

function scriptButton(label: string, file: string): unknown {
  return actionButton(label, async () => download(file.replace(/\.js$/, ""), "js", await textOf(file)));
}
