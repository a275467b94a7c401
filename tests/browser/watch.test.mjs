import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  flags,
  loadSource,
  played,
  press,
  sleep,
  spyOnWorkers,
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

const HEAVY = "uct:preset=textbook,simulations=100000";
const agentOf = (page) => page.locator("stack-lab").evaluate((game) => game.agent);

test("the page opens on MCTS playing in a worker, and its controls change the game as it runs", async (t) => {
  const page = await lab.open(t, "index.html");
  await played(page, 3);
  assert.equal(await agentOf(page), "mcts");
  assert.ok(page.workers().length > 0);
  const moves = await page.locator("stack-lab").evaluateHandle((game) => {
    const moves = [game.state.pieces];
    game.addEventListener("move", ({ detail }) => moves.push(detail.pieces));
    return moves;
  });

  await page.getByLabel("Exploration constant C, slider").press("Home");
  await until(async () => (await agentOf(page)) === "mcts:c=0");
  await page.getByLabel("Agent", { exact: true }).selectOption("greedy");
  await page.getByText("Weights", { exact: true }).first().click();
  await type(page, "holes", "-7");
  await until(async () => (await agentOf(page)) === "greedy:holes=-7");
  await press(page, "Pause");
  const { pieces } = await stateOf(page);
  assert.ok(pieces >= 3, "a change of agent does not restart");
  const counts = await moves.jsonValue();
  assert.ok(
    counts.slice(1).every((count, index) => count > counts[index]),
    `the game restarted: ${counts}`,
  );
  await press(page, "Step");
  await played(page, pieces + 1);
  await sleep(700);
  assert.equal((await stateOf(page)).pieces, pieces + 1);

  await type(page, "Seed", 8);
  await until(async () => (await stateOf(page)).pieces === 0);
  await until(() => page.url().endsWith("#v=2&agent=greedy:holes=-7&seed=8&mode=modern&autoplay=off&end"));
});

test("other words for the same game do not restart it", async (t) => {
  const page = await lab.open(t, "index.html#autoplay=off");
  await step(page, 4);
  // The first change also writes the default seed into the address.
  await page.getByLabel("Agent", { exact: true }).selectOption("greedy");
  await until(() => page.url().includes("seed=1"));
  await step(page, 1);
  assert.equal((await stateOf(page)).pieces, 5);

  for (const [name, value, pieces] of [
    ["rows", "20", 6],
    ["seed", "01", 7],
    ["hold", "off", 8],
    ["hold", "", 1],
    ["hold", "on", 2],
    ["board", "XX........", 1],
    ["seed", "2", 1],
  ]) {
    await page.locator("stack-lab").evaluate((game, setting) => game.setAttribute(...setting), [name, value]);
    await step(page, 1);
    assert.equal((await stateOf(page)).pieces, pieces, `${name}="${value}"`);
  }
});

test("the browser and the command line play the same games", async (t) => {
  const agents = [
    "random",
    "greedy:lookahead=2",
    "hamming",
    "network",
    "uct:simulations=9",
    "mcts",
    "mcts:weights=rvce,c=0.3",
  ];
  const rules = [
    { seed: "18446744073709551615" },
    { seed: 3, rows: 6, randomizer: "nes", scoring: "classic" },
    { seed: 4, rows: 24, randomizer: "bag", preview: 2, hold: true, clearing: false },
    { queue: "IOTSZJL", hold: true },
  ];
  for (const address of ["index.html#autoplay=off", lab.host("")]) {
    const page = await lab.open(t, address);
    assert.equal(await page.evaluate(() => Stacklab.signature()), stacklab(["bench"]).signature);
    for (const options of agents.flatMap((agent) =>
      rules.map((rule) => ({ agent, ...rule, pieces: 80, trace: true })),
    )) {
      assert.deepEqual(
        await page.evaluate((options) => Stacklab.play(options), options),
        stacklab(["play", ...flags(options)]),
      );
    }
    await assert.rejects(
      page.evaluate(() => Stacklab.play({ rows: NaN })),
      /rows must be a whole number from 4 to 24, not "NaN"/,
    );
    await assert.rejects(
      page.evaluate(() => Stacklab.play({ agent: "mcts:c=0x10" })),
      /c must be a number from 0 to 1000/,
    );
    await assert.rejects(
      page.evaluate(() => Stacklab.play({ signal: AbortSignal.timeout(100) })),
      /timed out/,
    );
  }
});

