import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { inflateSync } from "node:zlib";
import {
  downloaded,
  HANG_LIMIT,
  loadSource,
  played,
  press,
  spyOnWorkers,
  stacklab,
  startLab,
  stateOf,
  step,
  until,
  visit,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const SMALL = "network:boards=30000";
const address = (spec, more = "") => `index.html#view=train&train.spec=${spec}&train.rows=6&train.autoplay=on${more}`;
const stateIs = (page, state) =>
  page.locator(".run-state", { hasText: new RegExp(`^${state}$`) }).waitFor({ timeout: HANG_LIMIT });
const runOf = (page) => page.locator("stack-lab-stage").evaluate(({ shown }) => shown.file.run);
const exported = async (page, button) => readFileSync(await downloaded(page, button));
const importFile = (page, name, buffer) =>
  page.locator(".library input[type=file]").setInputFiles({ name, mimeType: "application/octet-stream", buffer });
const alerts = (page) => page.getByRole("alert").filter({ hasText: /\S/ });

function nativeModel(spec, ...flags) {
  const path = join(lab.folder, `${spec}${flags.join("")}.model`.replace(/[^\w.]/g, ""));
  stacklab(["train", spec, "--out", path, ...flags]);
  return { path, bytes: readFileSync(path) };
}

const small = nativeModel(SMALL, "--rows", 6);
const nativeGame = (...flags) =>
  stacklab(["play", "--agent", `network:model=${small.path},candidates=34`, "--rows", 6, ...flags]);

test("a seed gives the command line's model on any workers, across a pause, a crash and a reload", async (t) => {
  const alone = await lab.open(t, address(SMALL, "&train.workers=1"));
  await stateIs(alone, "Finished");
  assert.deepEqual(await exported(alone, "Export model"), small.bytes);
  await alone.getByRole("img", { name: /^One lesson from step/ }).waitFor();
  await alone.close();

  const spec = "network:boards=150000,rate=0.004,discount=0.9,inputs=surface+counts";
  const page = await lab.open(t, address(spec, "&train.workers=5&train.seed=8"), { init: spyOnWorkers });
  await until(async () => (await runOf(page)).step > 0 && (await page.locator(".run-state").count()) > 0);
  await press(page, "Pause");
  await stateIs(page, "Paused");
  await page.evaluate(() =>
    window.workers.map((worker) => worker.dispatchEvent(new ErrorEvent("error", { message: "crash" }))),
  );
  const { step: paused } = await runOf(page);
  await press(page, "Resume");
  await until(async () => (await runOf(page)).step > paused);
  await page.reload();
  await stateIs(page, "Stopped");
  assert.ok((await runOf(page)).step >= paused);
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage).filter((key) => /file|network/.test(key))), []);
  await press(page, "Resume");
  await stateIs(page, "Finished");
  assert.deepEqual(await exported(page, "Export model"), nativeModel(spec, "--rows", 6, "--seed", 8).bytes);
});

