// <stack-lab-trainer>, and the pictures that it shares with the Train view.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  HANG_LIMIT,
  loadSource,
  press,
  savedFigure,
  sleep,
  spyOnWorkers,
  stacklab,
  startLab,
  until,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const QUICK = "games=2,cap=200,test_games=4,test_cap=100";
const GENETIC = `genetic:generations=4,population=12,${QUICK}`;

/** An init script that lists the tags' events in `window.heard`. */
function listen() {
  window.heard = { finish: [], error: [] };
  for (const type of ["finish", "error"]) addEventListener(type, ({ detail }) => window.heard[type].push(detail), true);
}

const open = (t, body, options) =>
  lab.open(t, lab.host(body), { init: [listen, spyOnWorkers], viewport: { width: 900, height: 1300 }, ...options });
const heard = (page, type, count) =>
  until(() => page.evaluate(([type, count]) => window.heard[type][count - 1], [type, count]), HANG_LIMIT);
const change = (page, attributes) =>
  page.locator("stack-lab-trainer").evaluate((tag, attributes) => {
    for (const [name, value] of Object.entries(attributes)) tag.setAttribute(name, value);
  }, attributes);
const pictured = (page, name) => page.getByRole("img", { name }).waitFor();
const textForm = (page, figure) => page.locator(`[data-figure=${figure}] .unseen`).textContent();

function native(spec, ...more) {
  const out = join(lab.folder, "run.json");
  stacklab(["train", spec, "--out", out, ...more]);
  return JSON.parse(readFileSync(out, "utf8"));
}

test("the tag gives the command line's file, for each method, and follows its attributes", async (t) => {
  const page = await open(t, `<stack-lab-trainer trainer="${GENETIC}" seed="5" rows="6" hold autoplay show="all">`);
  assert.deepEqual(await heard(page, "finish", 1), native(GENETIC, "--seed", 5, "--rows", 6, "--hold"));
  await pictured(page, "Generation 4: a child");
  const annealing = `annealing:${QUICK}`;
  await change(page, { trainer: annealing, budget: "3000" });
  const expected = native(annealing, "--seed", 5, "--rows", 6, "--hold", "--budget", 3000);
  assert.deepEqual(await heard(page, "finish", 2), expected);
  await pictured(page, `The weights at proposal ${expected.run.step}`);
  const digging = "cross-entropy:generations=2,population=6,games=1,cap=20,test_games=2,test_cap=20";
  await page.locator("stack-lab-trainer").evaluate((tag) => tag.removeAttribute("rows"));
  await change(page, { trainer: digging, mode: "cheese", garbage: "5" });
  const dug = native(digging, "--seed", 5, "--mode", "cheese", "--garbage", 5, "--hold", "--budget", 3000);
  await until(() => page.evaluate(() => window.heard.finish.at(-1).run.variant), HANG_LIMIT);
  assert.deepEqual(await page.evaluate(() => window.heard.finish.at(-1)), dug);
  await pictured(page, "Generation 2: samples and elite");
  await page.locator(".champions svg").getByText("to dig").first().waitFor();
});

test("a run goes one step at a time, and its saved file brings the same pictures back", async (t) => {
  const live = await open(t, `<stack-lab-trainer trainer="${GENETIC}" show="transport table curve">`);
  await pictured(live, "Generation 1, fittest first");
  await press(live, "Next generation");
  await pictured(live, "Generation 2, fittest first");
  const second = await textForm(live, "table");
  assert.match(second, /\d+ × \d+/);
  await sleep(300);
  assert.equal(await live.locator("stack-lab-trainer").evaluate((tag) => tag.file.run.step), 2);
  await press(live, "Play");
  const file = await heard(live, "finish", 1);
  assert.deepEqual(file, native(GENETIC));
  await live.getByLabel("The generation on show").fill("2");
  await pictured(live, "Generation 2, fittest first");
  assert.equal(await textForm(live, "table"), second);
  const slide = readFileSync(await savedFigure(live, "Fitness: lines per game", "SVG"), "utf8");
  assert.match(slide, /width="1920".*test \(10 rows\)/s);
  await live.close();

  const inside = (file) => `<stack-lab-trainer at="2" show="table">
    <script type="application/json">${JSON.stringify(file)}</script></stack-lab-trainer>`;
  const saved = await open(t, inside(file) + inside({ ...file, run: { ...file.run, seed: "9" } }));
  await pictured(saved, "Generation 2, fittest first");
  assert.equal(await textForm(saved, "table"), second);
  await saved.getByText("step 1 of the replay differs from the saved run").waitFor();
});

