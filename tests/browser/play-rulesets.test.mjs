// Play by hand under TETR.IO's rules, and the coach's perfect clears.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { played, press, startLab, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const sceneOf = (page) =>
  page.locator(".playfield > .well > stack-lab-board, .fought .side-1 stack-lab-board").evaluate(({ scene }) => scene);
const statOf = (page, name) => page.locator(`.playfield dt:text-is("${name}") + dd`).innerText();
const isChosen = async (page, name) =>
  (await page.getByRole("button", { name }).getAttribute("aria-pressed")) === "true";

async function start(t, settings) {
  const pairs = Object.entries({ mode: "modern", level: 0, ...settings }).map(([key, value]) => `play.${key}=${value}`);
  const page = await lab.open(t, `index.html#view=play&${pairs.join("&")}`);
  await press(page, "Start");
  return page;
}

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

/** How many cells in the top three rows of the canvas are painted in the colour of the piece in hand. */
function cellsInView(page) {
  const selector = ".playfield > .well > stack-lab-board, .fought .side-1 stack-lab-board";
  return page.locator(selector).evaluate(async (board) => {
    await new Promise(requestAnimationFrame);
    const canvas = board.querySelector("canvas");
    const context = canvas.getContext("2d");
    const size = canvas.width / 10;
    context.fillStyle = getComputedStyle(board).getPropertyValue(`--${board.scene.active.piece}`);
    const colour = context.fillStyle.match(/\w\w/g).map((digits) => Number.parseInt(digits, 16));
    const colourAt = (cell) =>
      context.getImageData(((cell % 10) + 0.5) * size, (Math.floor(cell / 10) + 0.5) * size, 1, 1).data;
    const topRows = Array.from({ length: 30 }, (_, cell) => colourAt(cell));
    return topRows.filter((pixel) => `${pixel}` === `${colour},255`).length;
  });
}

test("the rule set is kept through every kind of game, and has its own best", async (t) => {
  const page = await start(t, { pressure: 0.3 });
  await keys(page, "Space");
  await page.getByText("Your best:").waitFor();
  await press(page, "TETR.IO rules");
  await page.locator(".kinds").getByText("Stacklab has no tie to TETR.IO.").waitFor();
  await page.getByText("No personal best yet.").waitFor();
  for (const kind of ["40-line sprint", "Research game", "Free play"]) {
    await press(page, kind);
    await until(() => isChosen(page, kind));
    await until(() => page.url().includes("play.ruleset=tetrio") === (kind !== "Research game"));
  }
  await page.reload();
  assert.ok(await isChosen(page, "TETR.IO rules"));
});

test("back-to-back is counted, and the surge charges from the fifth tetris", async (t) => {
  const board = Array(20).fill("XXXXX.XXXX").join("/");
  const page = await start(t, { ruleset: "tetrio", board, opening: "IIIIIO" });
  const seen = [];
  for (let tetris = 0; tetris < 5; tetris++) {
    await keys(page, "ArrowUp", "Space");
    seen.push(`${await statOf(page, "Back-to-back")} ${await statOf(page, "Surge")}`);
  }
  assert.deepEqual(seen, ["Ready 0", "×1 0", "×2 0", "×3 0", "×4 4"]);
});

test("the piece in hand is in view with no gravity, over a full board, and in a fight", async (t) => {
  const page = await start(t, { ruleset: "tetrio", board: Array(19).fill("XXXXXXXXX.").join("/"), opening: "OTI" });
  assert.equal(await cellsInView(page), 4);
  await keys(page, "Space");
  assert.equal((await sceneOf(page)).active.piece, "T");
  assert.equal((await sceneOf(page)).board.length, 20, "the stack of 21 rows is drawn a row lower, with the piece");
  assert.equal(await cellsInView(page), 4);
  await page.goto(page.url().replace(/#.*/, "#view=versus&versus.rival=reader&versus.level=1&versus.ruleset=tetrio"));
  await page.locator(".announcer").getByRole("button", { name: "Start" }).waitFor();
  assert.equal(await cellsInView(page), 4);
});

test("a watched game is taken over under its rules, with hints and a rival", async (t) => {
  const page = await lab.open(t, "index.html#mode=modern&ruleset=tetrio&agent=network&speed=20");
  await played(page, 2);
  await page.getByText(/^Take over/).click();
  await until(() => isChosen(page, "TETR.IO rules"));
  await press(page, "Hint");
  await page.locator(".hint-line kbd").first().waitFor();
  await page.getByText("Coach and race").click();
  await page.getByLabel("Race the AI to 40 lines").check();
  const rival = () => page.locator(".rival figcaption").innerText();
  const before = await rival();
  await press(page, "Go on");
  await until(async () => (await rival()) !== before);
});

test("the hint knows a perfect clear, and draws all of its pieces", async (t) => {
  const board = "XXXXX...../XXXXXX..../XXXXXXX.../XXXXXX....";
  const page = await start(t, { board, held: "I", opening: "TJSO" });
  await keys(page, "h");
  await page.locator(".hint-line", { hasText: "Perfect clear in 4 pieces." }).waitFor();
  const plan = (await sceneOf(page)).ghosts.filter(({ label }) => label);
  assert.deepEqual(
    plan.map(({ label }) => label),
    ["★", "+1", "+2", "+3"],
  );
  const cells = plan.flatMap(({ cells }) => cells);
  assert.equal(new Set(cells.map(String)).size, 16);
  assert.ok(cells.every(([x, y]) => board.split("/")[3 - y][x] === "."));
});
