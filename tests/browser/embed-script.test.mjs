// The element's attributes and its script interface, as authors really use them.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { played, press, stacklab, startLab, stateOf, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const game = (page) => page.locator("stack-lab").first();

test("a property that is set before the deferred script loads is taken up, and stays live", async (t) => {
  const early = `<script>document.querySelector("stack-lab").agent = "greedy"</script>`;
  const page = await lab.open(t, lab.host(`<stack-lab></stack-lab>${early}`));
  const agentInPlay = () => game(page).evaluate((game) => game.record?.agent);
  assert.equal(await until(agentInPlay), "greedy");
  await game(page).evaluate((game) => Object.assign(game, { agent: "random" }));
  await until(async () => (await agentInPlay()) === "random");
});

test("steps past the end of a queue say so, and leave the page alive", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab agent="greedy" queue="TI" speed="max"></stack-lab>`));
  const result = await game(page).evaluate(async (game) => {
    const steps = [await game.step(), await game.step(), await game.step()];
    // Only a loop that yields lets this timer end it.
    let hasYielded = false;
    setTimeout(() => {
      hasYielded = true;
    });
    for (let turns = 0; !game.state.over && !hasYielded && turns < 1000; turns++) await game.step();
    return { steps, hasYielded, ended: game.ended, over: game.state.over };
  });
  assert.deepEqual(result, { steps: [true, true, false], hasYielded: true, ended: true, over: false });
});

test("Stacklab.play does not depend on the order of its keys", async (t) => {
  const page = await lab.open(t, lab.host(""));
  const options = {
    agent: "greedy",
    rows: 8,
    opening: "II",
    queue: "TSZ",
    clearing: true,
    "no-clear": true,
    held: "O",
  };
  const [forwards, backwards] = await page.evaluate(
    (entries) => Promise.all([entries, [...entries].reverse()].map((one) => Stacklab.play(Object.fromEntries(one)))),
    Object.entries(options),
  );
  assert.deepEqual(forwards, backwards);
  assert.equal(forwards.pieces, (await page.evaluate(() => Stacklab.play({ queue: "TSZ", held: "O" }))).pieces);
});

test("letter case does not matter, and a switch is off by any usual word", async (t) => {
  const tag = (word) => `<stack-lab agent="MCTS:C=0.5" theme="Dark" show="Stats" autoplay="${word}"></stack-lab>`;
  const page = await lab.open(t, lab.host(["FALSE", "no", "Off", "TRUE"].map(tag).join("")));
  const pauses = await page.locator("stack-lab").evaluateAll((games) => games.map((game) => game.paused));
  assert.deepEqual(pauses, [true, true, true, false]);
  await game(page).evaluate((game) => game.step());
  assert.deepEqual(await stateOf(page), stacklab(["play", "--agent", "mcts:c=0.5", "--seed", 1, "--pieces", 1]));
  const background = (frame) => getComputedStyle(frame).backgroundColor;
  assert.equal(await page.locator(".frame").first().evaluate(background), "rgb(18, 20, 27)");
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("an agent's key as an attribute is warned of, and the game still plays", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab agent="greedy" c="2" class="wide" autoplay></stack-lab>`));
  await played(page, 1);
  assert.deepEqual(await page.getByRole("status").allTextContents(), [
    `The attribute c has no effect. Write agent="NAME:c=…" instead.`,
  ]);
});

test("a record makes a tag that starts at that turn, and Restart returns to it", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab agent="greedy" seed="3" speed="max"></stack-lab>`));
  const record = await game(page).evaluate(async (game) => {
    for (let piece = 0; piece < 7; piece++) await game.step();
    return game.record;
  });
  const attributes = Object.entries(record).map(([name, value]) => `${name}="${value}"`);
  const other = await lab.open(t, lab.host(`<stack-lab ${attributes.join(" ")}></stack-lab>`));
  const after = (pieces) => stacklab(["play", "--agent", "greedy", "--seed", 3, "--pieces", pieces]);
  await game(other).evaluate((game) => game.step());
  assert.deepEqual(await stateOf(other), after(8));
  await press(other, "Restart");
  await until(async () => (await stateOf(other)).pieces !== 8);
  assert.deepEqual(await stateOf(other), after(7));
});