test("a run that starts by itself shows the step that `at` names", async (t) => {
  const tag = (more) => `<stack-lab-trainer trainer="${GENETIC}" show="table" autoplay ${more}></stack-lab-trainer>`;
  // The ten seconds until the next step never pass.
  const init = () => {
    const { setTimeout } = window;
    window.setTimeout = (act, wait) => setTimeout(wait === 10_000 ? () => {} : act, wait);
  };
  const page = await open(t, tag(`at="2"`) + tag(`at="3" speed="0.1"`), { init });
  const paused = [];
  for (const [index, tag] of (await page.locator("stack-lab-trainer").all()).entries()) {
    await pictured(tag, `Generation ${index + 2}, fittest first`);
    paused.push(await tag.evaluate((tag) => tag.paused));
  }
  assert.deepEqual(paused, [true, false], "at full speed it would be at its end at once");
});

test("a released file opens from an address, and its curve and champion take no training", async (t) => {
  const text = readFileSync("tests/fixtures/run-v1.json", "utf8");
  const page = await open(t, `<stack-lab-trainer src="${lab.server.add(text)}" show="curve champion" autoplay>`);
  const { weights, run } = await heard(page, "finish", 1);
  assert.deepEqual(weights, JSON.parse(text).weights);
  const agents = () => page.locator(".champions").evaluate((players) => players.agents);
  await until(async () => (await agents())[1]?.includes(`holes=${weights.holes}`));
  assert.equal((await agents())[0], "greedy:weights=none");
  assert.equal(await page.evaluate(() => window.calls.Trainer), undefined);
  await change(page, { show: "step" });
  await pictured(page, new RegExp(`^(Generation|Proposal) ${run.step}:`));
});

test("the tag holds its place, idles unseen, says what is wrong, and lets its workers go", async (t) => {
  const page = await open(
    t,
    `<div style="height: 3000px"></div><stack-lab-trainer trainer="annealing:${QUICK}" autoplay></stack-lab-trainer>`,
    { viewport: { width: 390, height: 780 } },
  );
  const tag = page.locator("stack-lab-trainer");
  const step = () => tag.evaluate((tag) => tag.file?.run.step);
  const { height } = await tag.boundingBox();
  await sleep(300);
  assert.equal(await page.evaluate(() => window.workers.length), 0);
  await tag.scrollIntoViewIfNeeded();
  await until(async () => (await step()) > 3);
  assert.equal((await tag.boundingBox()).height, height);
  await page.evaluate(() => scrollTo(0, 0));
  await until(async () => {
    const requests = () => page.evaluate(() => window.calls.next + (window.calls.advance ?? 0));
    const before = await requests();
    await sleep(400);
    return before === (await requests());
  });
  await tag.scrollIntoViewIfNeeded();
  for (const [count, attributes, reason] of [
    [1, { trainer: "genetic:mutation=2" }, /mutation must be/],
    [2, { src: "/nowhere.json" }, /Cannot open "\/nowhere.json": the server answered 404/],
    [3, { show: "curvy" }, /show must be .* not "curvy"/],
  ]) {
    await change(page, attributes);
    assert.match((await heard(page, "error", count)).message, reason);
    await page.getByRole("alert").getByText(reason).waitFor();
  }
  await tag.evaluate((tag) => ["src", "show", "trainer"].map((name) => tag.removeAttribute(name)));
  await until(async () => (await step()) >= 0);
  await tag.evaluate((tag) => tag.remove());
  await until(() => page.evaluate(() => window.workers.every(({ ended }) => ended)));
});

test("the album of a long run stays small, and keeps the first, the newest and evenly spaced steps", async () => {
  const { StepHistory } = await loadSource("elements/stack-lab-trainer/step-history.ts");
  const album = new StepHistory(JSON.stringify({ number: 1 }).length * 100);
  for (let number = 1; number <= 20_000; number++) album.add({ number });
  const kept = album.upTo(Infinity).map(({ number }) => number);
  assert.ok(kept.length > 50 && kept.length <= 100, `${kept.length} steps`);
  assert.deepEqual([...kept.slice(0, 3), ...kept.slice(-2)], [1, 512, 1024, 19_999, 20_000]);
  assert.deepEqual([album.at(700).number, album.neighbour(512, 1), album.neighbour(512, -1)], [512, 1024, 1]);
  assert.deepEqual([album.covers(700), album.covers(20_001)], [true, false]);
});
