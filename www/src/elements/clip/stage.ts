// Draws a storyboard's frames on a canvas. The pictures are first put in the page, unseen, to get their styles.

import { adoptStyles, html, nothing, render, svg, unsafeCSS } from "lit";
import { languageOf, useLanguageOf } from "../../engine/language";
import { msg, refusal } from "../../engine/words";
import { type Box, frozen, imageOf, placed, svgFile } from "../../figures/export";
import figureStyles from "../../figures/figures.css";
import theme from "../../ui/theme.css";
import { CAPTION_HEIGHT, type Panel, type Storyboard, TITLE_HEIGHT } from "./storyboard";
import { wrapped } from "./wrap";

const MARGIN = 14;
const COLOURS = "background surface line text muted accent danger I O T S Z J L X".split(" ");
/** A colour that a figure's style sheet has besides the theme's. */
const OWN_COLOUR = /color-mix\([^;}]*\)|#[\da-f]{6}\b/gi;
const CAPTION = { size: 12.5, line: 17, letter: 6.6 };
const REFUSAL = msg("This page's security policy does not allow making a clip. Its img-src must allow data: images.");

function lettering({ box, caption = "" }: Panel, title: string): unknown {
  const line = (text: string, index: number) =>
    svg`<text y=${box.height - CAPTION_HEIGHT + (index + 1) * CAPTION.line} font-size=${CAPTION.size}
      fill="var(--muted)">${text}</text>`;
  return html`<svg viewBox="0 0 ${box.width} ${box.height}">
    <text y="15" font-weight="600" fill="var(--text)">${title}</text>
    ${wrapped(caption, Math.floor(box.width / CAPTION.letter)).map(line)}
  </svg>`;
}

export class Stage {
  readonly context: CanvasRenderingContext2D;
  /** Every colour that a picture may use, as CSS. The first two are what the others are drawn on. */
  readonly colours: string[];
  /** What shows through a transparent background. */
  readonly backdrop: string;
  #host = document.createElement("div");
  #root = this.#host.attachShadow({ mode: "closed" });
  #pictures = this.#root.appendChild(document.createElement("div"));
  #letters = this.#root.appendChild(document.createElement("div"));
  /** Each panel that is on the canvas, with its place in the page and its SVG file. */
  #drawn: { panel: Panel; holder: HTMLElement; file: string }[] = [];

  /** The colours and the font are those of `figure`, and the language is that of `speaker`. */
  constructor(
    figure: HTMLElement,
    private storyboard: Storyboard,
    width: number,
    private speaker: Element,
  ) {
    const [across, down] = this.#size;
    // H.264 needs an even height.
    const height = 2 * Math.round((width * down) / across / 2);
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw refusal("This browser cannot draw the picture.");
    this.context = context;

    adoptStyles(this.#root, [theme, figureStyles, storyboard.styles].map(unsafeCSS));
    const host = this.#host;
    host.inert = true;
    host.lang = languageOf(speaker);
    host.style.cssText = "position: fixed; top: 0; width: 0; height: 0; contain: strict; font: var(--font)";
    const style = getComputedStyle(figure);
    for (const name of [...COLOURS, "font", "default-background"]) {
      host.style.setProperty(`--${name}`, style.getPropertyValue(`--${name}`));
    }
    // The style sheets of the figures look for these.
    this.#pictures.className = "learning";
    this.#pictures.setAttribute("part", storyboard.part ?? "");
    document.documentElement.append(host);
    const named = [...COLOURS.map((name) => `var(--${name})`), ...new Set(storyboard.styles.match(OWN_COLOUR))];
    this.colours = named.map((colour) => this.#resolved(colour));
    this.backdrop = this.#resolved("var(--default-background)");
    this.#clear([0, 0, width, height]);
  }

  /** Draws again only the panels that have changed. */
  async draw(seconds: number): Promise<void> {
    const panels = await this.storyboard.panelsAt(seconds);
    for (const [index, panel] of panels.entries()) {
      const before = this.#drawn[index];
      if (panel === before?.panel) continue;
      const holder = before?.holder ?? this.#pictures.appendChild(document.createElement("div"));
      const file = this.#fileOf(panel, holder);
      if (file !== before?.file) this.#paint(await imageOf(file, REFUSAL), panel.box);
      this.#drawn[index] = { panel, holder, file };
    }
  }

  close(): void {
    this.#host.remove();
  }

  get #size(): [number, number] {
    const [width, height] = this.storyboard.size;
    return [Math.ceil(width) + 2 * MARGIN, Math.ceil(height) + 2 * MARGIN];
  }

  /** A colour may be written in a way that only this page can resolve. */
  #resolved(colour: string): string {
    this.#letters.style.backgroundColor = colour;
    return getComputedStyle(this.#letters).backgroundColor;
  }

  #fileOf(panel: Panel, holder: HTMLElement): string {
    useLanguageOf(this.speaker);
    render(panel.content || nothing, holder);
    const box = { ...panel.box, x: 0, y: 0 };
    const title = panel.title ?? "";
    const top = title ? TITLE_HEIGHT : 0;
    const sheet = { ...box, y: top, height: box.height - top - (panel.caption ? CAPTION_HEIGHT : 0) };
    const picture = holder.querySelector<SVGSVGElement>("svg.picture");
    render(lettering(panel, title), this.#letters);
    const letters = frozen(this.#letters.firstElementChild as SVGSVGElement);
    return svgFile(box.width, box.height, "none", [
      picture ? placed(frozen(picture), sheet) : "",
      placed(letters, box),
    ]);
  }

  #paint(image: HTMLImageElement, { x, y, width, height }: Box): void {
    const scale = this.context.canvas.width / this.#size[0];
    const pixels = (length: number) => Math.round(length * scale);
    const area = [pixels(x + MARGIN), pixels(y + MARGIN), pixels(width), pixels(height)] as const;
    this.#clear(area);
    this.context.drawImage(image, ...area);
  }

  #clear(area: readonly [number, number, number, number]): void {
    for (const fillStyle of [this.backdrop, this.colours[0]])
      Object.assign(this.context, { fillStyle }).fillRect(...area);
  }
}
