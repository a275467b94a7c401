// The HTML that an author pastes. Every setting goes in as text, never as markup.
//
// A snippet is JSX too, unless it holds a file. So it has no `style`, which React takes only as an object.

import { figureTitle } from "../../elements/common/figure-title";
import { writeFragment } from "../../elements/common/link";
import { TAGS } from "../../elements/common/tags";
import type { Settings } from "../../engine/types";
import { changed } from "../../ui/settings";
import type { Embedding } from "./embedding";
import { SCRIPT_FILE } from "./hosted-files";

const SWITCHES = ["autoplay", "loop", "stop-on-disagreement"];

function escaped(text: string): string {
  return text.replaceAll("&", "&amp;").replace(/[<>"'\r\n]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function onThisSite(name: string): string {
  return new URL(name, location.href).href;
}

/** JSON on one line, with nothing in it that could end its element. */
function dataBlock(json: string): string {
  return `<script type="application/json">${json.replace(/[\r\n]\s*/g, "").replaceAll("<", "\\u003c")}</script>`;
}

function tagText({ tag, attributes, file }: Embedding, height: number): string {
  const { name } = TAGS[tag];
  const spelled = Object.entries(attributes).map(([name, value]) =>
    SWITCHES.includes(name) ? name : `${name}="${escaped(value)}"`,
  );
  // The empty picture holds the tag's place until the script has loaded, and is not shown after that.
  const place = `<svg width="1" height="${height}" display="block"></svg>`;
  // Markdown leaves what follows alone only if the opening tag has a line to itself.
  const content = file ? `\n${place}\n${dataBlock(file.text)}\n` : place;
  return `<${name} ${spelled.join(" ")}>${content}</${name}>`;
}

/** A link plays by default and a tag does not, so `autoplay` is spelled the other way round. */
function fragment(attributes: Settings): string {
  const switches = Object.fromEntries(SWITCHES.map((name) => [name, name in attributes ? "on" : undefined]));
  return writeFragment(changed(attributes, { ...switches, autoplay: "autoplay" in attributes ? undefined : "off" }));
}

/** The page that shows the tag and nothing else. */
function frameLink({ tag, attributes, file }: Embedding): string {
  return onThisSite("embed.html") + fragment({ ...(tag !== "game" && { tag }), ...(file?.linked ?? attributes) });
}

export function scriptSnippet(embedding: Embedding, height: number): string {
  return `<script src="${escaped(onThisSite(SCRIPT_FILE))}" defer></script>\n${tagText(embedding, height)}`;
}

export function iframeSnippet(embedding: Embedding, height: number): string {
  const title = escaped(figureTitle(embedding.tag, embedding.attributes));
  const size = `width="100%" height="${height}" frameBorder="0"`;
  return `<iframe src="${escaped(frameLink(embedding))}" title="${title}" ${size} allow="fullscreen" loading="lazy"></iframe>`;
}

/** A game opens in the Watch view, which has all its own controls. */
export function sharedLink(embedding: Embedding): string {
  if (!embedding.game) return frameLink(embedding);
  const attributes = changed(embedding.attributes, { show: undefined, loop: undefined });
  return location.href.replace(/[?#].*/, "") + fragment(attributes);
}

export function wholePage(embedding: Embedding, height: number, scripts: string[]): string {
  // Inside a script element, these would change how the browser looks for its end.
  const inline = (script: string) => `<script>${script.replace(/<(?=!--|\/?script)/gi, "\\x3C")}</script>`;
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<title>${escaped(figureTitle(embedding.tag, embedding.attributes))}</title>
<main style="max-width:720px;margin:auto">${tagText(embedding, height)}</main>
${scripts.map(inline).join("\n")}
</html>
`;
}
