import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { downloaded, HANG_LIMIT, played, press, sleep, spyOnWorkers, stacklab, startLab, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const QUICK = "games=3,test_games=8,test_cap=2000";
const address = (spec, more = "") => `index.html#view=train&train.spec=${spec}${more}`;
const stateIs = (page, state) => page.locator(".run-state", { hasText: state }).waitFor({ timeout: HANG_LIMIT });
const exported = async (page) => readFileSync(await downloaded(page, "Export"), "utf8");
const stepOf = async (page) =>
  Number((await page.getByText(/^Step [\d,]+,/).textContent()).match(/Step ([\d,]+),/)[1].replaceAll(",", ""));
const importText = (page, text) =>
  page
    .locator("input[type=file]")
    .setInputFiles({ name: "run.json", mimeType: "application/json", buffer: Buffer.from(text) });

function native(spec, ...more) {
  const out = join(lab.folder, "run.json");
  stacklab(["train", spec, "--out", out, ...more]);
  return readFileSync(out, "utf8");
}

async function train(t, spec, more, options) {
  const page = await lab.open(t, address(spec, more), options);
  await press(page, "Train");
  return page;
}

test("every trainer gives the command line's file, on 1 worker or 4", async (t) => {
  for (const [spec, workers] of [
    [`cross-entropy:generations=4,high_above=4,${QUICK}`, 1],
    [`genetic:generations=4,${QUICK}`, 4],
    [`annealing:iterations=80,${QUICK}`, 3],
    ["annealing:preset=textbook,iterations=300", 2],
    ["genetic:preset=textbook,generations=2,cap=100", 1],
  ]) {
    const page = await train(t, spec, `&train.workers=${workers}&train.seed=5`);
    await stateIs(page, "Finished");
    assert.equal(await exported(page), native(spec, "--seed", 5));
    await page.close();
  }
});

test("five steps, an export, an import elsewhere and five more are ten in a row", async (t) => {
  for (const spec of [
    (steps) => `genetic:generations=${steps},${QUICK}`,
    (steps) => `annealing:iterations=${steps},${QUICK}`,
  ]) {
    const first = await train(t, spec(5));
    await stateIs(first, "Finished");
    const second = await lab.open(t, "index.html#view=train");
    await importText(second, await exported(first));
    await press(second, "Train as long again");
    await until(async () => (await stepOf(second)) === 10);
    await stateIs(second, "Finished");
    assert.equal(await exported(second), native(spec(10)));
  }
});

test("pause, stop, crashes and a reload in mid-run lose nothing", async (t) => {
  const spec = `genetic:population=200,generations=40,${QUICK}`;
  const page = await train(t, spec, "", { init: spyOnWorkers });
  await until(async () => (await stepOf(page)) >= 1);
  await press(page, "Pause");
  await stateIs(page, "Paused");
  await sleep(600);
  const paused = await stepOf(page);
  await sleep(800);
  assert.equal(await stepOf(page), paused);
  await page.evaluate(() =>
    window.workers.map((worker) => worker.dispatchEvent(new ErrorEvent("error", { message: "crash" }))),
  );
  await press(page, "Resume");
  await until(async () => (await stepOf(page)) > paused);
  await press(page, "Stop");
  await stateIs(page, "Stopped");
  const stopped = await stepOf(page);
  await press(page, "Resume");
  await until(async () => (await stepOf(page)) > stopped);
  await page.reload();
  await stateIs(page, "Stopped");
  assert.ok((await stepOf(page)) > stopped);
  await press(page, "Resume");
  await stateIs(page, "Finished");
  assert.equal(await exported(page), native(spec));
});

test("the result is plotted, named, kept, overlaid and sent to the Watch view", async (t) => {
  const spec = `genetic:generations=3,${QUICK}`;
  const page = await train(t, spec);
  await stateIs(page, "Finished");
  await page.getByText(`${Math.round(JSON.parse(native(spec)).run.verdict.mean_lines)} lines a game`).waitFor();
  await page.getByLabel("Overlay").check();
  for (const title of ["Fitness", "The champion's weights", "Spread", "Held-out lines"]) {
    await page
      .getByRole("img", { name: `A plot: ${title}` })
      .locator("canvas")
      .waitFor();
  }
  await page.getByLabel("A name for these weights").fill("<b>mine</b>");
  await press(page, "Keep weights");
  await page.getByRole("button", { name: "<b>mine</b>" }).waitFor();
  await page.reload();
  await page.getByRole("button", { name: "<b>mine</b>" }).click();
  await page.getByRole("link", { name: "mcts" }).click();
  await page.getByRole("heading", { name: "Watch an AI" }).waitFor();
  await played(page, 1);
  const agent = await page.locator("stack-lab").evaluate((game) => game.agent);
  assert.ok(agent.startsWith("mcts:") && agent.includes(`holes=${JSON.parse(native(spec)).weights.holes},`), agent);
});

test("stored files of version 1 open, and bad files are refused while those stay", async (t) => {
  const storage = JSON.parse(readFileSync("tests/fixtures/storage-v1.json", "utf8"));
  const page = await lab.open(t, "index.html#view=train", {
    init: { content: `if (location.host) Object.assign(localStorage, ${JSON.stringify(storage)})` },
  });
  await page.getByRole("button", { name: "Cautious" }).waitFor();
  await stateIs(page, "Finished");
  for (const [text, reason] of [
    ['{"version":1,"weights":{', "cut off"],
    ["[]", "not a Stacklab file"],
    ['{"version":9}', "newer version 9"],
  ]) {
    await importText(page, text);
    await page.getByRole("alert").getByText(reason).waitFor();
    assert.equal(await page.locator(".list > li").count(), 2);
  }
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByText("A left").waitFor();
});

test("without storage, training works and says that it is not saved", async (t) => {
  const forbidden = () =>
    Object.defineProperty(window, "localStorage", {
      get: () => {
        throw new DOMException("", "SecurityError");
      },
    });
  const full = () =>
    Object.assign(Storage.prototype, {
      setItem: () => {
        throw new DOMException("", "QuotaExceededError");
      },
    });
  for (const init of [forbidden, full]) {
    const page = await train(t, `annealing:iterations=5,${QUICK}`, "", { init });
    await stateIs(page, "Finished");
    await page.getByText("not being saved").waitFor();
    assert.equal(await page.locator(".list > li").count(), 1);
  }
});

test("two tabs do not overwrite each other's runs, even when both go on with one", async (t) => {
  const first = await train(t, `genetic:${QUICK}`);
  await until(async () => (await stepOf(first)) >= 1);
  await press(first, "Pause");
  const second = await first.context().newPage();
  await second.goto(first.url());
  const paused = await stepOf(second);
  await press(second, "Resume");
  await until(async () => (await stepOf(second)) > paused + 2);
  await press(second, "Stop");
  const theirs = await second.evaluate(() => ({ ...localStorage }));
  await press(first, "Resume");
  await until(() => first.evaluate(() => localStorage.length === 2));
  await press(first, "Stop");
  const all = await first.evaluate(() => ({ ...localStorage }));
  assert.deepEqual({ ...all, ...theirs }, all);
});

test("when every candidate survives the cap, the page says so and offers a shorter board", async (t) => {
  const page = await train(t, `annealing:start=dt20,step=0.01,cap=30,iterations=20,${QUICK}`, "&train.rows=20");
  await page.getByText("the fitness cannot tell them apart").waitFor();
  await press(page, "Train on a shorter board");
  await page.getByText("best, 7 rows").waitFor();
});

test("every experiment starts in one click", async (t) => {
  const page = await lab.open(t, "index.html#view=train");
  await page.locator(".experiments").first().waitFor();
  for (const [index, experiment] of (await page.locator(".experiments button").all()).entries()) {
    await experiment.click();
    await until(async () => (await page.locator(".list > li").count()) === index + 1);
  }
  assert.equal(await page.getByRole("alert").count(), 0);
});
