// The other files that an author can save: the whole tag as one page, and the script's files one by one.

import { html, nothing } from "lit";
import { TAGS } from "../../elements/common/tags";
import { partFile } from "../../engine/files";
import { download } from "../../ui/download";
import { actionButton } from "../../ui/forms/buttons";
import type { Embedding } from "./embedding";
import { FORMATS_FILE, FULL_SCREEN_FILE, SCRIPT_FILE, scriptWith, textOf, WORKER_FILE } from "./hosted-files";
import { wholePage } from "./snippets";

const takesBoard = ({ tag }: Embedding) => TAGS[tag].attributes.includes("board");

/** `height` is the tag's own. */
export function pageButton(embedding: Embedding, height: number): unknown {
  const save = async () => {
    const script = await scriptWith([...embedding.parts, ...(takesBoard(embedding) ? ["formats"] : [])]);
    download("stacklab", "html", wholePage(embedding, height, script));
  };
  return actionButton("One HTML file", save);
}

export function separateFiles(embedding: Embedding): unknown {
  const { parts, file } = embedding;
  const hasReader = takesBoard(embedding);
  const enough =
    parts.length > 0 ? "It needs the script, and the files named here beside it." : "The script is enough.";
  const reader = hasReader ? ", and the reader if you will write a fumen or another program's board in a tag" : "";
  return html`<div class="row">
      ${scriptButton("The script", SCRIPT_FILE)} ${scriptButton("Its worker", WORKER_FILE)}
      ${hasReader ? scriptButton("Its fumen reader", FORMATS_FILE) : nothing}
      ${scriptButton("Its full screen", FULL_SCREEN_FILE)}
      ${parts.map(partFile).map((file) => scriptButton(file, file))}
      ${file ? actionButton("The run, to host yourself", () => download(file.name, "json", file.text)) : nothing}
    </div>
    <p class="hint">${enough} Put the worker beside it if your content security policy forbids blob: workers${reader}.
      The Full screen button needs its file there too. In the snippet, name ${SCRIPT_FILE}.</p>`;
}

function scriptButton(label: string, file: string): unknown {
  return actionButton(label, async () => download(file.replace(/\.js$/, ""), "js", await textOf(file)));
}
