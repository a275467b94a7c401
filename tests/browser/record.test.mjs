// What you see is what you share: the address always gives the game on screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  loadSource,
  played,
  press,
  sleep,
  stacklab,
  startLab,
  stateOf,
  step,
  type,
  unfoldWhy,
  until,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const still = { reducedMotion: "reduce" };
const phone = { viewport: { width: 390, height: 780 }, hasTouch: true, ...still };
const game = (page) => page.locator("stack-lab");
const sceneOf = (page) => page.locator("stack-lab-board").evaluate((board) => board.scene);
const choose = async (page, agent) => {
  await page.getByLabel("Agent", { exact: true }).selectOption(agent);
  await until(() => game(page).evaluate((game, agent) => game.agent === agent, agent));
};
const linkWith = (page, text) => until(() => page.url().includes(text) && page.url());
const stepTo = async (page, pieces) => {
  await until(() => game(page).evaluate((game) => game.frame));
  await step(page, pieces - (await stateOf(page)).pieces);
  return stateOf(page);
};

test("a link copied after a change of agent gives that game, in a fresh browser or an open tab", async (t) => {
  const page = await lab.open(t, "index.html#agent=mcts&seed=3&randomizer=bag&preview=1&hold=on&speed=0.1", still);
  await step(page, 12);
  await choose(page, "greedy");
  await step(page, 7);
  await press(page, "Play");
  await played(page, 20);
  const link = await until(() => !page.url().includes("autoplay") && page.url());
  assert.match(link, /agent=greedy&.*from=pieces=12,/);
  const expected = await stepTo(page, 30);
  assert.notDeepEqual(
    expected,
    stacklab([
      "play",
      "--agent",
      "greedy",
      "--seed",
      3,
      "--randomizer",
      "bag",
      "--preview",
      1,
      "--hold",
      "--pieces",
      30,
    ]),
  );

  const open = await lab.open(t, "index.html#agent=mcts&seed=3&randomizer=bag&preview=1&hold=on", still);
  await step(open, 13);
  await game(open).evaluate(async (game, link) => {
    // The second step leaves a write of the address waiting, and the click brings it on before `hashchange`.
    await game.step();
    await game.step();
    location.assign(link);
    document.body.click();
  }, link);
  await until(async () => (await stateOf(open)).pieces === 12);
  const others = [await lab.open(t, link, still), await lab.open(t, link.replace("index", "embed"), still)];
  for (const other of [open, ...others]) assert.deepEqual(await stepTo(other, 30), expected);
});

test("a link to a paused moment opens paused on it, and Restart returns there", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy:weights=dt20&speed=max");
  await played(page, 20_000);
  await press(page, "Pause");
  const link = await until(async () => page.url().includes(`pieces=${(await stateOf(page)).pieces},`) && page.url());
  assert.ok(link.length < 400, link);
  const fresh = await lab.open(t, link);
  await played(fresh, 20_000);
  await sleep(200);
  assert.deepEqual(await stateOf(fresh), await stateOf(page));
  await step(fresh, 2);
  await press(fresh, "Restart");
  await until(async () => (await stateOf(fresh)).pieces === (await stateOf(page)).pieces);
  await press(page, "Restart");
  await until(async () => (await stateOf(page)).pieces === 0 && !page.url().includes("from="));
});

test("Restart keeps its turn through a reload and a new agent, until the game is another", async (t) => {
  const restartsAt = async (page, pieces) => {
    await step(page, 2);
    await press(page, "Restart");
    await until(async () => (await stateOf(page)).pieces === pieces);
  };
  const reloadAt = async (page, pieces) => {
    await stepTo(page, pieces);
    await linkWith(page, `pieces=${pieces},`);
    await page.reload();
    await played(page, pieces);
  };
  const own = await lab.open(t, "index.html#agent=greedy&speed=max", still);
  await reloadAt(own, 5);
  const link = own.url();
  await restartsAt(own, 0);

  const linked = await lab.open(t, link, still);
  await reloadAt(linked, 8);
  await restartsAt(linked, 5);
  await step(linked, 2);
  await choose(linked, "random");
  assert.equal((await stateOf(linked)).pieces, 7);
  await restartsAt(linked, 5);
  await linked.getByLabel("Seed", { exact: true }).fill("2");
  await linked.keyboard.press("Tab");
  await linkWith(linked, "seed=2");
  await restartsAt(linked, 0);
});

