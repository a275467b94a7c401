// Thinking time, the measured effect of a change, and the scenes.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { loadSource, press, sleep, spyOnWorkers, stacklab, startLab, stateOf, type, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const effects = await loadSource("views/watch/effect/sentence.ts");
const { words } = await loadSource("engine/words.ts");
const describeEffect = (effect, name, isFinal) =>
  words(effects.describeEffect(effect, (count) => `${count} ${name}`, isFinal));
const still = { reducedMotion: "reduce" };
const read = (page, key) => page.locator("stack-lab").evaluate((game, key) => game[key], key);
const finalSentence = (page) => page.locator(".effect", { hasText: /\)\s*$/ }).innerText();

/** What the command line finds in as many games on five rows as a sentence names. */
function survival(sentence, ...agents) {
  const games = Number(sentence.match(/\((\d+) test games on 5 rows\)/)[1]);
  const { results, differences } = stacklab(["arena", "--rows", 5, "--games", games, "--agent", ...agents]);
  const { better } = differences[0];
  const ratio = results[1].mean_pieces / results[0].mean_pieces;
  return { goal: "survive", games, isBetter: better === null ? undefined : better === 1, ratio };
}

test("a sentence gives a ratio only if the verdict is settled and the ratio agrees with it", () => {
  for (const [goal, isBetter, ratio, claim] of [
    ["survive", true, 3.04, "The AI now survives 3 times as long"],
    ["survive", undefined, 3, "The change makes no clear difference"],
    ["survive", false, 0.004, "The AI now survives under 1% as long"],
    ["attack", false, 0.999, "The AI now sends 99% as much garbage"],
    ["attack", true, Infinity, "The AI now plays better than before"],
    ["score", true, 1.042, "The AI now scores 1.04 times as many points"],
    ["dig", true, 0.5, "The AI now needs 50% as many pieces"],
    ["dig", false, 0.5, "The AI now plays worse than before"],
    ["dig", false, Number.NaN, "The AI now plays worse than before"],
  ]) {
    assert.equal(describeEffect({ goal, games: 16, isBetter, ratio }, "games", true), `${claim} (16 games)`);
  }
  assert.equal(
    describeEffect({ games: 8, ratio: 2 }, "games", false),
    "The change makes no clear difference yet (8 games)…",
  );
});

test("thinking time stands beside C, once, for each search", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab show="all goal tree"></stack-lab>`), still);
  for (const [agent, key, label] of [
    ["mcts", "iterations", "Iterations"],
    ["uct", "simulations", "Simulations per move"],
    ["beam", "width", "Width"],
  ]) {
    await page.getByLabel("Agent", { exact: true }).selectOption(agent);
    await page.locator(`.dial #agent-${key}`).waitFor();
    await page.getByLabel("Thinking time, slider").press("Home");
    await until(async () => (await read(page, "agent")) === `${agent}:${key}=1`);
    assert.equal(await page.getByLabel(label, { exact: true }).count(), 0);
  }
  await page.locator("stack-lab").evaluate((game) => game.setAttribute("show", "tree c"));
  await page.getByLabel("Thinking time, slider").waitFor({ state: "detached" });
});

test("a change of agent is measured as the command line would, and Back drops the sentence", async (t) => {
  const page = await lab.open(t, "index.html#agent=random", still);
  await page.locator("[data-finished=true]").waitFor({ state: "attached" });
  await page.getByLabel("Agent", { exact: true }).selectOption("greedy");
  const sentence = await finalSentence(page);
  assert.match(sentence, /^The AI now survives [\d.]+ times as long \(16 test games/);
  assert.equal(sentence, describeEffect(survival(sentence, "random", "greedy"), "test games on 5 rows", true));

  // The two kernels play the same games.
  await page.locator("stack-lab details").evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
  await page.locator("#agent-kernel").selectOption("plain");
  await page.getByText("The change makes no clear difference (128 test games on 5 rows)").waitFor();
  await page.goBack();
  await page.locator(".effect").waitFor({ state: "detached" });
});

test("a drag is measured against the setting before it", async (t) => {
  const before = "uct:simulations=1,depth=0";
  const page = await lab.open(t, `index.html#agent=${before}`, still);
  const slider = page.getByLabel("Thinking time, slider");
  await slider.hover({ position: { x: 2, y: 12 } });
  const { x, y, width } = await slider.boundingBox();
  await page.mouse.down();
  await page.mouse.move(x + 0.3 * width, y + 12);
  await until(async () => (await read(page, "agent")) !== before);
  await page.locator(".effect").waitFor();
  await page.mouse.move(x + 2, y + 12);
  await until(async () => (await read(page, "agent")) === before);
  await page.mouse.up();
  await sleep(800);
  assert.equal(await page.locator(".effect").count(), 0, "a drag that ends where it began changes nothing");
});

test("measuring has a worker of its own, which ends out of sight and starts again in sight", async (t) => {
  const listJobWorkers = () => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message, ...transfer) {
      if (message.type === "open") this.opened = [...(this.opened ?? []), message.name];
      postMessage.call(this, message, ...transfer);
    };
  };
  const page = await lab.open(t, "index.html#agent=mcts", { ...still, init: [spyOnWorkers, listJobWorkers] });
  const measuring = () =>
    page.evaluate(() =>
      window.workers.flatMap(({ opened, ended }) =>
        !ended && opened?.includes("JobTask") ? [...new Set(opened)] : [],
      ),
    );
  await type(page, "Thinking time", 900);
  await until(async () => (await measuring()).length > 0);
  assert.deepEqual(await measuring(), ["JobTask"]);
  const hide = (isHidden) =>
    page.locator("stack-lab").evaluate((game, isHidden) => game.toggleAttribute("hidden", isHidden), isHidden);
  await hide(true);
  await until(async () => (await measuring()).length === 0, 10_000);
  await hide(false);
  await until(async () => (await measuring()).length > 0);
});

test("each scene is one tap, plays even with reduced motion, and is undone by Back", async (t) => {
  const page = await lab.open(t, "index.html#agent=random&seed=7", { ...still, viewport: { width: 390, height: 780 } });
  const letters = async () => [...new Set((await stateOf(page)).board.join("").replaceAll(".", ""))].sort().join("");
  const scenes = {
    "T-spins": async () => (await read(page, "frame")).modern?.tally.attack >= 14,
    "Only S and Z": async () => (await stateOf(page)).pieces >= 6 && (await letters()) === "SZ",
    "Dig through garbage": async () => (await read(page, "frame")).modern?.tally.garbage_left < 30,
    "An AI that loves holes": async () => (await stateOf(page)).board.length >= 10 && (await stateOf(page)).lines === 0,
    "Full speed": async () => (await stateOf(page)).lines > 10_000,
    "AI against AI": () => page.locator("stack-lab-duel").isVisible(),
  };
  await until(() => read(page, "record"));
  for (const [name, isShown] of Object.entries(scenes)) {
    await press(page, name);
    await until(isShown);
    await page.goBack();
    await until(async () => (await read(page, "agent")) === "random");
    assert.deepEqual(await read(page, "record"), { agent: "random", seed: "7" });
  }
});
