// The small picture that a snippet carries, for readers whose page runs no script.

import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { loadLanguage } from "../../engine/language";
import { refusal, t } from "../../engine/words";
import type { Embedding } from "./embedding";
import { figureLanguage, inFigureLanguage } from "./figure-language";
import { stillOf } from "./pictures";
import type { Still } from "./snippets";

/**
 * Sizes are in pixels. Few colours keep the snippet short. The picture must leave room in the narrowest column, of 280,
 * for the line that holds the tag's place.
 */
const SIZE = { width: 276, leastWidth: 160, height: 220, caption: 26, colours: 48 };
/** A slider changes the figure many times a second. */
const REST_MS = 400;
const PLAYED_SECONDS = 3;

/** The picture above a caption, which says that it is a link. A GIF is small, and every mail program knows it. */
export function captioned(picture?: ImageBitmap | HTMLImageElement): Still {
  const scale = picture ? Math.min(SIZE.width / picture.width, SIZE.height / picture.height) : 0;
  const [drawnWidth = 0, drawnHeight = 0] = [picture?.width, picture?.height].map((side = 0) =>
    Math.round(side * scale),
  );
  const [width, height] = [Math.max(drawnWidth, SIZE.leastWidth), drawnHeight + SIZE.caption];
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d");
  if (!context) throw refusal("This browser cannot draw the picture.");
  context.imageSmoothingQuality = "high";
  if (picture) {
    // The picture's corner has its background.
    context.drawImage(picture, 0, 0, 1, 1, 0, 0, width, height);
    context.drawImage(picture, Math.round((width - drawnWidth) / 2), 0, drawnWidth, drawnHeight);
  }
  context.fillStyle = "#333";
  context.fillRect(0, drawnHeight, width, SIZE.caption);
  Object.assign(context, { fillStyle: "#fff", font: "13px system-ui", textAlign: "center", textBaseline: "middle" });
  context.fillText(t("Open the live figure"), width / 2, height - SIZE.caption / 2, width);

  const { data } = context.getImageData(0, 0, width, height);
  const palette = quantize(data, SIZE.colours);
  const encoder = GIFEncoder();
  encoder.writeFrame(applyPalette(data, palette), width, height, {
    palette,
    delay: 0,
    transparent: false,
    transparentIndex: 0,
    dispose: 0,
  });
  encoder.finish();
  const bytes = Array.from(encoder.bytes(), (byte) => String.fromCharCode(byte)).join("");
  return { src: `data:image/gif;base64,${btoa(bytes)}`, width, height };
}

/** A position that the author chose is drawn as it is. Any other figure plays a little first, so that it is not empty. */
function pictureOf(embedding: Embedding, signal: AbortSignal): Promise<Blob> {
  const attributes = { theme: "light", ...embedding.attributes };
  const isChosen = ["from", "board", "at"].some((name) => name in attributes);
  return stillOf({ ...embedding, attributes }, { width: 2 * SIZE.width, start: isChosen ? 0 : PLAYED_SECONDS, signal });
}

/** Keeps the still picture of the figure on show. Until that is drawn, the caption alone is the link. */
export class StillPicture {
  current: Still = { src: "", width: 0, height: 0 };
  state: "drawing" | "drawn" | "failed" = "drawing";
  #timer: ReturnType<typeof setTimeout> | undefined;
  #drawing = new AbortController();

  constructor(private onChange: () => void) {}

  get isInterrupted(): boolean {
    return this.state === "drawing" && this.#drawing.signal.aborted;
  }

  follow(embedding: Embedding): void {
    this.stop();
    this.current = inFigureLanguage(embedding, captioned);
    this.state = "drawing";
    this.#drawing = new AbortController();
    this.#timer = setTimeout(() => this.#draw(embedding, this.#drawing.signal), REST_MS);
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#drawing.abort();
  }

  async #draw(embedding: Embedding, signal: AbortSignal): Promise<void> {
    await loadLanguage(figureLanguage(embedding));
    const still = await pictureOf(embedding, signal)
      .then((blob) => createImageBitmap(blob))
      .then((picture) => inFigureLanguage(embedding, () => captioned(picture)))
      .catch(() => undefined);
    if (signal.aborted) return;
    this.current = still ?? inFigureLanguage(embedding, captioned);
    this.state = still ? "drawn" : "failed";
    this.onChange();
  }
}
