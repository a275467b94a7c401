// Retakes an article's stills and its link previews from the site in dist/: photograph.mjs NAME [FIGURE…].
// The name `site` retakes the link preview of the other pages, from one of those stills.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { sleep, startLab } from "../../../tests/browser/harness.mjs";
import { ARTICLES, articleFile, IMAGES, previewFile, STILL_DENSITY, stillFile } from "../../build/articles.mjs";
import { LANGUAGE_CODES } from "../../build/languages.mjs";
import { PREVIEW_SIZE, SITE_PICTURE } from "../../build/previews.mjs";

/** How long a figure runs before its photograph, unless it has a `data-still-after` of its own. */
const USUAL_SECONDS = 3;
const SITE = { title: "Watch Tetris AIs play, and see why they move", code: "en", file: SITE_PICTURE };

const stillOf = (file) => readFileSync(`${IMAGES}/${file}`);

const [article, ...only] = process.argv.slice(2);
if (![...ARTICLES, "site"].includes(article))
  throw new Error(`Name site, or one of the articles: ${ARTICLES.join(", ")}`);
mkdirSync(IMAGES, { recursive: true });
const lab = await startLab();

/** Returns a photograph of each tag in a figure. */
async function photographFigure(figure) {
  await figure.scrollIntoViewIfNeeded();
  await sleep(1000 * ((await figure.getAttribute("data-still-after")) ?? USUAL_SECONDS));
  const photographs = [];
  for (const tag of await figure.locator("> .tags > .live > :first-child").all())
    photographs.push(await tag.screenshot());
  return photographs;
}

/** Only the English stills are kept. A translation has a preview of its own. */
async function photographArticle(code) {
  const viewport = { width: 1000, height: 1400 };
  const page = await lab.browser.newPage({ viewport, deviceScaleFactor: STILL_DENSITY });
  await page.goto(`${lab.server.origin}/${articleFile(article, code)}`);
  const figures = await page.locator("article > figure:has(> .tags)").all();
  const ids = await Promise.all(figures.map((figure) => figure.getAttribute("id")));
  for (const [place, id] of code === "en" ? ids.entries() : []) {
    if (only.length > 0 && !only.includes(id)) continue;
    for (const [index, png] of (await photographFigure(figures[place])).entries()) {
      writeFileSync(`${IMAGES}/${stillFile(article, id, index)}`, png);
    }
  }
  const [cover] = code === "en" ? [stillOf(stillFile(article, ids[0], 0))] : await photographFigure(figures[0]);
  const title = await page.locator("article > h1").innerHTML();
  await page.close();
  await photographPreview({ title, cover, code, file: previewFile(article, code) });
}

async function photographPreview({ title, cover, code, file }) {
  const page = await lab.browser.newPage({ viewport: PREVIEW_SIZE });
  await page.setContent(`<body lang="${code}" style="margin:0;height:100vh;display:flex;align-items:center;gap:40px;padding:0 56px;
      background:#f3f4f7;color:#1b1f2a;font:700 54px/1.1 system-ui,sans-serif">
    <div style="flex:1"><div style="margin-bottom:24px;font-size:30px;color:#4348d4">Stacklab</div>${title}</div>
    <img style="max-width:660px;max-height:540px;border-radius:14px"
      src="data:image/png;base64,${cover.toString("base64")}">`);
  await page.screenshot({ path: `${IMAGES}/${file}` });
}

try {
  if (article === "site") await photographPreview({ ...SITE, cover: stillOf("mcts-playing.png") });
  else for (const code of ["en", ...LANGUAGE_CODES]) await photographArticle(code);
} finally {
  await lab.close();
}
