// What Share offers after the link: the last ten seconds of the figure on screen, as a GIF.

import type { ClipOptions } from "../elements/clip/subject";
import { causeOf } from "../engine/protocol";
import { msg, t, words } from "../engine/words";
import { downloadPicture } from "../ui/download";

const SECONDS = 10;
const OFFERED_FOR_MS = 8000;
const LABEL = msg("Save the last ten seconds");
const FIGURES = "stack-lab, stack-lab-duel, stack-lab-trainer, stack-lab-stage, stack-play";

type Figure = Element & { clip(options: ClipOptions): Promise<Blob> };

/** The figure that holds `button`, or else the one that has the most area on screen, or is nearest to it. */
function figureFor(button: Element): Figure | undefined {
  const root = button.getRootNode();
  const figures = root instanceof ShadowRoot ? [root.host] : [...document.querySelectorAll(FIGURES)];
  const area = (figure: Element) => {
    const { top, bottom, width } = figure.getBoundingClientRect();
    const seen = Math.min(bottom, innerHeight) - Math.max(top, 0);
    return seen > 0 ? seen * width : seen;
  };
  const drawn = figures.filter((figure): figure is Figure => "clip" in figure && figure.getClientRects().length > 0);
  return drawn.sort((a, b) => area(b) - area(a))[0];
}

export class ClipOffer {
  #recording: AbortController | undefined;
  #hiding: ReturnType<typeof setTimeout> | undefined;
  #dismissal: AbortController | undefined;

  /** `say` shows a message beside the button. */
  constructor(
    private button: HTMLButtonElement,
    private say: (text: string) => void,
  ) {
    button.addEventListener("click", () => (this.#recording ? this.#recording.abort() : this.#save()));
  }

  /** Shows the button for a while, if there is a figure. */
  show(): void {
    const { button } = this;
    button.hidden = !this.#recording && !figureFor(button);
    if (!this.#recording) button.textContent = words(LABEL);
    clearTimeout(this.#hiding);
    this.#hiding = setTimeout(() => button.matches(":focus, :hover") || this.#hide(), OFFERED_FOR_MS);
    this.#dismissal?.abort();
    this.#dismissal = new AbortController();
    const { signal } = this.#dismissal;
    addEventListener("pointerdown", (event) => event.composedPath().includes(button) || this.#hide(), { signal });
    addEventListener("keydown", ({ key }) => key === "Escape" && this.#hide(), { signal });
  }

  #hide(): void {
    if (this.#recording) return;
    this.#dismissal?.abort();
    if (this.button.matches(":focus")) this.button.closest("stack-share")?.querySelector("button")?.focus();
    this.button.hidden = true;
  }

  async #save(): Promise<void> {
    const { button } = this;
    const figure = figureFor(button);
    if (!figure) return this.#hide();
    this.#recording = new AbortController();
    const { signal } = this.#recording;
    const onProgress = (share: number) => {
      button.textContent = t("Cancel the clip ({percent}%)", { percent: Math.floor(100 * share) });
    };
    onProgress(0);
    try {
      downloadPicture("stacklab", await figure.clip({ start: -SECONDS, seconds: SECONDS, signal, onProgress }));
      this.say(t("Clip saved"));
    } catch (error) {
      if (!signal.aborted) this.say(t("No clip was saved: {cause}", { cause: causeOf(error) }));
    }
    this.#recording = undefined;
    this.#hide();
  }
}