test("a trained network plays in Watch, under sabotage, in Compare and in a post of its own", async (t) => {
  const page = await lab.open(t, "index.html#view=train");
  await page.getByText("A short demonstration").waitFor();
  await importFile(page, "Mine <b>.model", small.bytes);
  await page.getByRole("img", { name: "This network in play" }).waitFor();

  await visit(page, "Watch");
  await page.goto(`${lab.server.origin}/index.html#mode=modern&agent=greedy&autoplay=off`);
  await page.getByLabel("Agent", { exact: true }).selectOption({ label: "Yours: Mine <b>" });
  const agent = await until(() => page.locator("stack-lab").evaluate((tag) => tag.agent.includes("own-") && tag.agent));
  await page.goto(`${lab.server.origin}/index.html#agent=${agent}&rows=6&autoplay=off`);
  await page.reload();
  await page.locator("stack-lab").evaluate((tag) => tag.deal("S"));
  await step(page, 5);
  const sabotage = await page.locator("stack-lab").evaluate((tag) => tag.sabotage);
  assert.deepEqual(await stateOf(page), nativeGame("--pieces", 5, "--sabotage", sabotage));

  await page.goto(
    `${lab.server.origin}/index.html#view=compare&compare.agents=${agent}&compare.rows=6&compare.games=20`,
  );
  await press(page, "Play many games");
  const arena = ["arena", "--agent", `network:model=${small.path},candidates=34`, "--rows", 6, "--games", 20];
  const lines = Number(stacklab(arena).results[0].mean_lines.toPrecision(3));
  await page.getByRole("row", { name: new RegExp(`Mine <b>.* ${lines}`) }).waitFor();

  await page.goto(`${lab.server.origin}/index.html#view=embed&agent=${agent}&rows=6&autoplay=off`);
  await page.getByText("Your network is too large for a link").waitFor();
  assert.match(await page.locator("#link-snippet").inputValue(), /model=shipped/);
  const snippet = await page.locator("#script-snippet").inputValue();
  const reader = await lab.open(t, lab.server.add(snippet));
  await until(() => reader.evaluate(() => customElements.get("stack-lab") !== undefined));
  await step(reader, 6);
  assert.deepEqual(await stateOf(reader), nativeGame("--pieces", 6));
  await reader.goto(lab.server.add(snippet.replace(/(data-model="[^"]*">.{900}).{4}/, "$1")));
  await alerts(reader)
    .getByText(/is damaged or cut off/)
    .waitFor();
  await reader.goto(`${lab.server.origin}/index.html#agent=${agent}`);
  await alerts(reader)
    .getByText(/is not in this browser/)
    .waitFor();
});

test("networks reach a second tab and a backup, and a damaged or foreign one is refused", async (t) => {
  const page = await lab.open(t, "index.html#view=train");
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.getByText("None yet.").waitFor();
  const stored = readFileSync("tests/fixtures/network-v1.json");
  for (const [name, bytes, reason] of [
    ["cut.model", small.bytes.subarray(0, 5000), /cut off/],
    ["value.model", readFileSync("tests/fixtures/value-v1.model"), /was made for/],
    ["other.model", Buffer.from([0x80, 2, 0, 0]), /not a model/],
    ["cut.json", stored.subarray(0, 5000), /cut off/],
  ]) {
    await importFile(page, name, bytes);
    await alerts(page).getByText(reason).waitFor();
  }
  await importFile(page, "run.json", stored);
  await other.locator(".list > li", { hasText: "sees heights + holes" }).waitFor();

  await page.getByText("Back up your work").click();
  const backup = await exported(page, "Export everything");
  const fresh = await lab.open(t, "index.html#view=train");
  await fresh.getByText("Back up your work").click();
  await fresh
    .locator(".backup input[type=file]")
    .setInputFiles({ name: "b.json", mimeType: "text/plain", buffer: backup });
  await press(fresh, "Resume");
  await stateIs(fresh, "Finished");
  const whole = nativeModel("network:boards=20000,inputs=heights+holes", "--rows", 6, "--seed", 5);
  assert.deepEqual(await exported(fresh, "Export model"), whole.bytes);
});

test("without IndexedDB a network still trains and plays, and the page says that it is not saved", async (t) => {
  const init = () => Object.defineProperty(window, "indexedDB", { get: () => undefined });
  const page = await lab.open(t, address("network:boards=5000"), { init });
  await stateIs(page, "Finished");
  await page.getByText("your work is not being saved").waitFor();
  await page.getByRole("link", { name: "Watch this network play" }).click();
  await played(page, 2);
});

test("a run that diverges says why, and leaves the good run alone", async (t) => {
  const page = await lab.open(t, address(SMALL));
  await stateIs(page, "Finished");
  await page.goto(`${lab.server.origin}/${address("network:boards=300000,rate=0.5")}`);
  await stateIs(page, "Diverged");
  await page.locator(".run-status").getByText("Try a lower learning rate").waitFor();
  await page.getByRole("button", { name: "Neural network, 6 rows, seed 1", exact: true }).click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.locator(".list > li[aria-current=true]").getByRole("button", { name: "Export model" }).click(),
  ]);
  assert.deepEqual(readFileSync(await download.path()), small.bytes);
});

test("the trainer tag trains the command line's network, fires finish, and makes a clip", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab-trainer trainer="network:boards=9000"></stack-lab-trainer>`));
  const file = await page.locator("stack-lab-trainer").evaluate((tag) => {
    tag.play();
    return new Promise((resolve) => tag.addEventListener("finish", ({ detail }) => resolve(detail)));
  });
  assert.deepEqual(inflateSync(Buffer.from(file.model, "base64")), nativeModel("network:boards=9000").bytes);
  await page.getByText("The published record: 5,379").waitFor();
  const size = await page
    .locator("stack-lab-trainer")
    .evaluate(async (tag) => (await tag.clip({ seconds: 0.3, width: 300 })).size);
  assert.ok(size > 2000);
  assert.equal(await alerts(page).count(), 0);
});

test("the network agent shows what it fears, on the board too", async (t) => {
  const board = "XX.......X/XXX.X..XXX/XXXXXX.XXX/XX.XXXXXXX/XXXXXXX.XX";
  const page = await lab.open(
    t,
    lab.host(`<stack-lab agent="network" rows="10" board="${board}" show="network"></stack-lab>`),
  );
  await page.getByText("The worst next piece is L. Column 3 adds the most risk.").waitFor();
  await page.getByText("ask the network again (occlusion)").waitFor();
  const heat = () =>
    page.locator("stack-lab-board").evaluate(({ scene }) =>
      scene.heat
        ?.slice(0, 2)
        .map(([x, y]) => [x, y])
        .join(" "),
    );
  await until(async () => (await heat()) === "2,1 7,0");
  await page.locator("stack-lab").evaluate((tag) => tag.toggleCell(2, 3));
  await until(async () => ![undefined, "2,1 7,0"].includes(await heat()));
  assert.ok(
    (await page.locator("stack-lab").evaluate(async (tag) => (await tag.clip({ seconds: 0.3, width: 300 })).size)) >
      2000,
  );
  await page.locator("stack-lab").evaluate((tag) => tag.setAttribute("agent", "hamming"));
  await page.getByText("Hamming network, piece 1").first().waitFor();
  assert.equal(await page.getByText("ask the network again (occlusion)").count(), 0);
});

test("the Train view opens on the genetic algorithm, whose demonstration rises on the boards that the form names", async (t) => {
  const page = await lab.open(t, "index.html#view=train");
  assert.equal(await page.getByLabel("Method", { exact: true }).inputValue(), "genetic");
  await page.getByText("Training games: 8 rows. Test games: 10 rows.").waitFor();
  await page.getByLabel("Steps a second").selectOption("Infinity");
  const run = await until(async () => (await runOf(page)).verdict && runOf(page), HANG_LIMIT);
  assert.deepEqual([run.training_rules.rows, run.held_out_rules.rows], [8, 10]);
  const { probes, points } = run.history;
  for (const curve of [probes.map(({ fitness }) => fitness), points.slice(0, 7).map(({ mean }) => mean)]) {
    assert.deepEqual(
      curve,
      curve.toSorted((a, b) => a - b),
    );
  }
});

test("the published players on the curve have the figures of the manual", async () => {
  const { PUBLISHED_PLAYERS } = await loadSource("figures/learning/published-players.ts");
  const rows = readFileSync("docs/measurements.md", "utf8").split("\n");
  for (const { weights, lines } of PUBLISHED_PLAYERS) {
    assert.ok(
      rows.some((row) => row.startsWith(`| \`${weights}\` |`) && row.includes(`| ${lines.toLocaleString("en")} `)),
      weights,
    );
  }
});
