// What an author can save: the whole tag as one page, pictures of a game, and the files to host.

import { html, nothing } from "lit";
import { TAGS } from "../../elements/common/tags";
import { partFile } from "../../engine/files";
import type { GameSettings } from "../../engine/types";
import { paletteOf } from "../../ui/board/paint";
import { download } from "../../ui/download";
import { actionButton } from "../../ui/forms/buttons";
import { fold } from "../../ui/forms/fields";
import type { Embedding } from "./embedding";
import { FORMATS_FILE, FULL_SCREEN_FILE, SCRIPT_FILE, textOf, WORKER_FILE } from "./hosted-files";
import { gif, png } from "./pictures";
import type { Preview } from "./preview";
import { wholePage } from "./snippets";

const takesBoard = ({ tag }: Embedding) => TAGS[tag].attributes.includes("board");

export class Downloads {
  #recording: AbortController | undefined;

  constructor(
    private preview: Preview,
    private onChange: () => void,
  ) {}

  /** `height` is the tag's own. */
  render(embedding: Embedding, height: number): unknown {
    const { game, file } = embedding;

    return html`<h2 class="small">Downloads</h2>
      <div class="row">
        ${actionButton("One HTML file", () => savePage(embedding, height))} ${game ? this.#pictures(game) : nothing}
        ${file ? actionButton("The run, to host yourself", () => download(file.name, "json", file.text)) : nothing}
      </div>
      ${fold("Host the script yourself", hostedFiles(embedding))}`;
  }

  #pictures(game: GameSettings): unknown {
    const recording = this.#recording;
    const toggleGif = () => (recording ? recording.abort() : this.#saveGif(game));
    return html`${actionButton("PNG", () => this.#savePng())}
      ${actionButton(recording ? "Stop recording" : "Animated GIF", toggleGif)}`;
  }

  async #savePng(): Promise<void> {
    const { game, restarted } = this.preview;
    await restarted;
    if (!game.frame) throw new Error("There is no game on show yet.");
    download("stacklab", "png", await png(game.frame, paletteOf(game)));
  }

  async #saveGif(game: GameSettings): Promise<void> {
    const recording = new AbortController();
    this.#recording = recording;
    this.onChange();
    try {
      download("stacklab", "gif", await gif(game, paletteOf(this.preview.game), recording.signal));
    } catch (error) {
      if (!recording.signal.aborted) throw error;
    } finally {
      this.#recording = undefined;
      this.onChange();
    }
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