test("in a link to the end of a game, Restart goes to the first piece", async (t) => {
  const page = await lab.open(t, "index.html#agent=random&rows=6&speed=max");
  await page.getByText("Game over").waitFor();
  await game(page).evaluate((game) => game.pause());
  const fresh = await lab.open(t, await linkWith(page, "from="));
  await fresh.getByText("Game over").waitFor();
  await until(() => game(fresh).evaluate((game) => !game.hasAttribute("from")));
  await press(fresh, "Restart");
  await until(async () => (await stateOf(fresh)).pieces === 0);
});

test("a paused game and its timeline survive a visit to another view, which opens at its top", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy", still);
  await step(page, 9);
  const state = await stateOf(page);
  await page.evaluate(() => {
    scrollTo(0, 500);
    document.querySelector('nav a[href*="view=train"]').click();
  });
  await page.getByRole("heading", { name: "Train your own player" }).waitFor();
  assert.equal(await page.evaluate(() => scrollY), 0);
  // An element that is merely taken out of the page lets go of its game after two seconds.
  await sleep(2500);
  await page.goBack();
  assert.deepEqual(await stateOf(page), state);
  await page.getByLabel("Timeline").press("Home");
  await until(async () => (await stateOf(page)).pieces === 0);
});

test("Back undoes a change of agent in mid-game, and Forward makes it again", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy", still);
  await step(page, 6);
  await choose(page, "random");
  await linkWith(page, "random");
  await step(page, 3);
  const changed = await stateOf(page);
  await linkWith(page, "pieces=9,");
  await page.goBack();
  await until(async () => (await stateOf(page)).pieces === 6);
  assert.deepEqual(await stepTo(page, 9), stacklab(["play", "--agent", "greedy", "--pieces", 9]));
  await page.goForward();
  await until(() => game(page).evaluate((game) => game.agent === "random"));
  assert.deepEqual(await stateOf(page), changed);
});

test("with loop there is one seed in the box, the address and Restart", async (t) => {
  const page = await lab.open(t, "index.html#agent=random&rows=6&seed=5&speed=max&loop");
  await linkWith(page, "seed=7");
  await press(page, "Pause");
  await linkWith(page, "autoplay=off");
  const seed = await page.getByLabel("Seed", { exact: true }).inputValue();
  await linkWith(page, `seed=${seed}&`);
  await press(page, "Restart");
  await step(page, 3);
  assert.deepEqual(
    await stateOf(page),
    stacklab(["play", "--agent", "random", "--rows", 6, "--seed", seed, "--pieces", 3]),
  );
});

test("after a change of agent, a step from an earlier turn plays the first ghost", async (t) => {
  const page = await lab.open(t, "index.html#agent=random", still);
  await step(page, 4);
  await choose(page, "greedy");
  await step(page, 2);
  await page.getByLabel("Timeline").fill("2");
  await page.locator("[data-finished=true]", { hasText: "Piece 3:" }).waitFor();
  await page.getByText("Another agent made this move").waitFor();
  const { cells } = await until(async () => (await sceneOf(page)).ghosts?.find(({ label }) => label === "1"));
  await step(page, 1);
  assert.deepEqual(await game(page).evaluate((game) => game.frame.landing.cells), cells);
});

test("a starting board is a setting that can be cleared, and a closed fold names its rules", async (t) => {
  const page = await lab.open(t, "index.html#rows=10&randomizer=sz&board=XXX..X..XX&opening=T", still);
  await page.locator("summary", { hasText: "10 rows, only S and Z" }).waitFor();
  assert.deepEqual((await stateOf(page)).board, ["###..#..##"]);
  await press(page, "Start from an empty board");
  await until(async () => (await stateOf(page)).board.length === 0 && !/board|opening/.test(page.url()));
});

test("a refused value leaves its box, and its reason stands beside it", async (t) => {
  const page = await lab.open(t, "index.html#agent=mcts:c=2&seed=7", still);
  await unfoldWhy(page);
  await page.locator("[data-finished=true]").waitFor();
  for (const [label, text, kept, reason] of [
    ["Exploration constant C", "5000", "2", "from 0 to 1000"],
    ["Seed", "1.5", "7", "whole number"],
  ]) {
    await type(page, label, text);
    const box = page.getByLabel(label, { exact: true });
    await page.locator(".field", { has: box }).getByRole("alert").getByText(reason).waitFor();
    assert.equal(await box.inputValue(), kept);
    assert.ok(!page.url().includes(text));
  }
  await type(page, "Exploration constant C", "0,5");
  await type(page, "Seed", "1,000");
  await linkWith(page, "seed=1000&");
  assert.equal(await page.getByLabel("Exploration constant C", { exact: true }).inputValue(), "0.5");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a lost game offers no Pause and shows no speed, and Play again keeps the focus", async (t) => {
  const page = await lab.open(t, "index.html#agent=random&rows=6&speed=15");
  await page.getByText("Game over").waitFor();
  assert.equal(await page.getByRole("button", { name: "Pause" }).count(), 0);
  assert.match(await page.locator(".side").textContent(), /Pieces\/s\s*0\.0/);
  await page.getByRole("button", { name: "Play again" }).press("Enter");
  await until(() => game(page).evaluate((game) => game.shadowRoot.activeElement?.matches(".transport button")));
});

