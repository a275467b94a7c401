// What a page says of itself: its title, and the preview of its link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { sitePages } from "../../www/build/previews.mjs";
import { startLab, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

test("the site and the frame have link previews, with absolute addresses when the build is told the site's", () => {
  const meta = (page, key) => page.match(new RegExp(`"${key}" content="([^"]+)"`))?.[1];
  const published = sitePages("https://example.org/lab/");
  for (const file of ["index.html", "embed.html"]) {
    const page = readFileSync(`dist/${file}`, "utf8");
    assert.match(meta(page, "og:title"), /Tetris AI/);
    assert.match(meta(page, "og:description"), /Tetris AI/);
    assert.equal(meta(page, "twitter:card"), "summary_large_image");
    const png = readFileSync(`dist/${meta(page, "og:image").split("/").at(-1)}`);
    assert.equal(png.readUInt32BE(16), Number(meta(page, "og:image:width")));
    assert.equal(png.readUInt32BE(20), Number(meta(page, "og:image:height")));
    assert.equal(meta(published[file], "og:url"), `https://example.org/lab/${file}`);
    assert.equal(meta(published[file], "og:image"), "https://example.org/lab/preview.png");
  }
});

test("a frame's title fits its figure, and follows its link", async (t) => {
  const titles = {
    "agent=greedy": "Greedy plays Tetris",
    "agent=MCTS:c=0&show=tree": "MCTS plays Tetris, with its search tree",
    "agent=greedy&show=tree": "Greedy plays Tetris",
    "agent=hamming&show=network": "Hamming network plays Tetris, with its layers",
    "tag=duel&agent=random&agent-name=<b>Mine</b>&rows=6": "A Tetris duel: <b>Mine</b> against Greedy",
    "tag=duel&mode=versus": "A Tetris match: Beam search against Neural network",
    "tag=trainer&trainer=annealing": "Simulated annealing trains a Tetris AI",
    "tag=nothing": "A link that cannot be opened",
  };
  const page = await lab.open(t, "embed.html#autoplay=off");
  for (const [link, title] of Object.entries(titles)) {
    await page.evaluate((hash) => Object.assign(location, { hash }).hash, `${link}&autoplay=off`);
    await until(async () => (await page.title()) === `${title} · Stacklab`);
    assert.equal(await page.locator("main > h1").textContent(), title);
  }
});

test("the iframe snippet has the same title", async (t) => {
  const page = await lab.open(t, "index.html#view=embed&agent=hamming");
  const boxes = () =>
    page.locator("textarea, pre").evaluateAll((all) => all.map((box) => box.value ?? box.textContent));
  const snippet = await until(async () => (await boxes()).find((text) => text.startsWith("<iframe")));
  assert.match(snippet, / title="Hamming network plays Tetris[^"]*"/);
});
