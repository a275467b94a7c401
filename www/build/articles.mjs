// Turns the texts in www/articles into whole pages. www/articles/README.md says what a text may hold.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { transform } from "esbuild";
import { previewTags } from "./previews.mjs";
import { bundle, target } from "./scripts.mjs";

/** Each article's file name, and its name in the links between them, in the order of reading. */
const SERIES = {
  mcts: "Tree search",
  annealing: "Annealing",
  genetic: "Evolution",
  hamming: "Hamming",
  network: "Network",
  teachers: "Teachers",
};
export const ARTICLES = Object.keys(SERIES).filter((name) => existsSync(`www/articles/${name}.html`));
export const IMAGES = "www/articles/images";
/** A still has this many image pixels for each CSS pixel. */
export const STILL_DENSITY = 1.5;

const FIGURE = /<figure id="([\w-]+)"([^>]*)>(.*?)<\/figure>/gs;
const LIVE_TAG = /(<(stack-lab[\w-]*)(?:"[^"]*"|[^">])*>)(.*?)<\/\2>/gs;

const read = (path) => readFileSync(path, "utf8");
const oneLine = (html) => html.replace(/\s+/g, " ").trim();
/** The words of some HTML, fit for an attribute. */
const wordsOf = (html) => oneLine(html.replace(/<[^>]*>/g, "")).replaceAll('"', "&quot;");

/** The fallback for a live tag, without JavaScript and in print: its photograph if it has one, or else its own text. */
function still(file, text) {
  if (!existsSync(`${IMAGES}/${file}`)) return text;
  const png = readFileSync(`${IMAGES}/${file}`);
  const [width, height] = [16, 20].map((offset) => Math.round(png.readUInt32BE(offset) / STILL_DENSITY));
  return `<img src="${file}" width="${width}" height="${height}" alt="${wordsOf(text)}" />`;
}

export const stillFile = (article, figure, index) => `${article}-${figure}${index ? `-${index + 1}` : ""}.png`;

const BUTTONS = `<div class="copy" hidden>
  <div class="row"><button class="reset-button">Reset this figure</button><button class="copy-button">Copy this figure</button></div>
  <div class="copied" hidden><pre tabindex="0"></pre><p>Paste this into your post. Then
    <a href="stacklab-all.js" download>download stacklab-all.js</a>, and put it in the top folder of your site.</p></div>
</div>`;

/** Gives a live figure its stills and its buttons. Any other figure stays as it is. */
function finishFigure(article, whole, id, attributes, contents) {
  let tags = 0;
  const withStills = contents.replace(LIVE_TAG, (_, opening, name, text) => {
    const standIn = still(stillFile(article, id, tags++), text);
    return `<div class="live${standIn === text ? " in-words" : ""}">${opening}${standIn}</${name}><div class="on-paper">${standIn}</div></div>`;
  });
  if (tags === 0) return whole;
  return `<figure id="${id}"${attributes}><div class="tags">${withStills.replace(/<figcaption/, `</div>${BUTTONS}$&`)}</figure>`;
}

function linksFrom(article) {
  const link = (name) => `<a href="${name}.html"${name === article ? ' aria-current="page"' : ""}>${SERIES[name]}</a>`;
  return ARTICLES.map(link).join("");
}

function headingsOf(article) {
  const text = read(`www/articles/${article}.html`);
  const [, title, lead] = text.match(/<h1>(.*?)<\/h1>\s*<p class="lead">(.*?)<\/p>/s) ?? [];
  if (!title) throw new Error(`www/articles/${article}.html must open with an <h1> and a <p class="lead">`);
  return { title: wordsOf(title), description: wordsOf(lead) };
}

/** `site` is the address that the pages will have, for link previews. */
export function articlePage(article, site) {
  const headings = headingsOf(article);
  const card = (name) => `<li><a href="${name}.html">${headingsOf(name).title}</a></li>`;
  const body = read(`www/articles/${article}.html`)
    .replace(/<!-- include (\S+) -->/g, (_, path) => read(path))
    .replace(FIGURE, (...match) => finishFigure(article, ...match));
  const values = {
    ...headings,
    preview: previewTags({ type: "article", ...headings, file: `${article}.html`, picture: `${article}.png` }, site),
    links: linksFrom(article),
    others: ARTICLES.flatMap((name) => (name === article ? [] : card(name))).join(""),
    body,
  };
  return read("www/articles/shell/page.html").replace(/\{\{(\w+)\}\}/g, (_, key) => values[key]);
}

/** Every file that the articles add to the site, by name. `declarations` are the engine's. */
export async function articleFiles(site, declarations) {
  const styles = ["src/ui/theme", "src/site/header", "articles/shell/article"].map((name) => read(`www/${name}.css`));
  const script = await bundle("article", { values: declarations }, { entryPoints: ["www/articles/shell/article.js"] });
  const images = existsSync(IMAGES) ? readdirSync(IMAGES) : [];
  return {
    ...Object.fromEntries(ARTICLES.map((name) => [`${name}.html`, articlePage(name, site)])),
    ...Object.fromEntries(images.map((file) => [file, readFileSync(`${IMAGES}/${file}`)])),
    "article.css": (await transform(styles.join(""), { loader: "css", minify: true, target })).code,
    "article.js": script.code,
  };
}
