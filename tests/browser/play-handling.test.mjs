// Initial rotation and hold, and the review of wasted keys, in the Play view and in a fight.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { press, startLab, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const PLAY = "index.html#view=play&play.mode=modern&play.level=0";
const FIGHT = "index.html#view=versus&versus.rival=reader&versus.level=1&versus.seed=1";
const STORED = { version: 1, codes: {}, repeat: { initial_rotation: "on", initial_hold: "on" } };
const BOTH_ON = { init: `if (location.host) localStorage["stacklab.keys"] = '${JSON.stringify(STORED)}'` };

/** The piece in hand, and whether it stands upright. A piece appears lying flat. */
async function handOf(page) {
  const board = page.locator(".playfield > .well > stack-lab-board, .fought .side-1 stack-lab-board");
  const { piece, cells } = await board.evaluate(({ scene }) => scene.active);
  return { piece, isTurned: new Set(cells.map(([, y]) => y)).size > 2 };
}

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

async function countdown(page) {
  await page.locator(".countdown").waitFor();
  await page.locator(".countdown").waitFor({ state: "detached" });
}

test("initial rotation and hold are off at first, are stored, and end with the key or the focus", async (t) => {
  const page = await lab.open(t, `${PLAY}&play.opening=TJLSZTJLS`);
  const dropped = async () => (await keys(page, "Space")) ?? handOf(page);
  await press(page, "Start");
  await page.keyboard.down("ArrowUp");
  assert.deepEqual(await dropped(), { piece: "J", isTurned: false });
  await page.keyboard.up("ArrowUp");

  await page.getByText("Keys", { exact: true }).click();
  for (const name of ["Initial rotation", "Initial hold"]) await page.getByLabel(name).check();
  await until(() => /play.moves=T/.test(page.url()));
  await page.reload();
  await press(page, "Go on");
  // The second is the keyboard's own repeat, which must not turn the piece again.
  for (const _ of [1, 2]) await page.keyboard.down("ArrowUp");
  assert.deepEqual(await handOf(page), { piece: "J", isTurned: true });
  assert.deepEqual(await dropped(), { piece: "L", isTurned: true });
  await page.keyboard.down("c");
  assert.deepEqual(await handOf(page), { piece: "S", isTurned: true });
  assert.deepEqual(await dropped(), { piece: "L", isTurned: true }, "Z is held at once");
  await page.keyboard.up("ArrowUp");
  assert.deepEqual(await dropped(), { piece: "Z", isTurned: false }, "T is held at once");

  await page.keyboard.down("z");
  await page.locator(".playfield").blur();
  for (const key of ["z", "c"]) await page.keyboard.up(key);
  await press(page, "Go on");
  assert.deepEqual(await dropped(), { piece: "J", isTurned: false });
});

test("in a fight they act from the countdown on, a pause releases them, and the review lists wasted keys", async (t) => {
  const page = await lab.open(t, FIGHT, BOTH_ON);
  const queue = page.locator(".fought .side-1 .queue .piece");
  await page.getByRole("button", { name: "Start" }).waitFor();
  const [, second, third, fourth] = await queue.evaluateAll((icons) => icons.map((icon) => icon.ariaLabel));
  const first = (await handOf(page)).piece;
  const comes = (piece, isTurned) =>
    until(async () => {
      const hand = await handOf(page);
      return hand.piece === piece && hand.isTurned === (isTurned && piece !== "O");
    });
  await press(page, "Start");
  await page.locator(".countdown").waitFor();
  for (const key of ["ArrowUp", "c", "c"]) await page.keyboard.down(key);
  await comes(second, true);
  await keys(page, "Space");
  await comes(first, true);
  assert.equal(await queue.first().getAttribute("aria-label"), third);

  await page.locator(".board-area").blur();
  for (const key of ["ArrowUp", "c"]) await page.keyboard.up(key);
  await press(page, "Go on");
  await countdown(page);
  await keys(page, "Space");
  await comes(fourth, false);

  await keys(page, "ArrowLeft", "ArrowRight");
  await until(async () => (await keys(page, "Space")) ?? page.locator("stack-lab-duel").evaluate((tag) => tag.ended));
  await page.locator(".wasted-keys li", { hasText: "Piece 3: 2 extra key presses" }).waitFor();
});

test("the review lists the pieces that wasted keys, also after a reload, and a new game has none", async (t) => {
  const page = await lab.open(t, `${PLAY}&play.opening=OTL`);
  await press(page, "Start");
  await keys(page, ...Array(4).fill("ArrowLeft"), "Space", "Space", "z", "z", "z", "Space");
  await until(() => page.url().includes("play.wasted_keys=1:3,3:2"));
  await page.reload();
  await press(page, "Review");
  await page.getByText("You made 5 extra key presses on 2 pieces.").waitFor();
  const cards = page.locator(".wasted-keys li");
  const texts = (await cards.allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
  assert.deepEqual(texts, ["Piece 1: 3 extra key presses ← all the way Space", "Piece 3: 2 extra key presses ↑ Space"]);
  assert.equal(await cards.locator(".thumbnail").count(), 2);
  await press(page, "Undo");
  await until(() => page.url().includes("play.wasted_keys=1:3&"));
  await press(page, "New game");
  await until(() => !page.url().includes("wasted_keys"));
});
