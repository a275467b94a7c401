// The HTML that an author pastes. Every setting goes in as text, never as markup.
//
// A snippet is JSX too, unless it holds a file or a network. So it has no `style`, which React takes only as an object.

import { figureTitle } from "../../elements/common/figure-title";
import { writeFragment } from "../../elements/common/link";
import { TAGS } from "../../elements/common/tags";
import type { Settings } from "../../engine/types";
import { t } from "../../engine/words";
import { changed } from "../../ui/settings";
import type { Embedding } from "./embedding";
import { figureLanguage, inFigureLanguage, linkLanguage, tagLanguage } from "./figure-language";
import { SCRIPT_FILE } from "./hosted-files";
import { withShippedModels } from "./own-models";

export interface Still {
  /** A data: address. */
  src: string;
  width: number;
  height: number;
}

const SWITCHES = ["autoplay", "loop", "stop-on-disagreement"];

/** Site generators read `{{`, `{%` and `{#` as their own templates, so the brace is escaped too. */
function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replace(/[<>"'{\r\n]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function onThisSite(name: string): string {
  return new URL(name, location.href).href;
}

/** JSON on one line, with nothing in it that could end its element or start a template. */
function dataBlock(json: string): string {
  const line = json
    .replace(/[\r\n]\s*/g, "")
    .replaceAll("<", "\\u003c")
    .replace(/\{(?=[{%#])/g, "\\u007b");
  // A minifier that knew it for JSON would write 100000 as 1e5, which is no whole number to the engine.
  return `<script type="text/stacklab">${line}</script>`;
}

/** What the figure shows, in its own language. */
export function titleOf(embedding: Embedding): string {
  return inFigureLanguage(embedding, () => figureTitle(embedding.tag, embedding.attributes));
}

/** `more` are further attributes of the picture. */
function stillLink(embedding: Embedding, { src, width, height }: Still, more = ""): string {
  const alt = inFigureLanguage(embedding, () => t("{title}. Open the live figure.", { title: titleOf(embedding) }));
  const picture = `<img${more} alt="${escaped(alt)}" width="${width}" height="${height}" src="${src}" />`;
  return `<a href="${escaped(sharedLink(embedding))}">${picture}</a>`;
}

/** A tag's children are shown only until its script has loaded. */
export function tagText(embedding: Embedding, height: number, still?: Still): string {
  const { tag, attributes, file, models = {} } = embedding;
  const { name } = TAGS[tag];
  const spelled = Object.entries({ ...attributes, ...tagLanguage(embedding) }).map(([name, value]) =>
    SWITCHES.includes(name) ? name : `${name}="${escaped(value)}"`,
  );
  // The empty picture holds the tag's place. The still one floats beside it, and so adds no height.
  const place = `<svg width="1" height="${height}" display="block"></svg>`;
  const scale = still && height > 0 ? Math.min(1, height / still.height) : 1;
  const fitted = still && {
    ...still,
    width: Math.floor(still.width * scale),
    height: Math.floor(still.height * scale),
  };
  const children = [fitted && stillLink(embedding, fitted, ' align="left"'), place, file && dataBlock(file.text)];
  for (const [name, model] of Object.entries(models)) {
    children.push(`<script type="text/stacklab-model" data-model="${name}">${model}</script>`);
  }
  // Markdown leaves what follows alone only if the opening tag has a line to itself, and no line is empty.
  return [`<${name} ${spelled.join(" ")}>`, ...children.filter(Boolean), `</${name}>`].join("\n");
}

/** A link plays by default and a tag does not, so `autoplay` is spelled the other way round. */
function fragment(attributes: Settings): string {
  const switches = Object.fromEntries(SWITCHES.map((name) => [name, name in attributes ? "on" : undefined]));
  return writeFragment(
    changed(withShippedModels(attributes), { ...switches, autoplay: "autoplay" in attributes ? undefined : "off" }),
  );
}

/** The page that shows the tag and nothing else. */
function frameLink(embedding: Embedding): string {
  const { tag, attributes, file } = embedding;
  const settings = { ...(tag !== "game" && { tag }), ...(file?.linked ?? attributes), ...linkLanguage(embedding) };
  return onThisSite("embed.html") + fragment(settings);
}

/** Without `src`, the snippet loads the script from this site. */
export function scriptSnippet(
  embedding: Embedding,
  height: number,
  still: Still,
  src = onThisSite(SCRIPT_FILE),
): string {
  return `<script src="${escaped(src)}" defer></script>\n${tagText(embedding, height, still)}`;
}

export function iframeSnippet(embedding: Embedding, height: number, still: Still): string {
  const title = escaped(titleOf(embedding));
  const size = `width="100%" height="${height}" frameBorder="0"`;
  const frame = `<iframe src="${escaped(frameLink(embedding))}" title="${title}" ${size} allow="fullscreen" loading="lazy"></iframe>`;
  // A frame's own children are never shown.
  return `${frame}\n<noscript>${stillLink(embedding, still)}</noscript>`;
}

/** A game opens in the Watch view, which has all its own controls. */
export function sharedLink(embedding: Embedding): string {
  if (!embedding.game) return frameLink(embedding);
  const attributes = changed(embedding.attributes, { show: undefined, loop: undefined, ...linkLanguage(embedding) });
  return location.href.replace(/[?#].*/, "") + fragment(attributes);
}

export function wholePage(embedding: Embedding, height: number, script: string): string {
  // Inside a script element, these would change how the browser looks for its end.
  const inline = script.replace(/<(?=!--|\/?script)/gi, "\\x3C");
  return `<!doctype html>
<html lang="${figureLanguage(embedding)}">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escaped(titleOf(embedding))}</title>
<main style="max-width:720px;margin:auto">${tagText(embedding, height)}</main>
<script>${inline}</script>
</html>
`;
}
