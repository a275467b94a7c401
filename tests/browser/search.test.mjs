import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { played, press, savedFigure, stacklab, startLab, stateOf, type, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const FRONT = "stats transport tree c goal agent";
const still = { reducedMotion: "reduce" };
const analyze = (agent) => stacklab(["analyze", "--piece", "T", "--agent", agent, "--tree", 1000]).tree;
const open = (t, show, options = still) =>
  lab.open(t, lab.host(`<stack-lab opening="T" show="${show}"></stack-lab>`), options);
const sentence = (page, text) => page.locator(".sentence", { hasText: text }).first().waitFor();
const ghostsOf = (page) =>
  page.locator("stack-lab-board").evaluate(({ scene }) => scene.ghosts.map(({ cells }) => cells));

/** Waits until a figure's text form gives the root's moves the visits that they have in this tree. */
function showsVisits(page, part, { nodes }) {
  const expected = nodes.filter(({ parent }) => parent === null).map(({ visits }) => visits);
  const cells = page.locator(`[part=${part}] tbody td:first-of-type`);
  return until(async () => `${await cells.allTextContents()}` === `${expected}`);
}

test("the why panel takes the place of figures that an agent would leave empty", async (t) => {
  const page = await open(t, "tree formula c why goal agent");
  const drawn = () => page.locator(".drawn").evaluateAll((figures) => figures.map(({ part }) => `${part}`).join());
  const place = await page.locator(".search").boundingBox();
  for (const [agent, figures] of [
    ["beam", "tree"],
    ["mcts", "tree,formula"],
    ["greedy", ""],
  ]) {
    await page.getByLabel("Agent", { exact: true }).selectOption(agent);
    await until(async () => (await drawn()) === figures);
  }
  const { x, y } = await page.locator(".why").boundingBox();
  assert.deepEqual([x, y], [place.x, place.y]);

  await page.setViewportSize({ width: 390, height: 2000 });
  const picker = page.getByLabel("Agent", { exact: true });
  const before = await picker.boundingBox();
  await picker.selectOption("mcts");
  await until(async () => (await drawn()) === "tree,formula");
  assert.ok(Math.abs((await picker.boundingBox()).y - before.y) < 2, "on a phone the picker stays under the finger");
});

test("the figures are those of stacklab analyze, at any C and after any iteration", async (t) => {
  const page = await open(t, "tree formula c why");
  await showsVisits(page, "tree", analyze("mcts"));
  assert.equal(await page.getByRole("button", { name: "Open the tree" }).count(), 0);
  await type(page, "Exploration constant C", 9);
  await showsVisits(page, "tree", analyze("mcts:c=9"));
  await page.getByLabel("Iteration", { exact: true }).fill("11");
  const [before, after] = [11, 12].map((iterations) => analyze(`mcts:c=9,iterations=${iterations}`));
  await showsVisits(page, "formula", before);

  for (const [phase, text] of after.story.sentences.entries()) {
    await press(page, "Next phase");
    await sentence(page, text);
    await showsVisits(page, "formula", phase < 3 ? before : after);
    if (phase > 0) continue;
    assert.deepEqual(
      await ghostsOf(page),
      after.trail.map((place) => after.nodes[place].ghost),
    );
  }
  for (const text of [...after.story.sentences.toReversed().slice(1), before.story.sentences[3]]) {
    await press(page, "Previous phase");
    await sentence(page, text);
  }
  assert.equal((await stateOf(page)).pieces, 0);
});

test("a node's line shows on the board by keyboard, mouse or touch, and is saved with the figure", async (t) => {
  const [page, tree] = [await open(t, "tree", { ...still, hasTouch: true }), analyze("mcts")];
  await showsVisits(page, "tree", tree);
  const shows = (...nodes) => until(async () => `${await ghostsOf(page)}` === `${nodes.map(({ ghost }) => ghost)}`);
  const unchosen = tree.nodes.filter(({ parent }, place) => parent === null && place !== tree.chosen[0]);
  const boards = await page
    .locator(".sheet .small-board")
    .evaluateAll((all) =>
      all.map((board) => board.getBoundingClientRect()).sort((a, b) => Math.round(a.y - b.y) || a.x - b.x),
    );
  // The two moves that looked worst at first lie at the ends of the first row.
  await page.mouse.move(boards[0].x + 9, boards[0].y + 9);
  await shows(unchosen.at(-1));
  await page.mouse.move(0, 0);
  await page.touchscreen.tap(boards[7].x + 9, boards[7].y + 9);
  await shows(unchosen.at(-2));
  for (const key of ["Escape", "ArrowDown", "ArrowDown"]) await page.locator(".sheet").press(key);
  await sentence(page, /Move 2, if . comes \(14%\)/);
  await shows(
    tree.nodes[tree.chosen[0]],
    tree.nodes.find(({ parent }) => parent === tree.chosen[0]),
  );

  const saved = readFileSync(await savedFigure(page, "The search tree", "SVG"), "utf8");
  assert.match(saved, /width="1920".*>\+1<\/text>.*more visits/s);
});

test("the first screen has the board, the growing tree and C, and dragging C holds the game still", async (t) => {
  const body = `<stack-lab mode="modern" show="all goal tree formula" autoplay></stack-lab>`;
  const page = await lab.open(t, lab.host(body), { viewport: { width: 390, height: 640 } });
  const slider = page.getByLabel("Exploration constant C, slider");
  await played(page, 1);
  for (const viewport of [
    { width: 390, height: 640 },
    { width: 1280, height: 600 },
  ]) {
    await page.setViewportSize(viewport);
    for (const part of [page.locator("stack-lab-board"), page.locator("[part=tree] .picture"), slider]) {
      const { y, height } = await part.boundingBox();
      assert.ok(height > 20 && y + height <= viewport.height, `${part} ends at ${y + height}`);
    }
  }
  await until(async () => Number(await page.getByLabel("Iteration", { exact: true }).inputValue()) < 96);
  const isPaused = () => page.locator("stack-lab").evaluate((game) => game.paused);
  await slider.hover({ position: { x: 2, y: 12 } });
  await page.mouse.down();
  await page.getByText("the AI stays with its best move").waitFor();
  assert.ok(await isPaused());
  await page.mouse.up();
  await until(async () => !(await isPaused()));

  // A key stops the game at the turn that is drawn, although pausing lands the falling piece.
  await played(page, (await stateOf(page)).pieces + 1);
  await page.locator("[part=tree] .sheet").press("ArrowDown");
  await until(async () => (await ghostsOf(page).catch(() => [])).length === 1);
  await sentence(page, "Move 1:");
  assert.ok(await isPaused());
});

test("the figures have their heights before their part has loaded, and a missing part is named", async (t) => {
  const heights = [];
  for (const isMissing of [false, true]) {
    const page = await lab.open(t, lab.host(""), still);
    if (isMissing) await page.route("**/*-search.js", (route) => route.abort());
    await page.evaluate((show) => {
      document.body.innerHTML = `<stack-lab show="${show} formula no-board"></stack-lab>`;
    }, FRONT);
    await (isMissing ? page.getByText(/-search\.js is missing/) : page.locator(".equation")).waitFor();
    assert.equal(await page.locator("stack-lab-board").isVisible(), false);
    heights.push([(await page.locator(".search").boundingBox()).height, await page.locator(".drawn").count()]);
  }
  assert.deepEqual(heights[0], heights[1]);
});