test("after a loss, the same seed plays as on a fresh page", async (t) => {
  const options = { agent: "uct:simulations=2,weights=takuma7", seed: 3, rows: 16 };
  const page = await lab.open(t, `index.html#${new URLSearchParams(options)}&speed=max`);
  await page.getByText("Game over").waitFor();
  assert.deepEqual(await stateOf(page), stacklab(["play", ...flags(options)]));
  await page.locator("stack-lab").evaluate((game) => game.pause());
  await press(page, "Restart");
  await step(page, 50);
  assert.deepEqual(await stateOf(page), stacklab(["play", ...flags({ ...options, pieces: 50 })]));
  assert.equal((await stateOf(page)).pieces, 50);
});

test("a reset or a new agent during a long search drops it, and play goes on", async (t) => {
  const page = await lab.open(t, `index.html#agent=${HEAVY}&speed=30`);
  await unfoldWhy(page);
  await page.getByText(/of [\d,]+ iterations/).waitFor();
  await press(page, "Restart");
  await sleep(300);
  assert.equal((await stateOf(page)).pieces, 0);
  await page.getByLabel("Agent", { exact: true }).selectOption("greedy");
  await played(page, 10);
  await press(page, "Pause");
  const state = await stateOf(page);
  assert.deepEqual(state, stacklab(["play", "--agent", "greedy", "--pieces", state.pieces]));
});

test("the pace is the same at 60 Hz and 144 Hz, and a stall brings no burst", async () => {
  const { Pacer } = await loadSource("playback/pacer.ts");
  const piecesAt = (times, speed) => {
    const pacer = new Pacer();
    return times.map((time) => {
      const due = pacer.due(time, speed);
      pacer.spend(due);
      return due;
    });
  };
  const sum = (counts) => counts.reduce((a, b) => a + b);
  for (const speed of [1, 7, 200]) {
    for (const hertz of [60, 144]) {
      const frames = Array.from({ length: 10 * hertz + 1 }, (_, frame) => (1000 * frame) / hertz);
      assert.ok(Math.abs(sum(piecesAt(frames, speed)) - (10 * speed + 0.5)) <= 0.5, `${speed} at ${hertz} Hz`);
    }
  }
  assert.deepEqual(piecesAt([0, 30_000, 30_016], 1), [1, 1, 0]);
});

test("a hidden tab plays nothing, and goes on without a burst", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy&speed=30");
  await played(page, 2);
  const [hidden, later, steps] = await page.locator("stack-lab").evaluate(async (game) => {
    const show = (hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return game.state.pieces;
    };
    const before = show(true);
    await new Promise((resolve) => setTimeout(resolve, 1500));
    const after = show(false);
    const { detail } = await new Promise((resolve) => game.addEventListener("move", resolve));
    return [before, after, detail.pieces - after];
  });
  assert.deepEqual([later, steps], [hidden, 1]);
});

test("bad settings are named, and the last good ones stay", async (t) => {
  const page = await lab.open(t, "index.html#agent=uct:c=2&seed=7&speed=15");
  await played(page, 2);
  await type(page, "Exploration constant C", -4);
  await page.getByRole("alert").getByText('c must be a number from 0 to 1000, not "-4"').waitFor();
  for (const [fragment, message] of [
    ["agent=<img src=x>&seed=7", 'unknown agent "<img src=x>"; choose one of mcts'],
    ["agent=uct:c=2&rows=NaN", "rows must be a whole number from 4 to 24"],
    ["agent=uct:c=2&board=XXX", "it has 3 cells"],
    ["agent=uct:c=2&speed=fast", "speed must be max or a number"],
    ["colour=red", 'not "colour"'],
  ]) {
    const { pieces } = await stateOf(page);
    await page.evaluate((fragment) => location.assign(`#${fragment}`), fragment);
    await page.getByRole("alert").getByText(message).waitFor();
    await played(page, pieces + 1);
    assert.equal(await agentOf(page), "uct:c=2");
  }
  await page.evaluate(() => location.assign("#agent=greedy&seed=7"));
  await until(async () => (await agentOf(page)) === "greedy" && (await page.getByRole("alert").count()) === 0);
});

test("Back and Forward go through the changes", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy");
  await played(page, 1);
  for (const agent of ["uct", "hamming"]) {
    await page.getByLabel("Agent", { exact: true }).selectOption(agent);
    await until(() => page.url().includes(agent));
  }
  for (const [move, agent] of [
    ["goBack", "uct"],
    ["goBack", "greedy"],
    ["goForward", "uct"],
  ]) {
    await page[move]();
    await until(async () => (await agentOf(page)) === agent);
  }
});

