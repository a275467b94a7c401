// The picture of the Hamming network, and the experiment of its paper.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { MEASURES } from "../../www/articles/scripts/hamming-measures.js";
import { HANG_LIMIT, press, stacklab, startLab, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const BOARD = "XX......../XXX..X..XX/XXXX.XXXXX";
const tag = (show) => `<stack-lab agent="hamming" rows="10" board="${BOARD}" opening="T" show="${show}"></stack-lab>`;
const analyze = (agent) => stacklab(["analyze", "--agent", agent, "--rows", 10, "--board", "-", "--piece", "T"], BOARD);

const told = (page, text) => page.locator("[part=network] .sentence").getByText(text).waitFor();
const barHeights = (page) =>
  page.locator("[part=network] .bar").evaluateAll((bars) => bars.map((bar) => bar.transform.baseVal[1].matrix.d));

test("the template and the bars are those of the engine's decision, at every setting", async (t) => {
  const page = await lab.open(t, lab.host(tag("network")), { reducedMotion: "reduce" });
  const { layers, rounds, total_rounds } = analyze("hamming").hamming;
  const neurons = layers.flatMap((layer) => layer.neurons);
  await told(page, `After ${total_rounds} rounds`);

  const slider = page.getByLabel("Step of the network", { exact: true });
  await slider.fill(`${neurons.length + 3}`);
  await press(page, "Next step of the network");
  const [round, activities] = rounds[4];
  await told(page, `Round ${round} of ${total_rounds}: ${activities.filter(Boolean).length} of ${neurons.length}`);
  const heights = await barHeights(page);
  assert.equal(heights.length, neurons.length);
  for (const [index, activity] of activities.entries()) {
    assert.ok(Math.abs(heights[index] - activity / Math.max(...activities)) < 1e-5);
  }

  // This T hangs over the pit.
  await slider.fill("29");
  await told(
    page,
    `T in columns 5–6 scores 20 − 3 for holes − 0.3 for open cells − 2 for height = ${neurons[29].output}`,
  );
  assert.deepEqual(await page.locator(".template text").allTextContents(), ["0.3", "1", "1", "1"]);

  await slider.press("End");
  await page.locator("stack-lab").evaluate((game) => game.setAttribute("agent", "hamming:epsilon=0.001"));
  await told(page, `After ${analyze("hamming:epsilon=0.001").hamming.total_rounds} rounds`);
});

test("it takes the tree's place while the Hamming network plays, and runs by itself", async (t) => {
  const page = await lab.open(t, lab.host(tag("tree")));
  const slider = page.getByLabel("Step of the network", { exact: true });
  await until(async () => Number(await slider.inputValue()) > 1);
  await page.locator("stack-lab").evaluate((game) => game.setAttribute("agent", "mcts"));
  await page.locator("[part=tree] svg.picture").waitFor();
  assert.equal(await page.locator("[part=network]").count(), 0);
});

test("the article counts every covered cell as a hole, and no open one", () => {
  const board = ["XX.......X", ".X.X......", "...XX....X", "XXXXX.XXXX"];
  assert.deepEqual(
    MEASURES.map(({ count }) => count(board)),
    [4, 2],
  );
});

test("the article repeats the paper's experiment, and agrees with the command line's other 1,000 boards", async (t) => {
  const page = await lab.open(t, "hamming.html", { reducedMotion: "reduce" });
  await press(page, "Stack 1,000 boards");
  const findings = page.locator(".finding", { hasText: "over 1,000 boards" });
  await findings.first().waitFor({ timeout: HANG_LIMIT });
  const [arena] = stacklab(["arena", "--agent", "hamming", "--no-clear", "--games", 1000]).results;
  for (const [index, [least, most]] of [arena.holes_ci95, arena.rows_with_holes_ci95].entries()) {
    const [mean, low, high] = (await findings.nth(index).textContent()).match(/\d+\.\d\d/g).map(Number);
    assert.ok(low < mean && mean < high && low < most && least < high, `${low} to ${high}, and ${least} to ${most}`);
    assert.ok(Math.abs((high - low) / (most - least) - 1) < 0.15, "the intervals are about as wide");
  }
  const points = await page.locator(".experiment polyline").first().getAttribute("points");
  assert.equal(points.split(" ").length, 40);
});