test("a feature that was chosen goes with the agent that weighs it", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy", still);
  await step(page, 5);
  await press(page, "holes");
  await until(async () => (await sceneOf(page)).marks);
  await choose(page, "network");
  await until(async () => (await sceneOf(page)).ghosts?.length === 3);
  const { marks, board } = await sceneOf(page);
  assert.deepEqual([marks, board], [undefined, (await stateOf(page)).board]);
});

test("one click opens the tree of a game in play", async (t) => {
  const page = await lab.open(t, "index.html#speed=8&controls=all");
  await played(page, 2);
  await press(page, "Open the tree");
  await until(async () => (await page.locator(".branch").count()) === 8);
  // The button that starts a walk makes way for the walk's own, which then has the focus.
  await page.getByRole("button", { name: "Step through an iteration" }).press("Enter");
  await page.locator("[aria-current=step]", { hasText: "Select" }).waitFor();
  await game(page).evaluate((game) => game.shadowRoot.activeElement.matches(".why-body *") || Promise.reject("lost"));
});

test("on a phone the board is in view together with the settings and the why panel", async (t) => {
  const page = await lab.open(t, "index.html", phone);
  await unfoldWhy(page);
  await page.locator("[data-finished=true]").waitFor();
  for (const other of [page.getByLabel("Exploration constant C, slider"), page.locator(".candidates")]) {
    await other.evaluate((other) => other.scrollIntoView({ block: "end" }));
    const [board, box] = [await page.locator("stack-lab-board").boundingBox(), await other.boundingBox()];
    assert.ok(
      board.y >= 0 && board.y + board.height <= box.y && box.y + box.height <= 781,
      JSON.stringify([board, box]),
    );
  }
});

test("a link is read as mail, chats and people pass it on", async (t) => {
  const { readLink, settingsPart } = await loadSource("elements/common/link.ts");
  const readFragment = (fragment) => readLink(fragment).settings;
  const read = (address) =>
    readFragment(settingsPart(new URL(address, "https://example.org/"), (name) => name === "seed"));
  for (const address of [
    "?agent=uct:c=2&seed=7",
    "?v=1&agent=uct:c=2&seed=7&end&fbclid=x1",
    "?utm_source=news&agent=uct:c=2&amp;seed=7",
    "?utm_source=news#agent=uct:c=2&seed=7",
    "#?agent=uct:c=2&seed=7",
    "#v=1&amp;agent=uct:c=2&amp;amp;seed=7&#38;end",
    "#v=1&agent=uct:c=2&seed=7&end).",
    "#v=1&agent=uct:c=2&seed=7&end?utm_source=news&utm_medium=mail",
    "#Agent=uct:c=2&SEED=7.",
    "#agent=uct:c=2&seed=7),",
    "#agent=uct:c=2&seed=7%22",
    "#agent=uct:c=2&seed=7?utm_source=news&gclid=x1",
  ]) {
    assert.deepEqual(read(address), { agent: "uct:c=2", seed: "7" }, address);
  }
  assert.deepEqual(read("?page=2&lang=en"), {});
  for (const tail of ["", ".", ").", "!"])
    assert.equal(read(`#board=X........./XX........${tail}`).board, "X........./XX........");
  for (const board of ['["XX........"]', "|XX        |", "..........", "v115@9gF8DeF8DeF8DeF8NeAgH"]) {
    assert.equal(read(`#board=${board}`).board, board);
  }

  const page = await lab.open(t, "index.html?agent=GREEDY&amp;seed=7.", still);
  await step(page, 3);
  assert.deepEqual(await stateOf(page), stacklab(["play", "--agent", "greedy", "--seed", 7, "--pieces", 3]));
  await linkWith(page, "index.html#v=2&");
});
