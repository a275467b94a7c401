// A link holds only what its view shows, and the history loses nothing of the other views.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { loadSource, played, press, sleep, startLab, stateOf, type, until, visit } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const { readLink } = await loadSource("elements/common/link.ts");
const STILL = { reducedMotion: "reduce" };
const linked = (page) => readLink(new URL(page.url()).hash).settings;
const game = (page, property) => page.locator("stack-lab").evaluate((game, property) => game[property], property);

test("an old link gives every view its settings, and each view's link then holds only what it shows", async (t) => {
  const watched = { agent: "greedy", seed: "5", rows: "9" };
  const own = {
    train: { "train.seed": "6" },
    compare: { "compare.agents": "greedy;random" },
    versus: { "versus.agent": "greedy", "versus.rival": "greedy", "versus.seed": "7" },
    embed: { "embed.rival": "hamming", "embed.budget": "1000" },
  };
  const all = Object.assign({ theme: "dark", ...watched }, ...Object.values(own));
  const page = await lab.open(t, `index.html#view=compare&${new URLSearchParams(all)}`, STILL);
  /** The views add whether they are paused. */
  const assertLinks = async (view, settings) => {
    await until(() => linked(page).view === view && linked(page)["embed.kind"] === settings["embed.kind"]);
    const { autoplay: _watch, "versus.autoplay": _versus, view: _view, ...rest } = linked(page);
    assert.deepEqual(rest, { theme: "dark", ...settings });
  };
  await assertLinks("compare", own.compare);
  await page.reload();
  for (const [title, settings] of [
    ["Train", own.train],
    ["Positions", { agent: "greedy" }],
    ["Versus", own.versus],
    ["Embed", watched],
  ]) {
    await visit(page, title);
    await assertLinks(title.toLowerCase(), settings);
  }
  for (const [label, kind, settings] of [
    ["Match", "versus", own.versus],
    ["Training", "trainer", { "embed.budget": "1000" }],
    ["Duel", "duel", { ...watched, "embed.rival": "hamming" }],
  ]) {
    await press(page, label);
    await assertLinks("embed", { "embed.kind": kind, ...settings });
  }
  await visit(page, "Watch");
  await assertLinks(undefined, watched);
});

test("Back, a reload and a click on the view's own tab keep the latest settings of the other views", async (t) => {
  const page = await lab.open(t, "index.html#view=compare&compare.agents=greedy;random", STILL);
  await visit(page, "Code");
  await until(() => linked(page)["code.agent"]);
  await page.getByLabel("Game", { exact: true }).selectOption("cheese");
  await visit(page, "Compare");
  await type(page, "Seed", 8);
  await until(() => linked(page)["compare.seed"]);
  assert.doesNotMatch(page.url(), /code/);
  await visit(page, "Code");
  await page.evaluate(() => history.go(-4));
  await until(() => linked(page)["code.agent"] && !linked(page)["code.mode"]);
  await visit(page, "Code");
  await page.reload();
  await visit(page, "Compare");
  assert.equal(await page.getByLabel("Seed", { exact: true }).inputValue(), "8");
  await visit(page, "Watch");
  await until(async () => (await game(page, "record"))?.mode === "modern");
});

test("each drag of C is one step in the history, however slow", async (t) => {
  const page = await lab.open(t, "index.html#agent=mcts:c=1,iterations=8");
  await played(page, 1);
  const { x, y, width, height } = await page.getByLabel("Exploration constant C, slider").boundingBox();
  const entries = () => page.evaluate(() => history.length);
  const drag = async (shares, rest) => {
    for (const [index, share] of shares.entries()) {
      const before = linked(page).agent;
      await page.mouse.move(x + share * width, y + height / 2);
      if (index === 0) await page.mouse.down();
      await until(() => linked(page).agent !== before);
      await sleep(rest);
    }
    await page.mouse.up();
    return linked(page).agent;
  };
  const before = await entries();
  const first = await drag([0.6, 0.8], 1000);
  assert.equal(await entries(), before + 1);
  await drag([0.2, 0.1], 0);
  assert.equal(await entries(), before + 2);
  for (const agent of [first, "mcts:c=1,iterations=8"]) {
    await page.goBack();
    await until(async () => (await game(page, "agent")) === agent);
    assert.equal(await game(page, "paused"), false);
  }
});

test("a game that was handed to another view is playing or paused on the way back, as it was left", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy&speed=15");
  const leaveAndReturn = async (action, view) => {
    await press(page, action);
    await page.locator(`stack-${view} h1`).waitFor();
    assert.ok(linked(page)[`${view}.from`] ?? linked(page)[`${view}.board`], "the turn on show goes along");
    await page.goBack();
    await page.locator("stack-watch").waitFor();
    return game(page, "paused");
  };
  await played(page, 2);
  assert.equal(await leaveAndReturn("Take over this game", "play"), false);
  assert.equal(await leaveAndReturn("Ask every agent about this board", "positions"), false);
  await played(page, (await stateOf(page)).pieces + 1);
  await press(page, "Pause");
  assert.equal(await leaveAndReturn("Take over this game", "play"), true);
});
