// Retakes an article's stills and its link preview from the site in dist/: photograph.mjs NAME [FIGURE…].
// The name `site` retakes the link preview of the other pages, from one of those stills.

import { mkdirSync, readFileSync } from "node:fs";
import { sleep, startLab } from "../../../tests/browser/harness.mjs";
import { ARTICLES, IMAGES, STILL_DENSITY, stillFile } from "../../build/articles.mjs";
import { PREVIEW_SIZE, SITE_PICTURE } from "../../build/previews.mjs";

/** How long a figure runs before its photograph, unless it has a `data-still-after` of its own. */
const USUAL_SECONDS = 3;
const SITE = { title: "Watch Tetris AIs play, and see why they move", cover: "mcts-playing.png", file: SITE_PICTURE };

const [article, ...only] = process.argv.slice(2);
if (![...ARTICLES, "site"].includes(article))
  throw new Error(`Name site, or one of the articles: ${ARTICLES.join(", ")}`);
mkdirSync(IMAGES, { recursive: true });
const lab = await startLab();

async function photographFigures() {
  const viewport = { width: 1000, height: 1400 };
  const page = await lab.browser.newPage({ viewport, deviceScaleFactor: STILL_DENSITY });
  await page.goto(`${lab.server.origin}/${article}.html`);
  const figures = page.locator("article > figure:has(> .tags)");
  for (const figure of await figures.all()) {
    const id = await figure.getAttribute("id");
    if (only.length > 0 && !only.includes(id)) continue;
    await figure.scrollIntoViewIfNeeded();
    await sleep(1000 * ((await figure.getAttribute("data-still-after")) ?? USUAL_SECONDS));
    for (const [index, tag] of (await figure.locator("> .tags > .live > :first-child").all()).entries()) {
      await tag.screenshot({ path: `${IMAGES}/${stillFile(article, id, index)}` });
    }
  }
  const cover = stillFile(article, await figures.first().getAttribute("id"), 0);
  return { title: await page.locator("article > h1").innerHTML(), cover, file: `${article}.png` };
}

async function photographPreview({ title, cover, file }) {
  const page = await lab.browser.newPage({ viewport: PREVIEW_SIZE });
  await page.setContent(`<body style="margin:0;height:100vh;display:flex;align-items:center;gap:40px;padding:0 56px;
      background:#f3f4f7;color:#1b1f2a;font:700 54px/1.1 system-ui,sans-serif">
    <div style="flex:1"><div style="margin-bottom:24px;font-size:30px;color:#4348d4">Stacklab</div>${title}</div>
    <img style="max-width:660px;max-height:540px;border-radius:14px"
      src="data:image/png;base64,${readFileSync(`${IMAGES}/${cover}`, "base64")}">`);
  await page.screenshot({ path: `${IMAGES}/${file}` });
}

try {
  await photographPreview(article === "site" ? SITE : await photographFigures());
} finally {
  await lab.close();
}
