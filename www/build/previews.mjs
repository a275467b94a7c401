// The tags from which chat programs and social sites make the preview of a link.

import { readFileSync } from "node:fs";

/** In pixels. */
export const PREVIEW_SIZE = { width: 1200, height: 630 };
/** The picture of the pages that are not articles. */
export const SITE_PICTURE = "preview.png";
const SITE_PAGES = {
  "index.html": "Stacklab: watch Tetris AIs play",
  "embed.html": "A live Tetris AI, by Stacklab",
};

const escaped = (text) => text.replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`);

/**
 * `title` and `description` are fit for an attribute already.
 * `site` is the address that the pages will have. Previews need it, since they take no relative image.
 */
export function previewTags({ type, title, description, file, picture }, site = "") {
  const base = site && `${site.replace(/\/$/, "")}/`;
  const image = escaped(base + picture);
  const openGraph = {
    type,
    site_name: "Stacklab",
    title,
    description,
    url: escaped(base + file),
    image,
    "image:width": PREVIEW_SIZE.width,
    "image:height": PREVIEW_SIZE.height,
  };
  const twitter = { card: "summary_large_image", title, description, image };
  return [
    ...Object.entries(openGraph).map(([key, value]) => `<meta property="og:${key}" content="${value}" />`),
    ...Object.entries(twitter).map(([key, value]) => `<meta name="twitter:${key}" content="${value}" />`),
  ].join("\n    ");
}

/** The site's own pages by name, each with a preview that repeats its description. */
export function sitePages(site) {
  const page = ([file, title]) => {
    const text = readFileSync(`www/${file}`, "utf8");
    const [line, description] = text.match(/<meta name="description" content="([^"]*)" \/>/);
    const tags = previewTags({ type: "website", title, description, file, picture: SITE_PICTURE }, site);
    return [file, text.replace(line, () => `${line}\n    ${tags}`)];
  };
  return Object.fromEntries(Object.entries(SITE_PAGES).map(page));
}
