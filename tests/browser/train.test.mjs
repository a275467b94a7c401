import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  downloaded,
  HANG_LIMIT,
  played,
  press,
  sleep,
  spyOnWorkers,
  stacklab,
  startLab,
  type,
  until,
  visit,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const QUICK = "games=3,test_games=8,test_cap=2000";
const TINY = `annealing:iterations=5,${QUICK}`;
/** It goes on for longer than any test. */
const ENDLESS = `genetic:${QUICK}`;
const address = (spec, more = "") => `index.html#view=train&train.spec=${spec}${more}`;
const stateIs = (page, state) =>
  page.locator(".run-state", { hasText: new RegExp(`^${state}$`) }).waitFor({ timeout: HANG_LIMIT });
const button = (page, name) => page.getByRole("button", { name, exact: true });
const listed = (page) => page.locator(".list > li");
const unfold = (page, title) => page.locator("summary", { hasText: title }).click();
const focused = (page) => page.evaluate(() => document.activeElement.textContent.trim());
const isOnScreen = (locator) =>
  locator.evaluate((element) => {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= 0 && bottom <= innerHeight;
  });
const exported = async (page) => readFileSync(await downloaded(page, "Export"), "utf8");
const stepOf = async (page) =>
  Number((await page.getByText(/^Step [\d,]+,/).textContent()).match(/Step ([\d,]+),/)[1].replaceAll(",", ""));
const championOf = (page) => page.locator(".champions").evaluate((players) => players.agents[1] ?? "");
const curve = (page) => page.getByRole("img", { name: "Fitness: lines per game" });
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
    await press(second, "Double the training");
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
  await page
    .getByText(`${Math.round(JSON.parse(native(spec)).run.verdict.mean_lines)} lines per game`)
    .first()
    .waitFor();
  await page.getByLabel("Overlay").check();
  await curve(page).waitFor();
  for (const title of ["The champion's weights", "Spread", "Runs compared: lines per game"]) {
    await page
      .getByRole("img", { name: `A plot: ${title}` })
      .locator("canvas")
      .waitFor();
  }
  await page.getByLabel("A name for these weights").fill("<b>mine</b>");
  await press(page, "Keep weights");
  await page.getByRole("button", { name: "<b>mine</b>" }).waitFor();
  await page.locator(".champion").getByText("“<b>mine</b>” is now among").waitFor();
  assert.equal(await curve(page).count(), 1, "the curves stay");
  await page.getByRole("link", { name: "embed this run" }).click();
  await page.getByText("too long for a link").waitFor();
  await page.goBack();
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
    await page.locator(".library").getByRole("alert").getByText(reason).waitFor();
    assert.equal(await listed(page).count(), 2);
  }
  await visit(page, "Play");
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
    const page = await train(t, TINY, "", { init });
    await stateIs(page, "Finished");
    await page.getByText("not being saved").waitFor();
    assert.equal(await listed(page).count(), 1);
  }
});

test("two tabs that cannot hear each other do not overwrite each other's runs", async (t) => {
  const first = await train(t, ENDLESS, "", { init: () => delete window.BroadcastChannel });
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
  await page.getByText("best in training (7 rows)").waitFor();
  await page.getByText("test (20 rows)").waitFor();
});

test("a demonstration plays, is not saved, and gives way to a link's run with its own rules", async (t) => {
  const spec = "cross-entropy:goal=score,cap=500,test_rows=10";
  const page = await lab.open(t, address(spec, "&train.scoring=classic&train.rows=12&train.workers=1"));
  await page.getByRole("img", { name: /^Generation ([2-9]|\d\d): samples/ }).waitFor();
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await press(page, "Train");
  await page.getByRole("heading", { name: "Cross-entropy, goal score, piece cap 500, 12 rows, seed 1" }).waitFor();
  assert.equal(await page.getByText("A short demonstration").count(), 0);
  await until(async () => (await stepOf(page)) >= 1);
  await page.getByLabel("The generation on show").press("Home");
  await press(page, "Next generation");
  await stateIs(page, "Paused");
  assert.equal(await listed(page).count(), 1);
  await press(page, "Stop");
  await page.getByLabel("Method").selectOption("genetic");
  await page.locator(".plan").getByText("Training games: 12 rows, classic scoring. Test games: 10 rows").waitFor();
  await press(page, "Reset settings");
  await page.locator(".plan").getByText("Genetic algorithm. Training games: 8 rows. Test games: 10 rows").waitFor();
});

