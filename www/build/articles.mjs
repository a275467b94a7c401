// Turns the texts in www/articles into whole pages. www/articles/README.md says what a text may hold.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { transform } from "esbuild";
import { LANGUAGE_CODES, messagesOf } from "./languages.mjs";
import { previewTags } from "./previews.mjs";
import { bundle, target } from "./scripts.mjs";

/** In the order of reading. */
export const ARTICLES = ["mcts", "annealing", "genetic", "hamming", "network", "teachers"];
export const IMAGES = "www/articles/images";
/** A still has this many image pixels for each CSS pixel. */
export const STILL_DENSITY = 1.5;

const FIGURE = /<figure id="([\w-]+)"([^>]*)>(.*?)<\/figure>/gs;
const LIVE_TAG = /(<(stack-lab[\w-]*)(?:"[^"]*"|[^">])*>)(.*?)<\/\2>/gs;

/** The file of an article in a language. */
export const articleFile = (name, code) => (code === "en" ? `${name}.html` : `${name}.${code}.html`);

/** The picture of its link preview and of its card, which shows its title. */
export const previewFile = (name, code) => articleFile(name, code).replace(/html$/, "png");

/** The words around an article, in its language. */
function shellWords(code) {
  const messages = code === "en" ? {} : messagesOf(code);
  const t = (key, args = {}) =>
    (messages[key] ?? key.replace(/^\w+::/, "")).replace(/\{(\w+)\}/g, (_, name) => args[name]);
  const download = `<a href="stacklab-all.js" download>${t("download stacklab-all.js")}</a>`;
  const buttons = `<div class="copy" hidden>
  <div class="row"><button class="reset-button">${t("Reset this figure")}</button><button class="copy-button">${t("Copy this figure")}</button></div>
  <div class="copied" hidden><pre tabindex="0"></pre>
    <p>${t("Paste this into your post. Then {download}, and put it in the top folder of your site.", { download })}</p></div>
</div>`;
  const tabs = `<nav class="site-tabs" aria-label="${t("Site")}">
        <a href="index.html">${t("tab::Watch")}</a>
        <a href="index.html#view=play&amp;play.mode=modern">${t("tab::Play")}</a>
        <a href="index.html#view=learn" aria-current="page">${t("tab::Learn")}</a>
        <a href="index.html#view=train">${t("tab::Lab")}</a>
        <a href="index.html#view=embed">${t("tab::Embed")}</a>
      </nav>`;
  const footer = `<p>${t("Every live figure runs on your device, and is made of tags that work on any page.")}
        <a href="index.html#view=embed">${t("Make your own figure")}</a></p>
      ${code === "en" ? "" : `<p>${t("This translation is model-written.")}</p>`}`;
  // The methods. A phone has no room for the teachers' page too, which the foot of each article links to.
  const names = {
    mcts: "MCTS",
    annealing: t("article::Annealing"),
    genetic: t("article::Evolution"),
    hamming: t("article::Hamming"),
    network: t("article::Network"),
  };
  return { buttons, tabs, footer, names, sections: t("Sections") };
}

/** Points a page's links at the articles and the site in its own language. */
function withLinksIn(code, page) {
  if (code === "en") return page;
  return page.replace(/(<a [^>]*href=")(\w+)\.html(#[^"]*)?"/g, (whole, opening, name, fragment = "") => {
    if (name === "index") return `${opening}index.html#lang=${code}${fragment.replace("#", "&amp;")}"`;
    return ARTICLES.includes(name) ? `${opening}${articleFile(name, code)}${fragment}"` : whole;
  });
}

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

/** Gives a live figure its stills and its buttons. Any other figure stays as it is. */
function finishFigure(article, buttons, whole, id, attributes, contents) {
  let tags = 0;
  const withStills = contents.replace(LIVE_TAG, (_, opening, name, text) => {
    const standIn = still(stillFile(article, id, tags++), text);
    return `<div class="live${standIn === text ? " in-words" : ""}">${opening}${standIn}</${name}><div class="on-paper">${standIn}</div></div>`;
  });
  if (tags === 0) return whole;
  return `<figure id="${id}"${attributes}><div class="tags">${withStills.replace(/<figcaption/, `</div>${buttons}$&`)}</figure>`;
}

/** An article that lacks a language is read in English. */
function textOf(article, code) {
  const path = `www/articles/${articleFile(article, code)}`;
  return read(existsSync(path) ? path : `www/articles/${article}.html`);
}

function headingsOf(article, code) {
  const [, title, lead] = textOf(article, code).match(/<h1>(.*?)<\/h1>\s*<p class="lead">(.*?)<\/p>/s) ?? [];
  if (!title) throw new Error(`${articleFile(article, code)} must open with an <h1> and a <p class="lead">`);
  return { title: wordsOf(title), description: wordsOf(lead) };
}

/** `site` is the address that the pages will have, for link previews. */
export function articlePage(article, site, code = "en") {
  const headings = headingsOf(article, code);
  const { buttons, tabs, footer, names, sections } = shellWords(code);
  const link = (name) => `<a href="${name}.html"${name === article ? ' aria-current="page"' : ""}>${names[name]}</a>`;
  const card = (name) => `<li><a href="${name}.html">${headingsOf(name, code).title}</a></li>`;
  const alternate = (other) => `<link rel="alternate" hreflang="${other}" href="${articleFile(article, other)}" />`;
  const body = textOf(article, code)
    .replace(/<!-- include (\S+) -->/g, (_, path) => read(path))
    .replace(FIGURE, (...match) => finishFigure(article, buttons, ...match));
  const file = articleFile(article, code);
  const values = {
    ...headings,
    lang: code,
    preview: previewTags({ type: "article", ...headings, file, picture: previewFile(article, code) }, site),
    alternates: ["en", ...LANGUAGE_CODES].map(alternate).join(""),
    navigation: `${tabs}<nav class="site-sections" aria-label="${sections}">${Object.keys(names).map(link).join("")}</nav>`,
    others: ARTICLES.flatMap((name) => (name === article ? [] : card(name))).join(""),
    footer,
    body,
  };
  return withLinksIn(
    code,
    read("www/articles/shell/page.html").replace(/\{\{(\w+)\}\}/g, (_, key) => values[key]),
  );
}

/** Every file that the articles add to the site, by name. `declarations` are the engine's. */
export async function articleFiles(site, declarations) {
  const styles = ["src/ui/theme", "src/site/header", "articles/shell/article"].map((name) => read(`www/${name}.css`));
  const script = await bundle("article", { values: declarations }, { entryPoints: ["www/articles/shell/article.js"] });
  const images = existsSync(IMAGES) ? readdirSync(IMAGES) : [];
  return {
    ...Object.fromEntries(
      ARTICLES.flatMap((name) =>
        ["en", ...LANGUAGE_CODES].map((code) => [articleFile(name, code), articlePage(name, site, code)]),
      ),
    ),
    // A language that has no pictures of its own shows the English ones.
    ...Object.fromEntries(
      ARTICLES.flatMap((name) =>
        LANGUAGE_CODES.map((code) => [previewFile(name, code), readFileSync(`${IMAGES}/${name}.png`)]),
      ),
    ),
    ...Object.fromEntries(images.map((file) => [file, readFileSync(`${IMAGES}/${file}`)])),
    "article.css": (await transform(styles.join(""), { loader: "css", minify: true, target })).code,
    "article.js": script.code,
  };
}
