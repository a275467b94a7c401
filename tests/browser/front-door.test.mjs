import assert from "node:assert/strict";
import { after, test } from "node:test";
import { serveSite } from "../../www/build/serve.mjs";
import { played, press, startLab, startServer, until, visit } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const recordOf = (page) => until(() => page.locator("stack-lab").evaluate((game) => game.record));
const viewFiles = (page) =>
  page.evaluate(() =>
    performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/site-(\w+)\.js/)?.[1] ?? []),
  );

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 390, height: 780 },
]) {
  test(`at ${viewport.width} pixels the first screen has the modern game, its tree, C and a sentence`, async (t) => {
    const page = await lab.open(t, "index.html", { viewport });
    await played(page, 1);
    await page.locator("[part=tree] .small-board").first().waitFor();
    assert.deepEqual(await recordOf(page), { agent: "mcts", seed: "1", mode: "modern" });
    const slider = page.getByLabel("Exploration constant C, slider");
    for (const part of [...["h1", "stack-lab-board", "[part=tree]"].map((name) => page.locator(name)), slider]) {
      const { x, y, width, height } = await part.boundingBox();
      assert.ok(y >= 0 && y + height <= viewport.height && x + width <= viewport.width, `${part}: ${y + height}`);
    }
    assert.deepEqual(await viewFiles(page), []);
    await visit(page, "Embed");
    const [board, side] = ["stack-lab-board", ".side"].map((name) => page.locator(`.preview ${name}`));
    assert.ok((await side.boundingBox()).height < (await board.boundingBox()).height + 30, "the figures fit beside it");
  });
}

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
