// What the Train view does with the user's choices: their names, and the settings of a link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { downloaded, press, startLab, until, visit } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const STILL = { reducedMotion: "reduce" };
const QUICK = "genetic:generations=1,population=4,games=1,cap=20,test_games=1,test_cap=20";
const runOnShow = (page) => page.locator("stack-lab-stage").evaluate(({ shown }) => shown?.file.run);
const listed = (page) => page.locator(".library .about button").allInnerTexts();

test("a player keeps its name when its run is repeated, no two share one, and Compare's CSV has them", async (t) => {
  const page = await lab.open(t, `index.html#view=train&train.spec=${QUICK}&compare.games=2&compare.cap=10`, STILL);
  const train = async () => {
    const runs = (await listed(page)).length;
    await press(page, "Train");
    await until(async () => (await listed(page)).length > runs);
    await page.locator(".run-state", { hasText: "Finished" }).waitFor();
  };
  const keepAs = async (name) => {
    await page.getByLabel("A name for these weights").fill(name);
    await press(page, "Keep weights");
  };
  await train();
  await keepAs("小明");
  await train();
  await page.evaluate(() => location.assign(location.hash.replace("&end", "&train.seed=2&end")));
  await page.locator("summary", { hasText: "seed 2" }).waitFor({ state: "attached" });
  await train();
  await keepAs("小明");
  await page.getByText("“小明 (2)” is now among").waitFor();
  assert.equal(new Set(await listed(page)).size, 5);

  await visit(page, "Compare");
  await page.getByLabel("Choose: Agent 1").selectOption({ label: "小明" });
  await page.getByLabel("Choose: Agent 2").selectOption({ label: "小明 (2)" });
  await press(page, "Play many games");
  const text = readFileSync(await downloaded(page, "Export CSV"), "utf8");
  assert.match(text, /^\uFEFF"agent",.*,"spec"\r\n"小明",.*,"greedy:weights=none,.*\r\n"小明 \(2\)",/);
});

test("the demonstration follows a link's settings, and autoplay starts their run once", async (t) => {
  const page = await lab.open(t, "index.html#view=train&train.spec=annealing:temperature=0&train.rows=6", STILL);
  const { trainer, training_rules: rules } = await runOnShow(page);
  assert.deepEqual([trainer.values.temperature, trainer.values.iterations, rules.rows], [0, 300, 6]);
  await page.evaluate(() => location.assign("#view=train&train.spec=cross-entropy:population=500,elite=250"));
  await until(async () => (await runOnShow(page)).trainer.values.elite === 30);
  assert.equal((await runOnShow(page)).trainer.values.population, 60);
  assert.deepEqual(await listed(page), []);

  await page.evaluate((spec) => location.assign(`#view=train&train.spec=${spec}&train.autoplay=on`), QUICK);
  await page.locator(".run-state", { hasText: "Finished" }).waitFor();
  assert.equal((await runOnShow(page)).spec, QUICK);
  await page.reload();
  await page.locator(".run-state").waitFor();
  assert.equal((await listed(page)).length, 1);
});
