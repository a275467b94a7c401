// What an author can save: the whole tag as one page, and the files to host.

import { html, nothing } from "lit";
import { TAGS } from "../../elements/common/tags";
import { partFile } from "../../engine/files";
import { download } from "../../ui/download";
import { actionButton } from "../../ui/forms/buttons";
import { fold } from "../../ui/forms/fields";
import type { Embedding } from "./embedding";
import { FORMATS_FILE, FULL_SCREEN_FILE, SCRIPT_FILE, textOf, WORKER_FILE } from "./hosted-files";
import { wholePage } from "./snippets";

const takesBoard = ({ tag }: Embedding) => TAGS[tag].attributes.includes("board");

export class Downloads {
  /** `height` is the tag's own. */
  render(embedding: Embedding, height: number): unknown {
    const { file } = embedding;

    return html`<h2 class="small">Downloads</h2>
      <div class="row">
        ${actionButton("One HTML file", () => savePage(embedding, height))}
        ${file ? actionButton("The run, to host yourself", () => download(file.name, "json", file.text)) : nothing}
      </div>
      ${fold("Host the script yourself", hostedFiles(embedding))}`;
  }
}

function hostedFiles(embedding: Embedding): unknown {
  const { parts } = embedding;
  const hasReader = takesBoard(embedding);
  const enough =
    parts.length > 0 ? "It needs the script, and the files named here beside it." : "The script is enough.";
  const reader = hasReader ? ", and the reader if you will write a fumen or another program's board in a tag" : "";
  return html`<div class="row">
      ${scriptButton("The script", SCRIPT_FILE)} ${scriptButton("Its worker", WORKER_FILE)}
      ${hasReader ? scriptButton("Its fumen reader", FORMATS_FILE) : nothing}
      ${scriptButton("Its full screen", FULL_SCREEN_FILE)}
      ${parts.map(partFile).map((file) => scriptButton(file, file))}
    </div>
    <p class="hint">${enough} Put the worker beside it if your content security policy forbids blob: workers${reader}.
      The Full screen button needs its file there too.</p>`;
}

async function savePage(embedding: Embedding, height: number): Promise<void> {
  const files = [
    ...(takesBoard(embedding) ? [FORMATS_FILE] : []),
    ...embedding.parts.map(partFile),
    FULL_SCREEN_FILE,
    SCRIPT_FILE,
  ];
  download("stacklab", "html", wholePage(embedding, height, await Promise.all(files.map(textOf))));
}

function scriptButton(label: string, file: string): unknown {
  return actionButton(label, async () => download(file.replace(/\.js$/, ""), "js", await textOf(file)));
}