test("stored links replay their games, and one cut short says so", async (t) => {
  const links = JSON.parse(readFileSync("tests/fixtures/links-v1.json", "utf8"));
  for (const { fragment, state } of links) {
    for (const name of ["index.html", "embed.html"]) {
      const page = await lab.open(t, name + fragment, { reducedMotion: "reduce" });
      await step(page, state.pieces);
      assert.deepEqual(await stateOf(page), state);
      await page.close();
    }
  }
  const { readLink, writeFragment } = await loadSource("elements/common/link.ts");
  const readFragment = (fragment) => readLink(fragment).settings;
  const { fragment } = links[1];
  assert.equal(writeFragment(readFragment(fragment)), fragment.replace("#v=1", "#v=2"));
  for (let length = 2; length < fragment.length; length++)
    assert.throws(() => readFragment(fragment.slice(0, length)), /cut off/);
  assert.throws(() => readFragment("#v=3&end"), /version 3/);
  for (const name of ["index.html", "embed.html"]) {
    const page = await lab.open(t, name + fragment.slice(0, 60));
    await page.getByRole("alert").getByText("cut off").waitFor();
    await sleep(500);
    assert.equal((await stateOf(page)).pieces, 0);
  }
});

test("any text survives a link, and any fragment is read or refused", async () => {
  const { readLink, writeFragment } = await loadSource("elements/common/link.ts");
  const readFragment = (fragment) => readLink(fragment).settings;
  const symbols = ["&", "=", "#", "%", "%2", "+", " ", "v", "end", "é", "😀", '"', "\n", "__proto__", "1"];
  let seed = 1;
  const text = () =>
    Array.from({ length: seed % 7 }, () => {
      seed = (seed * 48271) % 2147483647;
      return symbols[seed % symbols.length];
    }).join("");
  for (let round = 0; round < Number(process.env.PROPTEST_CASES ?? 2000); round++, seed++) {
    const settings = { agent: text(), [`train.${text()}`]: text() };
    assert.deepEqual(readFragment(writeFragment(settings)), settings);
    try {
      readFragment(text() + text());
    } catch (error) {
      assert.match(error.message, /^This link/);
    }
  }
});

test("memory stays flat over a million pieces", async (t) => {
  const page = await lab.open(
    t,
    lab.host(`<stack-lab agent="greedy:weights=dt20" speed="max" autoplay controls="all"></stack-lab>`),
    { init: spyOnWorkers },
  );
  const session = await page.context().newCDPSession(page);
  const usage = async (pieces) => {
    await played(page, pieces);
    await session.send("HeapProfiler.collectGarbage");
    return [await page.evaluate(() => window.engineBytes()), (await session.send("Runtime.getHeapUsage")).usedSize];
  };
  const [engine, heap] = await usage(1_000_000);
  const [laterEngine, laterHeap] = await usage((await stateOf(page)).pieces + 2_000_000);
  assert.ok(
    laterEngine <= engine + 65_536 && laterHeap < heap + 1_000_000,
    `${[engine, laterEngine, heap, laterHeap]}`,
  );
});

test("a killed worker is replaced", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy&speed=200", { init: spyOnWorkers });
  await played(page, 300);
  await page.evaluate(() => window.workers.map((worker) => worker.terminate()));
  await until(async () => (await stateOf(page)).pieces < 300);
  await played(page, 300);
});

test("a thousand random changes of the controls leave a working page", async (t) => {
  const page = await lab.open(t, "index.html");
  await played(page, 1);
  await page.locator("stack-lab").evaluate(async (game) => {
    let seed = 7;
    const below = (bound) => {
      seed = (seed * 48271) % 2147483647;
      return seed % bound;
    };
    for (let change = 0; change < 1000; change++) {
      const controls = game.shadowRoot.querySelectorAll("button, input, select, summary");
      const control = controls[below(controls.length)];
      if (control.options) control.selectedIndex = below(control.options.length);
      else if (control.type === "range") control.value = below(Number(control.max) + 1);
      else if (["number", "text"].includes(control.type)) control.value = ["3", "0.2", "-1", "", "1e9", "12"][below(6)];
      else control.click();
      if (control.type !== "checkbox") for (const name of ["input", "change"]) control.dispatchEvent(new Event(name));
      await new Promise((resolve) => setTimeout(resolve, below(8)));
    }
  });
  // A restart waits its turn behind the changes that are still queued.
  await page.locator("stack-lab").evaluate((game) => game.reset());
  await sleep(500);
  await page.evaluate(() => location.assign("#agent=network&seed=5&speed=60"));
  await until(async () => (await agentOf(page)) === "network");
  await page.locator("stack-lab").evaluate((game) => [game.pause(), game.reset()]);
  await step(page, 20);
  assert.deepEqual(await stateOf(page), stacklab(["play", "--agent", "network", "--seed", 5, "--pieces", 20]));
});
