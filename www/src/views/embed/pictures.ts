// Still pictures and clips of the embedded figure, for hosts that allow no script and no frame.

import { html, nothing } from "lit";
import { checkedNumber } from "../../elements/clip/options";
import type { Figure, StillOptions } from "../../elements/clip/subject";
import { applySettings } from "../../elements/common/attributes";
import { clipOf, clipPart } from "../../elements/common/clip";
import { TAGS } from "../../elements/common/tags";
import { loadLanguage } from "../../engine/language";
import { msg, t, words } from "../../engine/words";
import { copyBox } from "../../ui/copy-box";
import { downloadPicture } from "../../ui/download";
import { actionButton } from "../../ui/forms/buttons";
import { choiceField, fold, labelled, type Option, textBox } from "../../ui/forms/fields";
import { refuse } from "../../ui/settings";
import type { Embedding } from "./embedding";
import { figureLanguage } from "./figure-language";
import { sharedLink, titleOf } from "./snippets";

const FILE_NAME = "stacklab";
const NUMBERS = [
  ["start", msg("Start time (seconds)")],
  ["seconds", msg("Length (seconds)")],
  ["width", msg("Width (pixels)")],
] as const;

/** Does `work` with a hidden copy of the tag, which stands where a reader's would begin. The preview has played on. */
async function withCopy(embedding: Embedding, work: (copy: Figure) => Promise<Blob>): Promise<Blob> {
  const { tag, attributes, file } = embedding;
  const lang = figureLanguage(embedding);
  await loadLanguage(lang);
  const copy = Object.assign(document.createElement(TAGS[tag].name) as Figure, { lang });
  applySettings(copy, attributes, TAGS[tag].attributes);
  if (file) copy.append(Object.assign(document.createElement("script"), { type: "application/json", text: file.text }));
  // In a closed root, nothing that looks for the page's figures finds it.
  const holder = Object.assign(document.createElement("div"), { hidden: true });
  holder.attachShadow({ mode: "closed" }).append(copy);
  document.body.append(holder);
  try {
    return await work(copy);
  } finally {
    holder.remove();
  }
}

/** One frame of any tag, `start` seconds after its beginning. */
export function stillOf(embedding: Embedding, options: StillOptions): Promise<Blob> {
  return withCopy(embedding, async (copy) => (await clipPart()).still(copy, await copy.clipSubject(), options));
}

/** The clip as an image that links to the live figure. */
function markdown(embedding: Embedding): string {
  const title = titleOf(embedding).replace(/\s+/g, " ");
  return `[![${title.replace(/[\\[\]<>`*_&]/g, "\\$&")}](${FILE_NAME}.gif)](${sharedLink(embedding)})`;
}

export class Pictures {
  #choices = { format: "gif", start: 0, seconds: 10, width: 800 };
  #recording: AbortController | undefined;
  #progress = 0;

  constructor(private onChange: () => void) {}

  render(embedding: Embedding): unknown {
    const { format, start, seconds, width } = this.#choices;
    const recording = this.#recording;
    const toggle = () => (recording ? recording.abort() : this.#saveClip(embedding));
    const saveStill = async () => downloadPicture(FILE_NAME, await stillOf(embedding, { start, width }));
    const setFormat = (format: string) => this.#choose({ format });
    const formats: Option[] = [
      ["gif", "GIF"],
      ["video", t("Video (MP4 or WebM)")],
    ];
    const size = { seconds, width: `${width}` };
    const gist = format === "gif" ? t("GIF, {seconds} s, {width} px", size) : t("Video, {seconds} s, {width} px", size);
    const help = t(
      "Put {file} in the same folder as your text. Or upload the GIF, and replace that file name with its address.",
      { file: `${FILE_NAME}.gif` },
    );
    const fields = html`${choiceField("clip-format", t("Format"), formats, format, setFormat)}
      ${NUMBERS.map(([name, label]) => this.#numberField(name, words(label)))}`;
    return html`<h2 class="small">${t("A clip, for sites that allow no scripts")}</h2>
      ${fold(t("Clip settings"), fields, gist)}
      <div class="row">
        ${actionButton(recording ? t("Cancel the clip") : t("Save the clip"), toggle)} ${actionButton("PNG", saveStill)}
        ${recording ? html`<progress aria-label=${t("Drawing the clip")} .value=${this.#progress}></progress>` : nothing}
      </div>
      ${copyBox("markdown-snippet", t("Markdown that links the GIF to the live figure"), markdown(embedding), 2)}
      <p class="hint">${help}</p>`;
  }

  #numberField(name: "start" | "seconds" | "width", label: string): unknown {
    const [id, value] = [`clip-${name}`, `${this.#choices[name]}`];
    const set = (text: string) => {
      // The copy has no past to go back to.
      if (name === "start" && Number(text.normalize("NFKC")) < 0) refuse(name, msg("0 or more"), text);
      this.#choose({ [name]: checkedNumber(name, text.normalize("NFKC")) });
    };
    return labelled(id, label, value, (attempt) => textBox(id, "number", value, set, attempt));
  }

  #choose(changes: object): void {
    Object.assign(this.#choices, changes);
    this.onChange();
  }

  async #saveClip(embedding: Embedding): Promise<void> {
    const recording = new AbortController();
    const { signal } = recording;
    const onProgress = (share: number) => {
      this.#progress = share;
      this.onChange();
    };
    this.#recording = recording;
    onProgress(0);
    try {
      const options = { ...this.#choices, signal, onProgress };
      downloadPicture(FILE_NAME, await withCopy(embedding, (copy) => clipOf(copy, options)));
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.#recording = undefined;
      this.onChange();
    }
  }
}
