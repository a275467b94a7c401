// <stack-lab-duel>, in a host page.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { press, savedFigure, spyOnWorkers, stacklab, startLab, until } from "./harness.mjs";

const lab = await startLab();
after(() => lab.close());

const [AGENT, RIVAL] = ["greedy:weights=dt10", "greedy:weights=dt20"];
const TAG = `<stack-lab-duel agent="${AGENT}" rival="${RIVAL}" rival-name="<i>Mine</i>" rows="8" seed="5"`;

const duel = (page) => page.locator("stack-lab-duel");
const alone = (agent, ...flags) => stacklab(["play", "--agent", agent, "--rows", 8, "--seed", 5, ...flags]);
const stateAfter = (pieces) => ({ agent: alone(AGENT, "--pieces", pieces), rival: alone(RIVAL, "--pieces", pieces) });

/** An init script that keeps what duels have fired. */
function listen() {
  window.heard = { disagreement: [], gameover: [], error: [] };
  for (const [type, details] of Object.entries(window.heard)) {
    addEventListener(type, ({ detail }) => details.push(detail), true);
  }
}

test("a duel stops at the first disagreement, saves it, and goes on as each agent does alone", async (t) => {
  const page = await lab.open(t, lab.host(`${TAG} speed="max" autoplay stop-on-disagreement></stack-lab-duel>`), {
    init: listen,
  });
  const [ours, theirs] = [AGENT, RIVAL].map((agent) => alone(agent, "--pieces", 60, "--trace").moves);
  const pieces = ours.findIndex(({ cells }, index) => `${cells}` !== `${theirs[index].cells}`);
  assert.ok(pieces > 1);
  const state = stateAfter(pieces);
  const [agent, rival] = [ours, theirs].map((moves) => ({ ...moves[pieces], hold: false }));
  const found = await until(() => page.evaluate(() => heard.disagreement[0]));
  assert.deepEqual(found, { pieces, board: state.agent.board, agent, rival });
  assert.deepEqual(await duel(page).evaluate((tag) => [tag.paused, tag.state]), [true, state]);
  const ghosts = await page
    .locator("stack-lab-board:visible")
    .evaluateAll((boards) => boards.map(({ scene }) => scene.ghosts.map(({ cells }) => cells)));
  assert.deepEqual(ghosts, [
    [agent.cells, rival.cells],
    [rival.cells, agent.cells],
  ]);
  const slide = readFileSync(await savedFigure(page, "Two players, the same pieces", "SVG"), "utf8");
  assert.ok(slide.includes("&lt;i&gt;Mine") && slide.includes(`disagree on piece ${pieces + 1}`));

  await duel(page).evaluate((tag) => Promise.all([tag.step(), tag.step(), tag.step()]));
  assert.deepEqual(await duel(page).evaluate((tag) => tag.state), stateAfter(pieces + 3));
  await press(page, "Restart");
  await press(page, "Play");
  await until(() => page.evaluate(() => heard.disagreement.length === 2));
  assert.deepEqual(await page.evaluate(() => heard.disagreement[1]), found);
});

test("a duel holds its place, plays both games to the end, refuses what it cannot play, and leaves", async (t) => {
  const page = await lab.open(t, lab.host(""), { init: [listen, spyOnWorkers], viewport: { width: 390, height: 780 } });
  const heights = await page.evaluate(async () => {
    const main = document.querySelector("main");
    main.innerHTML = '<stack-lab-duel agent="random" rival="hamming" rows="8" seed="5" speed="max"></stack-lab-duel>';
    const before = main.offsetHeight;
    await main.firstChild.step();
    main.firstChild.play();
    return [before, main.offsetHeight];
  });
  assert.equal(heights[1], heights[0]);
  const result = { agent: alone("random"), rival: alone("hamming") };
  assert.deepEqual(await until(() => page.evaluate(() => heard.gameover[0])), result);
  const widths = await page.locator("stack-lab-board").evaluateAll((all) => all.map((board) => board.offsetWidth));
  assert.deepEqual(widths, [169, 169]);
  const bars = await page.locator(".standing dd").allInnerTexts();
  assert.deepEqual(bars.map(Number), [result.agent.lines, result.rival.lines]);

  await duel(page).evaluate((tag) => tag.setAttribute("rival", "writer"));
  assert.match(await page.getByRole("alert").innerText(), /^The rival cannot play: .*"writer"/);
  await duel(page).evaluate((tag) => tag.setAttribute("mode", "battle"));
  await page.getByRole("alert").getByText('"battle"').waitFor();
  assert.deepEqual(await page.evaluate(() => [heard.error.length, heard.gameover.length]), [2, 1]);
  assert.deepEqual(await duel(page).evaluate((tag) => tag.state), result);

  await duel(page).evaluate((tag) => tag.remove());
  await until(() => page.evaluate(() => workers.every(({ ended }) => ended)));
});

test("on a host's page a double click plays, and does not pause again, while Step takes both clicks", async (t) => {
  const game = `<stack-lab agent="greedy" rows="8"></stack-lab>`;
  const page = await lab.open(t, lab.host(`${game}${TAG}></stack-lab-duel>`));
  for (const tag of await page.locator("main > *").all()) {
    const button = (name) => tag.getByRole("button", { name, exact: true });
    await button("Step").dblclick();
    await until(() => tag.evaluate(({ state }) => (state.agent ?? state).pieces === 2));
    await button("Play").dblclick();
    assert.equal(await tag.evaluate((tag) => tag.paused), false);
  }
});
