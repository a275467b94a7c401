// A post made from the Embed view alone, and built by a real site generator.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { after, test } from "node:test";
import { HtmlRenderer, Parser } from "commonmark";
import {
  downloaded,
  findProgram,
  loadSource,
  press,
  stacklab,
  startLab,
  startServer,
  type,
  until,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const QUICK = "genetic:generations=2,population=6,games=1,cap=100,test_games=2,test_cap=100";
/** What Markdown and the generators' templates would take for their own. */
const NAME = "*a* _b_ {{ c }} {% d %} {# e #}";
const TAGS = "stack-lab, stack-lab-duel, stack-lab-trainer";
const COPY = "Copy: 1. Paste this into your post";
const STILL = { reducedMotion: "reduce" };

const skip = !findProgram("hugo") && !process.env.CI && "Hugo is not installed";

const snippet = (page) => page.locator("#post-snippet").inputValue();
const partsIn = (file) => [...readFileSync(file, "utf8").matchAll(/stacklabParts\?\?=\{\}\)\["stacklab-[\d.]+-(\w+)/g)];
const downloadedParts = async (page) =>
  partsIn(await downloaded(page, "Download"))
    .map(([, name]) => name)
    .sort();

async function copied(page) {
  await page.getByText("The snippet has a still picture").waitFor();
  await press(page, COPY);
  return snippet(page);
}

/** Builds one post with Hugo, by the manual's recipe, and serves the site. */
async function publish(t, markdown, script) {
  const site = join(lab.folder, "blog");
  const [, recipe] = readFileSync("docs/hosts.md", "utf8").match(/```toml\n(.*?)```/s);
  const head = `<!doctype html><meta charset="utf-8"><link rel="icon" href="data:,">`;
  for (const [name, text] of Object.entries({
    "config.toml": recipe,
    "content/post.md": `---\nurl: /2026/12/31/post/\n---\n${markdown}`,
    "layouts/_default/single.html": `${head}<main style="max-width:700px">{{ .Content }}</main>`,
    "static/stacklab-figures.js": readFileSync(script),
  })) {
    mkdirSync(dirname(join(site, name)), { recursive: true });
    writeFileSync(join(site, name), text);
  }
  execFileSync("hugo", ["--minify", "--quiet"], { cwd: site });

  const requests = [];
  const server = await startServer(({ url }, response) => {
    requests.push(url);
    const file = join(site, "public", url.replace(/\/$/, "/index.html"));
    if (!existsSync(file)) return response.writeHead(404).end();
    const type = extname(file) === ".js" ? "text/javascript" : "text/html";
    response.writeHead(200, { "content-type": type }).end(readFileSync(file));
  });
  t.after(server.close);
  return { address: `${server.origin}/2026/12/31/post/`, requests };
}

test("a tree, a duel and a saved run work from one download, and show as pictures without it", { skip }, async (t) => {
  const out = join(lab.folder, "run.json");
  stacklab(["train", QUICK, "--out", out]);
  const run = JSON.stringify({ ...JSON.parse(readFileSync(out, "utf8")), name: NAME });
  const init = `if (location.host) localStorage.setItem("stacklab.file.a", ${JSON.stringify(run)})`;
  const view = await lab.open(t, "index.html#view=embed&agent=mcts:iterations=20", { init, ...STILL });
  const snippets = [];
  for (const kind of ["Search", "Duel", "Training"]) {
    await press(view, kind);
    if (kind === "Training") await view.getByLabel("Run", { exact: true }).selectOption({ label: NAME });
    snippets.push(await copied(view));
  }
  const script = await downloaded(view, "Download");
  const parts = partsIn(script).map(([, name]) => name);
  assert.deepEqual(parts.sort(), ["duel", "fullscreen", "lab", "modern", "risk", "search", "trainer"]);
  await view.goto("about:blank");
  for (const text of snippets) {
    assert.equal(new HtmlRenderer().render(new Parser().parse(text)).trim(), text, "Markdown leaves it alone");
    assert.ok(Number(text.match(/<img .*? height="(\d+)"/)[1]) > 100, "its picture is more than the caption");
    assert.ok(text.match(/"data:.*?"/)[0].length < 16_000, "its picture is small");
  }

  const { address, requests } = await publish(t, snippets.join("\n\nSome text.\n\n"), script);
  const viewport = { width: 900, height: 2600 };
  const post = await lab.open(t, address, { viewport, ...STILL });
  await post.locator("[part=tree] .sheet svg").first().waitFor();
  assert.equal(await post.locator("main > stack-lab-duel").evaluate((duel) => duel.step()), true);
  assert.equal(await until(() => post.locator("stack-lab-trainer").evaluate(({ file }) => file?.name)), NAME);
  assert.deepEqual([...new Set(requests)], ["/2026/12/31/post/", "/stacklab-figures.js"]);

  const plain = await lab.open(t, address, { viewport, javaScriptEnabled: false });
  for (const index of [0, 1, 2]) {
    const [live, still] = [post, plain].map((page) => page.locator(`main > :is(${TAGS})`).nth(index));
    assert.equal(await live.locator("> a img").isVisible(), false);
    assert.equal(await still.getByRole("link", { name: "Open the live figure" }).locator("img").isVisible(), true);
    assert.ok((await still.locator("a").getAttribute("href")).startsWith(lab.server.origin));
  }
  const heights = await Promise.all(
    [post, plain].map(async (page) => (await page.locator("main").boundingBox()).height),
  );
  assert.ok(Math.abs(heights[0] - heights[1]) < 3, `each tag may round by a pixel: ${heights}`);
  await plain.setViewportSize({ width: 296, height: 800 });
  const [tag, place] = await Promise.all(
    ["", " > svg"].map((inner) => plain.locator(`stack-lab${inner}`).boundingBox()),
  );
  assert.equal(tag.height, place.height, "in a column of 280 pixels too, the picture adds no height");
});

test("the script serves what was copied in an earlier visit, until that is left out", async (t) => {
  const page = await lab.open(t, "index.html#view=embed&agent=greedy&embed.kind=duel", STILL);
  await press(page, COPY);
  await press(page, "Game");
  await until(() => !page.url().includes("kind="));
  await page.reload();
  assert.deepEqual(await downloadedParts(page), ["duel", "fullscreen"]);
  await press(page, "Leave out: Duel");
  assert.deepEqual(await downloadedParts(page), ["fullscreen"]);
  await press(page, "Search");
  await page.getByText("Download again").waitFor();
});

test("chosen figures are kept when storage refuses them", async () => {
  const { ChosenFigures } = await loadSource("views/embed/chosen-figures.ts");
  const chosen = new ChosenFigures({ read: () => new Map([["Game", ""]]), write: () => false });
  chosen.add("Duel", ["duel", "modern"]);
  chosen.add("Duel", ["duel", "attack"]);
  assert.deepEqual(chosen.partsWith(["search"]), ["attack", "duel", "modern", "search"]);
});

test("the script's folder is a path on the author's own site", async (t) => {
  const page = await lab.open(t, "index.html#view=embed&agent=greedy", STILL);
  await page.getByText("The script's folder").click();
  await type(page, "Folder on your site", "/blog");
  for (const refused of ["js/", "//example.org/", "/\\example.org"]) {
    await type(page, "Folder on your site", refused);
    await page.getByRole("alert").getByText(JSON.stringify(refused)).waitFor();
    assert.match(await snippet(page), /^<script src="\/blog\/stacklab-figures.js" defer>/);
  }
});

test("it warns of an empty figure, and of a pause that came from Watch", async (t) => {
  const page = await lab.open(t, "index.html#view=embed&embed.kind=search&agent=greedy&autoplay=off", STILL);
  const warning = page.getByRole("status").filter({ hasText: "would be empty" });
  await warning.getByText("has no search to draw").waitFor();
  await page.getByText("You paused this game").waitFor();
  assert.doesNotMatch(await snippet(page), / autoplay/);
  await press(page, "Start it automatically");
  await page.getByText("You paused this game").waitFor({ state: "detached" });
  assert.match(await snippet(page), / autoplay/);

  await page.getByLabel("Choose: Agent").selectOption("hamming");
  await warning.waitFor({ state: "detached" });
  for (const [link, text] of [
    ["agent=beam&embed.search=tree+formula", "The formula would be empty"],
    ["agent=uct&embed.search=transport+no-board", "neither the board nor the search"],
    ["agent=uct&embed.search=network", "The network's diagram"],
  ]) {
    await page.evaluate((hash) => Object.assign(location, { hash }), `view=embed&embed.kind=search&${link}`);
    await warning.getByText(text).waitFor();
  }
});
