import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { bindingsPath } from "../../www/build/scripts.mjs";
import { serveSite } from "../../www/build/serve.mjs";
import {
  loadSource,
  played,
  press,
  stacklab,
  startLab,
  startServer,
  type,
  unfoldWhy,
  until,
  visit,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const recordOf = (page) => until(() => page.locator("stack-lab").evaluate((game) => game.record));
const viewFiles = (page) =>
  page.evaluate(() =>
    performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/site-(\w+)\.js/)?.[1] ?? []),
  );

for (const [viewport, boardWidth] of [
  [{ width: 1280, height: 720 }, 240],
  [{ width: 390, height: 780 }, 150],
]) {
  test(`at ${viewport.width} pixels the first screen has a large board, its tree, C and the sabotage tools`, async (t) => {
    const page = await lab.open(t, "index.html", { viewport });
    await played(page, 1);
    await page.locator("[part=tree] .small-board").first().waitFor();
    assert.deepEqual(await recordOf(page), { agent: "mcts", seed: "1", mode: "modern" });
    const slider = page.getByLabel("Exploration constant C, slider");
    const names = ["h1", ".scenes", "stack-lab-board", ".board-key", "[part=tree]", "[part=sabotage]", ".transport"];
    for (const part of [...names.map((name) => page.locator(name)), slider]) {
      const { x, y, width, height } = await part.boundingBox();
      assert.ok(y >= 0 && y + height <= viewport.height && x + width <= viewport.width, `${part}: ${y + height}`);
    }
    assert.ok((await page.locator("stack-lab-board").boundingBox()).width >= boardWidth);
    assert.equal(await page.locator(".side dt").first().textContent(), "Lines");
    assert.deepEqual(await viewFiles(page), []);
    await visit(page, "Embed");
    const [board, side] = ["stack-lab-board", ".side"].map((name) => page.locator(`.preview ${name}`));
    assert.ok((await side.boundingBox()).height < (await board.boundingBox()).height + 30, "the figures fit beside it");
  });
}

test("on a phone the board, the timeline and the why panel are on screen together", async (t) => {
  const page = await lab.open(t, "index.html", { viewport: { width: 390, height: 780 }, reducedMotion: "reduce" });
  for (const agent of ["mcts", "greedy"]) {
    await page.getByLabel("Agent", { exact: true }).selectOption(agent);
    await until(async () => (await recordOf(page)).agent.startsWith(agent));
    await unfoldWhy(page);
    await page.locator(".why").evaluate((panel) => panel.scrollIntoView({ block: "end" }));
    let edge = 0;
    for (const name of ["stack-lab-board", "#timeline", ".why"]) {
      const { y, height } = await page.locator(name).boundingBox();
      assert.ok(y >= edge && y + height <= 781, `${agent}: ${name} is from ${y} to ${y + height}`);
      edge = y + height;
    }
  }
});

test("the front door says why and how well the AI plays, and folds the table and the formula", async (t) => {
  const page = await lab.open(t, "index.html", { reducedMotion: "reduce" });
  await page.getByText("This AI plans with Monte Carlo tree search (MCTS)").waitFor();
  await page.getByText("Faint pieces: the AI's plan").waitFor();
  await page.getByText("sent 1.031 garbage rows per piece").waitFor();
  const reason = await until(() => page.locator(".reason").textContent());
  const [{ piece, cells }] = stacklab(["play", "--mode", "modern", "--agent", "mcts", "--pieces", 1, "--trace"]).moves;
  assert.match(
    reason,
    new RegExp(`move: ${piece} in columns? ${Math.min(...cells.map(([x]) => x + 1))}\\b.*the most garbage`),
  );
  assert.equal(await page.locator(".candidates, [part=formula]").count(), 0);
  await page.getByText("The formula that guides the search").click();
  await page.locator(".equation").waitFor();

  await type(page, "Exploration constant C", 3);
  await until(async () => (await page.locator(".strength").textContent()) === "");
  await page.getByLabel("Agent", { exact: true }).selectOption("greedy");
  await page.getByText("sent 0.409 garbage rows per piece").waitFor();
  await page.locator(".candidates").waitFor();
  await page.locator(".reason", { hasText: /Of \d+ moves, this one (has|ties for) the best value/ }).waitFor();
  assert.equal(await page.getByLabel("Code path").isVisible(), false);
  await page.getByText("For experts").click();
  await page.getByLabel("Code path").waitFor();
});

test("a measured sentence quotes the measurements, and only for the agent and rules that were measured", async () => {
  const engine = await import(pathToFileURL(bindingsPath("lab")));
  engine.initSync({ module: readFileSync("target/engine/lab/engine.wasm") });
  const { MEASURED, strengthOf } = await loadSource("views/watch/strength.ts");
  const sentenceFor = (settings) => strengthOf(engine.understand(settings), engine.understand);
  const documented = readFileSync("docs/measurements.md", "utf8");
  for (const { settings, sentence } of MEASURED) {
    const [, figure] = sentence().match(/(?:sent|scored|cleared|estimated|rows in) ([\d.,]+(?: \w+illion)?)/);
    assert.ok(documented.includes(` ${figure} [`), `${figure} is not in docs/measurements.md`);
    assert.equal(sentenceFor({ ...settings, seed: "9" }), sentence());
  }
  assert.match(sentenceFor({ agent: "mcts:goal=auto,c=0.5", mode: "modern" }), /1\.031/);
  for (const other of [
    { agent: "mcts:iterations=8" },
    { agent: "mcts:goal=score" },
    { agent: "greedy:holes=3" },
    { mode: "cheese" },
    { pressure: "0.5" },
    { board: "XXXX.XXXXX" },
  ]) {
    assert.equal(sentenceFor({ agent: "mcts", mode: "modern", ...other }), "", JSON.stringify(other));
  }
});

test("a link that names no mode opens the research game, and a goal leads there and back", async (t) => {
  const page = await lab.open(t, "index.html#seed=7&autoplay=off");
  assert.deepEqual(await recordOf(page), { agent: "mcts", seed: "7" });
  await page.getByRole("link", { name: "Stacklab" }).click();
  await until(async () => (await recordOf(page)).mode === "modern");
  await press(page, "Survive");
  await until(() => page.url().includes("agent=mcts") && !page.url().includes("mode="));
  await page.reload();
  assert.equal((await recordOf(page)).mode, undefined);
});

test("a view looks the same after a visit to another", async (t) => {
  const page = await lab.open(t, "index.html#view=play", { reducedMotion: "reduce" });
  const padding = () =>
    page.getByRole("button", { name: "Free play" }).evaluate((button) => getComputedStyle(button).padding);
  const before = await padding();
  await visit(page, "Embed");
  await page.locator("stack-embed").waitFor();
  await page.goBack();
  assert.equal(await padding(), before);
});

test("a view whose file is missing says so, and opens once it is there", async (t) => {
  let isMissing = true;
  const host = await startServer((request, response) =>
    isMissing && request.url.endsWith("site-positions.js")
      ? response.writeHead(404).end()
      : serveSite(request, response),
  );
  t.after(host.close);
  const page = await lab.open(t, `${host.origin}/index.html#view=positions`);
  await page.getByRole("alert").getByText("site-positions.js is missing").waitFor();
  isMissing = false;
  for (const place of ["Watch", "Positions"]) await visit(page, place);
});