test("links of version 1 train the runs that they did", async (t) => {
  const links = JSON.parse(readFileSync("tests/fixtures/train-links-v1.json", "utf8"));
  assert.equal(links.length, 2);
  for (const { fragment, ...expected } of links) {
    const page = await lab.open(t, `index.html${fragment}`);
    await press(page, "Train");
    await stateIs(page, "Finished");
    const { weights, run } = JSON.parse(await exported(page));
    const { rules, test_rules, pieces, verdict } = run;
    const got = { holes: weights.holes, rows: rules.rows, test_rows: test_rules.rows, pieces };
    assert.deepEqual({ ...got, mean_lines: verdict.mean_lines }, expected);
  }
});

test("the best so far plays while the run goes on, and Stop keeps the focus", async (t) => {
  const page = await train(t, ENDLESS, "&train.workers=1");
  // Weights of zero lose long before they have so many lines.
  const lines = page
    .locator(".champions .contestant")
    .last()
    .getByText(/^([89]|\d\d+) lines$/);
  await lines.waitFor({ timeout: HANG_LIMIT });
  await stateIs(page, "Training");
  await press(page, "Stop");
  await stateIs(page, "Stopped");
  assert.equal(await focused(page), "Stop");
  const { holes } = JSON.parse(await exported(page)).weights;
  await until(async () => (await championOf(page)).includes(`holes=${holes},`));
});

test("the final test is called that, with no time left beside it", async (t) => {
  const page = await train(t, "annealing:start=dt20,iterations=1,games=1,cap=10,test_rows=20,test_games=100000");
  await stateIs(page, "Testing the champion");
  assert.doesNotMatch(await page.locator(".run-status").textContent(), /left/);
});

test("a reload shows the run that was paused, though another is newer", async (t) => {
  const page = await train(t, ENDLESS);
  await press(page, "Stop");
  await importText(page, '{"version":1,"name":"Newer","weights":{"holes":-1}}');
  await page.getByRole("heading", { name: "Newer" }).waitFor();
  await press(page, "Genetic algorithm, games per player 3, seed 1");
  await press(page, "Resume");
  await press(page, "Pause");
  await page.reload();
  await page.getByRole("heading", { name: "Genetic algorithm, games" }).waitFor();
  await stateIs(page, "Stopped");
});

test("double clicks make one run and one set of weights, and Delete keeps the focus near", async (t) => {
  const page = await lab.open(t, address(ENDLESS, "&train.workers=1"));
  await button(page, "Train").dblclick();
  await button(page, "Pause").dblclick();
  await stateIs(page, "Paused");
  assert.equal(await listed(page).count(), 1);
  await page.getByLabel("A name for these weights").fill("Twice");
  await press(page, "Keep weights");
  await press(page, "Keep weights");
  await page.getByText("“Twice” is already among").waitFor();
  await page.getByLabel("Method").selectOption("annealing");
  await button(page, "Train").dblclick();
  await button(page, "Train").click({ force: true });
  await press(page, "Stop");
  assert.equal(await listed(page).count(), 3);
  page.once("dialog", (dialog) => dialog.accept());
  await press(page, "Delete");
  assert.equal(await listed(page).count(), 2);
  assert.equal(await focused(page), "Your runs and weights");
});

test("a second tab knows of a run in the first, on a server and from a file", async (t) => {
  const hash = `#view=train&train.spec=${ENDLESS}&train.workers=1`;
  for (const site of ["index.html", pathToFileURL(resolve("dist/index.html")).href]) {
    const first = await lab.open(t, site + hash);
    await press(first, "Train");
    const second = await first.context().newPage();
    await second.goto(first.url());
    await stateIs(second, "Training in another tab");
    assert.ok(await button(second, "Delete").isDisabled());
    await press(first, "Pause");
    await stateIs(second, "Paused in another tab");
    await press(second, "Continue with a copy");
    await listed(first).getByText("Training in another tab").waitFor();
    await stateIs(first, "Paused");
    await second.close();
    await listed(first).getByText("Stopped").waitFor();
    await first.close();
  }
});

test("the board's height does not move the test board, and a capped figure says so", async (t) => {
  const spec = "annealing:start=dt20,step=0.01,iterations=2,games=1,cap=50,test_games=1,test_cap=5";
  const page = await lab.open(t, address(spec));
  await unfold(page, "Rules");
  await type(page, "Board height", 8);
  await press(page, "Train");
  await stateIs(page, "Finished");
  const file = await exported(page);
  assert.equal(file, native(`${spec},test_rows=10`, "--rows", 8));
  assert.equal(JSON.parse(file).run.verdict.mean_lines, 1);
  await listed(page).getByText("At least 1 line per game (10 rows)").waitFor();
  await page.getByText("test (10 rows), at least").waitFor();
  await page.getByText("1 unseen game. 1 reached the piece cap").waitFor();
});

