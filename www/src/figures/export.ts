// Saves what is on screen as a file for a slide.

import { render } from "lit";
import { useLanguageOf } from "../engine/language";
import { withDetail } from "../engine/protocol";
import { language, msg, type Sayable, words } from "../engine/words";
import { download } from "../ui/download";
import { type GameScene, gamePicture } from "./game";

const SLIDE = { width: 1920, height: 1080, margin: 48 };
const SVG = "http://www.w3.org/2000/svg";
/** An exported file has no style sheet, so each shape gets the computed values of these properties. */
const STYLES = `display visibility opacity fill fill-opacity stroke stroke-opacity stroke-width stroke-dasharray
  stroke-linecap stroke-linejoin paint-order vector-effect stop-color font-family font-size font-style font-weight
  text-anchor dominant-baseline`.split(/\s+/);

/** A copy of a picture with its styles written into it. */
export function frozen(picture: SVGSVGElement): SVGSVGElement {
  const copy = picture.cloneNode(true) as SVGSVGElement;
  const copies = [...copy.querySelectorAll("*")];
  for (const [index, shape] of [...picture.querySelectorAll("*")].entries()) {
    const style = getComputedStyle(shape);
    for (const name of ["class", "style", "tabindex"]) copies[index]?.removeAttribute(name);
    for (const name of STYLES) copies[index]?.setAttribute(name, style.getPropertyValue(name));
  }
  copy.removeAttribute("style");
  return copy;
}

/** A canvas cannot be saved as SVG. So the board is drawn again as shapes, in the page to get the theme's colours. */
function frozenBoard(scene: GameScene, within: Element): SVGSVGElement {
  const place = within.appendChild(document.createElement("div"));
  render(gamePicture(scene), place);
  const copy = frozen(place.firstElementChild as SVGSVGElement);
  place.remove();
  return copy;
}

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** The text of a frozen picture, fitted into a box. */
export function placed(picture: SVGSVGElement, box: Box): string {
  for (const [name, value] of Object.entries(box)) picture.setAttribute(name, `${value}`);
  // Lit marks the places of its values with comments.
  return new XMLSerializer().serializeToString(picture).replace(/<!--.*?-->/g, "");
}

/** The text of an SVG file that holds some placed pictures. */
export function svgFile(width: number, height: number, background: string, pictures: string[]): string {
  return `<svg xmlns="${SVG}" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" xml:lang="${language()}">
<rect width="100%" height="100%" fill="${background}"/>${pictures.join("")}</svg>`;
}

/** An SVG file as an image that a canvas can draw. `reason` is the error on a page that forbids that. */
export async function imageOf(file: string, reason: Sayable): Promise<HTMLImageElement> {
  const image = new Image();
  await new Promise((onload, reject) => {
    const onerror = () => reject(withDetail(words(reason), typeof reason === "string" ? undefined : reason));
    Object.assign(image, { onload, onerror, src: `data:image/svg+xml,${encodeURIComponent(file)}` });
  });
  return image;
}

/** The pictures side by side, at one height. */
function slideOf(pictures: SVGSVGElement[], background: string): string {
  const { width, height, margin } = SLIDE;
  const aspects = pictures.map(({ viewBox: { baseVal } }) => baseVal.width / baseVal.height);
  const room = width - margin * (pictures.length + 1);
  const total = aspects.reduce((sum, aspect) => sum + aspect, 0);
  const tall = Math.min(height - 2 * margin, room / total);
  let x = margin + (room - tall * total) / 2;
  const row = pictures.map((picture, index) => {
    const box = { x, y: (height - tall) / 2, width: tall * (aspects[index] ?? 1), height: tall };
    x += box.width + margin;
    return placed(picture, box);
  });
  return svgFile(width, height, background, row);
}

async function rasterised(slide: string): Promise<Blob> {
  const image = await imageOf(slide, msg("This page does not allow making a PNG. Save the figure as SVG instead."));
  const canvas = new OffscreenCanvas(SLIDE.width, SLIDE.height);
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  return canvas.convertToBlob();
}

/** Saves some boards, and then every `svg.picture` within `holder`, on one slide. */
export async function saveSlide(
  name: string,
  type: "svg" | "png",
  holder: Element,
  boards: GameScene[],
): Promise<void> {
  useLanguageOf(holder);
  const drawn = [...holder.querySelectorAll<SVGSVGElement>("svg.picture")].map(frozen);
  const pictures = [...boards.map((scene) => frozenBoard(scene, holder)), ...drawn];
  const slide = slideOf(pictures, getComputedStyle(holder).backgroundColor);
  download(name, type, type === "svg" ? slide : await rasterised(slide));
}
