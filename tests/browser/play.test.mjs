import assert from "node:assert/strict";
import { after, test } from "node:test";
import { played, press, sleep, startLab, stateOf, type, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const HEAVY = "uct:preset=textbook,simulations=100000";
const sceneOf = (page) => page.locator(".playfield stack-lab-board").evaluate((board) => board.scene);
const statOf = (page, name) =>
  page.locator(".playfield dt", { hasText: name }).locator("+ dd").textContent().then(Number);
const leftEdge = async (page) => Math.min(...(await sceneOf(page)).active.cells.map(([x]) => x));

async function start(t, settings, options) {
  const fragment = Object.entries({ level: 0, ...settings }).map(([key, value]) => `play.${key}=${value}`);
  const page = await lab.open(t, `index.html#view=play&${fragment.join("&")}`, options);
  await press(page, "Start");
  return page;
}

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

test("a T-spin triple can be played with real keys", async (t) => {
  const page = await start(t, {
    board: "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X.XXXXXXXX",
    opening: "T",
    rows: 10,
  });
  await page.keyboard.down("ArrowDown");
  await until(async () => (await sceneOf(page)).active.cells.some(([, y]) => y === 3));
  await page.keyboard.up("ArrowDown");
  await keys(page, "ArrowLeft", "ArrowLeft", "ArrowUp", "Space");
  assert.equal(await statOf(page, "Lines"), 3);
  await page.getByText("A tuck or spin").waitFor();
  await page.getByText("The best of").waitFor();
});

test("a hard drop and Left within one frame lock the piece at its ghost", async (t) => {
  const page = await start(t, { opening: "OT", level: 1 });
  await page.locator(".playfield").evaluate((field) => {
    for (const code of ["Space", "ArrowLeft"]) field.dispatchEvent(new KeyboardEvent("keydown", { code }));
  });
  assert.deepEqual((await sceneOf(page)).board, ["....OO....", "....OO...."]);
});

test("holding, placing three and undoing to the start brings back the same game", async (t) => {
  const page = await start(t, { seed: 4 });
  const look = async () => [
    await sceneOf(page),
    await page.locator(".playfield .piece").evaluateAll((icons) => icons.map(({ ariaLabel }) => ariaLabel)),
  ];
  const first = await look();
  await keys(page, "c", "Space", "Space", "Space");
  const later = await look();
  await keys(page, "u", "u", "u");
  assert.deepEqual(await look(), first);
  await keys(page, "c", "Space", "Space", "Space");
  assert.deepEqual(await look(), later);
});

test("a key is drawn in the next frame while the heaviest hint is searched", async (t) => {
  const page = await start(t, { agent: HEAVY, hints: "on", opening: "O" });
  await sleep(500);
  const changes = await page.locator(".playfield").evaluate(async (field) => {
    const picture = () => field.querySelector("canvas").toDataURL();
    const changes = [];
    for (const code of ["ArrowLeft", "ArrowLeft", "ArrowRight"]) {
      const before = picture();
      for (const name of ["keydown", "keyup"]) field.dispatchEvent(new KeyboardEvent(name, { code }));
      // After the page's own updates, so that this waits for the same frame as its drawing does.
      await field.closest("stack-play").updateComplete;
      await new Promise(requestAnimationFrame);
      changes.push(picture() !== before);
    }
    return changes;
  });
  assert.deepEqual(changes, [true, true, true]);
  assert.equal((await page.locator(".hint-line").textContent()).trim(), "");
});

test("a hint is a ghost with a reason, and an undo during its search drops the answer", async (t) => {
  const page = await start(t, {
    agent: "uct:simulations=100000,candidates=17,depth=0",
    opening: "IO",
    hold: "off",
    preview: 0,
    board: "XXXXXX....",
  });
  await keys(page, "Space", "h", "u");
  await sleep(2500);
  assert.equal((await sceneOf(page)).ghosts.length, 1);
  await keys(page, "h");
  await page.getByText("I in columns 7–10. It clears more lines").waitFor();
  assert.deepEqual((await sceneOf(page)).ghosts[0].cells, [
    [6, 0],
    [7, 0],
    [8, 0],
    [9, 0],
  ]);
});

test("the coach ranks each move, and the review leads back to the worst", async (t) => {
  const page = await start(t, { rows: 8, agent: "network" });
  await keys(page, "Space", "Space");
  await page
    .locator(".last-move")
    .getByText(/Ranked \d+ of/)
    .waitFor();
  await keys(page, ...Array(10).fill("Space"));
  await page.getByText("Game over").waitFor();
  await page.locator(".review stack-plot canvas").waitFor();
  await sleep(500);
  const retry = page.getByRole("button", { name: /^Try piece/ }).first();
  const number = Number((await retry.textContent()).match(/\d+/));
  await retry.click();
  assert.equal(await statOf(page, "Pieces"), number - 1);
});

test("a watched game can be taken over, handed back and taken again", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy&speed=30");
  await played(page, 12);
  await press(page, "Pause");
  const { board } = await stateOf(page);
  await press(page, "Take over this game");
  await press(page, "Let the agent play");
  assert.deepEqual((await sceneOf(page)).board, board);
  await until(async () => (await statOf(page, "Pieces")) >= 2);
  await press(page, "Take over");
  const pieces = await statOf(page, "Pieces");
  await sleep(900);
  await keys(page, "Space");
  assert.equal(await statOf(page, "Pieces"), pieces + 1);
});

test("the rival meets the same pieces, and only while the player plays", async (t) => {
  const page = await start(t, { race: "on", pace: 5, hold: "off", agent: "greedy", seed: 3 });
  const { piece } = (await sceneOf(page)).active;
  await played(page, 1);
  await keys(page, "p");
  const { board, pieces } = await stateOf(page);
  assert.ok(board.join("").includes(piece));
  await sleep(700);
  assert.equal((await stateOf(page)).pieces, pieces);
});

test("keys can be rebound and stay so, and a held key repeats", async (t) => {
  const page = await start(t, { opening: "O" });
  await page.getByText("Keys", { exact: true }).click();
  await press(page, "Left key: ←");
  await keys(page, "a");
  await type(page, "Repeat delay (ms)", 40);
  await page.reload();
  await press(page, "Start");
  await keys(page, "ArrowLeft");
  assert.equal(await leftEdge(page), 4);
  await page.keyboard.down("a");
  await until(async () => (await leftEdge(page)) === 0);
});

test("it can be played by touch on a phone, with the board and the buttons in view", async (t) => {
  const page = await start(
    t,
    { opening: "O" },
    { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true },
  );
  for (const name of ["Left", "Left", "Hard drop"])
    await page.locator(".pad").getByRole("button", { name, exact: true }).tap();
  assert.deepEqual((await sceneOf(page)).board, ["..OO......", "..OO......"]);
  const [board, pad] = [await page.locator(".playfield").boundingBox(), await page.locator(".pad").boundingBox()];
  assert.ok(board.y >= 0 && pad.y + pad.height <= 700);
});