test("a refused value leaves its box, and never reaches the address", async (t) => {
  const page = await lab.open(t, address("genetic"));
  for (const title of ["Budget and seed", "The method's settings", "Workers"]) await unfold(page, title);
  await type(page, "Workers", 3);
  const accepted = await until(() => page.url().includes("workers=3") && page.url());
  for (const [label, text, inForce, reason] of [
    ["Seed", "1.5", "1", "seed must be"],
    ["Budget (million pieces)", "-1", "100", "the budget in millions must be"],
    ["Workers", "0", "3", "from 1 to 256"],
    ["Population", "", "100", "population must be"],
    ["Population", "5,games=3", "100", 'not "5,games=3"'],
    ["Lowest weight", "99", "-10", "min must be less than max"],
  ]) {
    await type(page, label, text);
    const box = page.getByLabel(label, { exact: true });
    await page.locator(".field", { has: box }).getByRole("alert").getByText(reason).waitFor();
    assert.equal(await box.inputValue(), inForce);
  }
  // A click brings the address up to date.
  await unfold(page, "Workers");
  assert.equal(page.url(), accepted);
});

test("a link with bad values starts no run until it is mended", async (t) => {
  const page = await lab.open(t, address("genetic:mutation=abc", "&train.seed=1.5&train.rows=6&train.sead=2"));
  for (const text of ["mutation must be", "seed must be", '"sead" has no effect']) {
    await page.getByText(text).waitFor();
  }
  await button(page, "Train").click({ force: true });
  assert.equal(await listed(page).count(), 0);
  await press(page, "Use the settings shown");
  assert.match(page.url(), /view=train&train\.rows=6&end$/);
  assert.ok(await button(page, "Train").isEnabled());
});

test("a file keeps its name, in any script, and what has no effect is warned of", async (t) => {
  const page = await lab.open(t, "index.html#view=train");
  await importText(page, native(TINY).replace('"weights":{', '"name":"我的 Игрок","colour":1,"weights":{"holes":1,'));
  for (const text of ['1 unknown key: "colour"', "holes is given more than once"]) {
    await page.locator(".library").getByText(text).waitFor();
  }
  await press(page, "Double the training");
  await until(async () => (await stepOf(page)) === 10);
  await stateIs(page, "Finished");
  const [download] = await Promise.all([page.waitForEvent("download"), press(page, "Export")]);
  assert.equal(download.suggestedFilename(), "我的-Игрок.json");
  assert.equal(JSON.parse(readFileSync(await download.path(), "utf8")).name, "我的 Игрок");
});

test("on a phone, a warning, the run and an error are each on screen when they come", async (t) => {
  const page = await lab.open(t, address(TINY, "&train.clearing=off"), { viewport: { width: 390, height: 640 } });
  assert.ok(await isOnScreen(page.getByText("fitness is always 0")));
  await press(page, "Train");
  await stateIs(page, "Finished");
  assert.ok(await isOnScreen(page.locator(".run-state")));
  assert.ok(await isOnScreen(page.getByText("fitness is always 0")));
  await press(page, "Keep weights");
  await page.locator("form").getByRole("alert").getByText("give these weights a name").waitFor();
});

test("one control trains for digging as the command line does, and Watch plays and explains the result", async (t) => {
  const keys = "iterations=4,games=2,test_games=3,start=tuned";
  const page = await lab.open(t, address(`annealing:${keys}`, "&train.rows=6"), { reducedMotion: "reduce" });
  await page.locator("#train-goal").selectOption("dig");
  await press(page, "Train");
  await stateIs(page, "Finished");
  assert.equal(await exported(page), native(`annealing:${keys},goal=dig`));
  await page.getByText("Fitness: rows dug per piece").waitFor();
  await page.locator(".champions svg").getByText("to dig").first().waitFor();

  await visit(page, "Watch");
  await page.getByLabel("Agent", { exact: true }).selectOption({ index: 7 });
  await until(() => page.url().includes("mode=cheese"));
  await page.getByLabel("cover gaps", { exact: true }).first().waitFor({ state: "attached" });
  await page.locator(".contributions").getByText("cover gaps").waitFor();
});
