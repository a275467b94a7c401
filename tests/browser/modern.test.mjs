// The modern game in the element, the site and what the Embed view hands out.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { serveSite } from "../../www/build/serve.mjs";
import {
  downloaded,
  flags,
  played,
  press,
  stacklab,
  startLab,
  startServer,
  stateOf,
  step,
  unfoldWhy,
  until,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const still = { reducedMotion: "reduce" };
const cliState = (options) => {
  const { pieces, lines, score, over, board } = stacklab(["play", ...flags(options)]);
  return { pieces, lines, score, over, board };
};
const partsOf = (page) =>
  page.evaluate(() =>
    performance.getEntriesByType("resource").flatMap(({ name }) => name.match(/\d-([a-z-]+)\.js/)?.[1] ?? []),
  );

test("the embed and the command line play the same modern games", async (t) => {
  const page = await lab.open(t, lab.host(""));
  for (const game of [
    { mode: "modern", agent: "beam:width=4", pressure: 0.5 },
    { mode: "modern", agent: "mcts:iterations=8,goal=score" },
    { mode: "cheese", agent: "network", garbage: 10 },
    { mode: "modern", agent: "random" },
    { mode: "modern", ruleset: "tetrio", agent: "beam:width=2" },
    { agent: "beam:goal=score,width=4", preview: 3, hold: true },
  ]) {
    const options = { ...game, seed: 5, pieces: 40, trace: true };
    assert.deepEqual(
      await page.evaluate((options) => Stacklab.play(options), options),
      stacklab(["play", ...flags(options)]),
    );
  }
  assert.equal(await page.evaluate(() => Stacklab.modernSignature()), stacklab(["bench"]).modern_signature);
});

test("a tag loads only what its game needs, and names a file that is missing", async (t) => {
  for (const [attributes, parts] of [
    [`controls="all"`, []],
    [`mode="modern"`, ["attack", "modern", "risk"]],
    [`mode="modern" ruleset="tetrio"`, ["modern", "risk", "tetrio-attack"]],
  ]) {
    const page = await lab.open(t, lab.host(`<stack-lab ${attributes} speed="30" autoplay></stack-lab>`));
    await played(page, 3);
    assert.deepEqual((await partsOf(page)).sort(), parts);
    await page.close();
  }
  const host = await startServer((request, response) =>
    request.url.endsWith("-dig.js") ? response.writeHead(404).end() : serveSite(request, response),
  );
  t.after(host.close);
  const page = await lab.open(t, host.add(`<script src="/stacklab.js"></script><stack-lab mode="cheese"></stack-lab>`));
  await page
    .getByRole("alert")
    .getByText(/stacklab-[\d.]+-dig\.js is missing/)
    .waitFor();
  assert.match(await page.locator(".board-text").textContent(), /TTT/, "a still picture shows");
});

test("one control switches between four goals, and the link and the command line give each game", async (t) => {
  const page = await lab.open(t, "index.html#agent=mcts:iterations=8", still);
  await step(page, 2);
  for (const [goal, game] of [
    ["Attack", { mode: "modern", agent: "mcts:iterations=8" }],
    ["Score", { scoring: "classic", hold: true, preview: 3, agent: "mcts:iterations=8,goal=score" }],
    ["Dig", { mode: "cheese", agent: "mcts:iterations=8" }],
    ["Survive", { agent: "mcts:iterations=8" }],
  ]) {
    await press(page, goal);
    await page.getByRole("button", { name: goal, pressed: true }).waitFor();
    await press(page, "Restart");
    await until(async () => (await stateOf(page)).pieces === 0);
    await step(page, 6);
    const link = await until(() => page.url().includes("pieces=6,") && page.url());
    const linked = await lab.open(t, link.replace("index", "embed"), still);
    await step(linked, 6);
    assert.deepEqual(await stateOf(linked), cliState({ ...game, pieces: 12 }), goal);
    await linked.close();
  }
});

test("an agent from the modern part takes a research game over", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab agent="greedy" preview="2"></stack-lab>`), still);
  await step(page, 5);
  const { from } = await page.locator("stack-lab").evaluate((game) => Object.assign(game, { agent: "beam" }).record);
  await step(page, 5);
  assert.deepEqual(await stateOf(page), cliState({ agent: "beam", preview: 2, from, pieces: 10 }));
});

test("a T-spin is planned, turns into its slot, and is called out", async (t) => {
  const board = "XX......../X...XXXXXX/XX.XXXXXXX";
  const page = await lab.open(t, `index.html#mode=modern&agent=beam&board=${board}&queue=TO&hold=off&autoplay=off`);
  await unfoldWhy(page);
  await page.getByRole("row", { name: "Reward now 4.00" }).waitFor();
  const ghosts = () => page.locator("stack-lab-board").evaluate(({ scene }) => scene.ghosts.map(({ label }) => label));
  await until(async () => `${await ghosts()}` === "1,+1");
  await step(page, 1);
  await page.locator(".call-out").getByText("T-spin double").waitFor();
  const { poses } = await page.locator("stack-lab").evaluate(({ frame }) => frame.modern.arrival);
  assert.deepEqual([Math.min(...poses[0].map(([, y]) => y)), `${poses.at(-1)}`], [19, "1,1,2,0,2,1,3,1"]);
});

test("the single file holds the parts that its game needs", async (t) => {
  const page = await lab.open(t, "index.html#view=embed&mode=cheese&agent=network&autoplay=off");
  const file = join(lab.folder, "cheese.html");
  writeFileSync(file, readFileSync(await downloaded(page, "One HTML file")));
  const single = await lab.open(t, pathToFileURL(file).href, still);
  await step(single, 5);
  assert.deepEqual(await stateOf(single), cliState({ mode: "cheese", agent: "network", pieces: 5 }));
});

test("a modern game is taken over by hand where it stands", async (t) => {
  const page = await lab.open(t, "index.html#mode=modern&pressure=0.5&agent=network&autoplay=off", still);
  await step(page, 14);
  const { board } = await stateOf(page);
  await press(page, "Take over this game");
  await until(async () => (await page.locator("stack-play .board-text").first().textContent()) === board.join("\n"));
  assert.equal(await page.getByRole("alert").count(), 0);
});
