// The Embed view's other kinds: a search, a duel and a training run, each as a script, a frame and a single file.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { downloaded, HANG_LIMIT, played, press, stacklab, startLab, type, typeSpec, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const QUICK = "genetic:generations=2,population=6,games=1,cap=100,test_games=2,test_cap=100";
const NAME = `"></script><!--<b id='x'>&amp;`;
const snippet = (page, id) => page.locator(`#${id}-snippet`).inputValue();
const saving = (file) =>
  `if (location.host) localStorage.setItem("stacklab.file.a", ${JSON.stringify(JSON.stringify(file))})`;

function trained(...flags) {
  const out = join(lab.folder, "run.json");
  stacklab(["train", QUICK, "--out", out, ...flags]);
  return JSON.parse(readFileSync(out, "utf8"));
}

/** Runs `check` on the preview and on all that the view hands out, and checks the room that each is given. */
async function checkEach(t, page, name, check) {
  await check(page.locator(name), "preview");
  const [script, frame] = [await snippet(page, "script"), await snippet(page, "iframe")];
  const file = join(lab.folder, "single.html");
  writeFileSync(file, readFileSync(await downloaded(page, "One HTML file")));
  await page.getByText("Separate files, for a strict security policy").click();
  const offered = await page.getByRole("button", { name: /^stacklab-.*\.js$/ }).allInnerTexts();
  await page.goto("about:blank");

  const blog = await lab.open(t, pathToFileURL(file).href, { viewport: { width: 1000, height: 1400 } });
  await check(blog.locator(name), "file");
  const paste = (html) => blog.goto(lab.server.add(`<!doctype html><main style="max-width:700px">${html}</main>`));
  const loaded = new Set();
  blog.on("request", (request) => loaded.add(request.url().match(/stacklab-[\d.]+-\w+\.js$/)?.[0]));
  await paste(script);
  await check(blog.locator(name), "script");
  assert.deepEqual(
    [...loaded].filter((file) => file && !offered.includes(file)),
    [],
  );
  const { height } = await blog.locator("main").boundingBox();
  assert.equal(Math.ceil(height), Number(script.match(/<svg .*height="(\d+)"/)[1]));

  await paste(frame);
  const framed = blog.frameLocator("iframe");
  await check(framed.locator(name), "frame");
  for (const width of [1000, 390, 336]) {
    await blog.setViewportSize({ width, height: 1400 });
    const fits = (root, width) => innerWidth <= width && root.scrollHeight <= innerHeight;
    await until(() => framed.locator("html").evaluate(fits, width));
  }
}

test("a search goes out as its tree and formula, without the board", async (t) => {
  const page = await lab.open(t, "index.html#view=embed&agent=mcts:iterations=20&autoplay=off");
  await press(page, "Search");
  await page.getByLabel("The UCT formula").check();
  await page.getByLabel("The board", { exact: true }).uncheck();
  await checkEach(t, page, "stack-lab", async (tag) => {
    for (const part of ["tree", "formula"]) await tag.locator(`[part=${part}] .sheet svg`).first().waitFor();
    assert.equal(await tag.locator(".well").isVisible(), false);
  });
});

test("a duel goes out with its rival's name as text, and stops at the same disagreement", async (t) => {
  const weights = JSON.parse(readFileSync("tests/fixtures/weights-v1.json", "utf8"));
  const page = await lab.open(t, "index.html#view=embed&agent=hamming&rows=14&seed=3&speed=60", {
    init: saving({ ...weights, name: NAME }),
  });
  await press(page, "Duel");
  await page.getByLabel("Choose: Rival").selectOption({ label: NAME });
  await page.getByLabel("Stop where they first disagree").check();
  const found = [];
  await checkEach(t, page, "stack-lab-duel", async (tag) => {
    found.push(await until(() => tag.evaluate((duel) => duel.disagreement)));
    assert.deepEqual(found.at(-1), found[0]);
    assert.equal(await tag.locator(".duel-side-name span").last().textContent(), NAME);
  });
});

test("a training run gives the command line's file, and a saved one goes inside the tag", async (t) => {
  const saved = { ...trained("--seed", 4), name: NAME };
  const link = `index.html#view=embed&embed.kind=trainer&embed.spec=${QUICK}&embed.speed=max`;
  const page = await lab.open(t, link, { init: saving(saved) });
  const fileOf = (tag) => until(() => tag.evaluate(({ file }) => file?.run.verdict && file), HANG_LIMIT);
  await type(page, "Budget (million pieces)", "0.5");
  await type(page, "Seed", 7);
  assert.deepEqual(await fileOf(page.locator("stack-lab-trainer")), trained("--seed", 7, "--budget", 500_000));
  assert.match(await snippet(page, "script"), /<stack-lab-trainer trainer="genetic:\S+" budget="500000" seed="7"/);

  await page.getByLabel("Run", { exact: true }).selectOption({ label: NAME });
  await page.getByText("too long for a link").waitFor();
  await checkEach(t, page, "stack-lab-trainer", async (tag, way) => {
    const { name, weights } = await fileOf(tag);
    assert.deepEqual([name, weights], [way === "frame" ? undefined : NAME, saved.weights], way);
  });
});

test("what no tag could show is refused, beside its field or in the frame", async (t) => {
  const page = await lab.open(t, "index.html#view=embed&embed.kind=duel&agent=random&mode=cheese&autoplay=off");
  const before = await snippet(page, "link");
  await typeSpec(page, "Rival", "mcts:goal=attack");
  await page.locator(".field").getByRole("alert").getByText("The rival cannot play").waitFor();
  assert.equal(await snippet(page, "link"), before);

  const follow = async (hash, reason) => {
    await page.evaluate((hash) => Object.assign(location, { hash }), hash);
    await page.getByRole("alert").getByText(reason).waitFor();
  };
  await follow("view=embed&embed.kind=poem", "embed.kind must be one of");
  await follow("view=embed&embed.kind=trainer&embed.run=gone", "this browser does not have");
  await follow("view=embed&embed.kind=trainer&embed.figures=curvy", 'not "curvy"');
  await page.goto(before);
  await page.locator("stack-lab-duel").waitFor();
  await follow("tag=poem", "tag must be one of game, duel, trainer");
  await follow("tag=trainer&agent=uct", 'not "agent"');
  await page.evaluate(() => Object.assign(location, { hash: "agent=greedy" }));
  await played(page, 1);
});
