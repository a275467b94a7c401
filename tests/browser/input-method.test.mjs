// Typing with an input method, as for Chinese or Japanese, never acts as a game key.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { press, sleep, startLab, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const PLAY = "index.html#view=play&play.level=0&play.opening=OOO";
/** The two ways in which a browser marks a key that an input method has taken. */
const COMPOSING = [{ isComposing: true }, { keyCode: 229 }];
const LEFT = { code: "ArrowLeft", key: "ArrowLeft" };
const RIGHT = { code: "ArrowRight", key: "ArrowRight" };
const SPACE = { code: "Space", key: " " };
const letter = (key) => ({ code: `Key${key.toUpperCase()}`, key });
/** Longer than the delay after which a held key repeats. */
const REPEAT_MS = 500;

/** Sends key events within one frame. Returns, for each, whether the page took it from the browser. */
const send = (target, ...events) =>
  target.evaluate(
    (element, events) =>
      events.map(([type, init]) => {
        const event = new KeyboardEvent(type, { bubbles: true, cancelable: true, composed: true, ...init });
        return !element.dispatchEvent(event);
      }),
    events,
  );
const tap = (target, init) => send(target, ["keydown", init], ["keyup", init]);

const sceneOf = (page) =>
  page
    .locator(".playfield > .well > stack-lab-board, .fought .side-1 stack-lab-board")
    .evaluate((board) => board.scene);
const leftEdge = async (page) => Math.min(...(await sceneOf(page)).active.cells.map(([x]) => x));

async function start(t) {
  const page = await lab.open(t, PLAY);
  await press(page, "Start");
  return [page, page.locator(".playfield")];
}

test("a key that an input method has taken does nothing, and the same key alone moves the piece", async (t) => {
  const [page, field] = await start(t);
  const first = await sceneOf(page);
  for (const mark of COMPOSING) {
    for (const key of [LEFT, SPACE, ...[..."chpr"].map(letter)]) {
      assert.deepEqual(await tap(field, { ...key, ...mark }), [false, false], key.code);
      assert.deepEqual([await sceneOf(page), await page.getByText("Paused").count()], [first, 0], key.code);
    }
  }
  assert.deepEqual(await tap(field, LEFT), [true, true]);
  assert.equal(await leftEdge(page), 3);
});

test("a held key is released, even if an input method has taken it by then", async (t) => {
  const [page, field] = await start(t);
  for (const [index, mark] of COMPOSING.entries()) {
    await send(field, ["keydown", LEFT], ["keyup", { ...LEFT, ...mark }]);
    await sleep(REPEAT_MS);
    assert.equal(await leftEdge(page), 3 - index);
  }
  await send(field, ["keydown", LEFT]);
  await until(async () => (await leftEdge(page)) === 0);
});

test("keys in a text field are left to it, also inside a shadow root", async (t) => {
  const [page, field] = await start(t);
  await field.evaluate((field) => {
    const host = document.createElement("div");
    host.attachShadow({ mode: "open" }).append(document.createElement("input"));
    field.append(host, document.createElement("input"));
  });
  const first = await sceneOf(page);
  const inputs = await field.locator("input").all();
  assert.equal(inputs.length, 2);
  for (const input of inputs) {
    for (const key of [LEFT, SPACE]) assert.deepEqual(await tap(input, key), [false, false]);
  }
  assert.deepEqual(await sceneOf(page), first);
});

test("the form binds no key that an input method has taken, and waits for another", async (t) => {
  const [page] = await start(t);
  await page.getByText("Keys", { exact: true }).click();
  await press(page, "Left key: ←");
  const button = page.getByRole("button", { name: /^Left key/ });
  for (const mark of COMPOSING) {
    for (const key of [letter("j"), { code: "Escape", key: "Escape" }]) await tap(button, { ...key, ...mark });
  }
  assert.equal(await button.innerText(), "Press a key");
  assert.equal(await page.evaluate(() => localStorage["stacklab.keys"]), undefined);
  await tap(button, letter("j"));
  await page.getByRole("button", { name: "Left key: J", exact: true }).waitFor();
});

test("a match neither starts nor moves a piece for an input method", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab-duel rival="reader" level="1" seed="1"></stack-lab-duel>`));
  const area = page.locator(".board-area");
  await page.getByRole("button", { name: "Start", exact: true }).waitFor();
  for (const mark of COMPOSING) await tap(area, { ...SPACE, ...mark });
  assert.equal(await page.locator("stack-lab-duel").evaluate((tag) => tag.paused), true);
  await tap(area, SPACE);
  await page.locator(".countdown").waitFor();
  await page.locator(".countdown").waitFor({ state: "detached" });

  const edge = await leftEdge(page);
  for (const mark of COMPOSING) await tap(area, { ...LEFT, ...mark });
  // Keys act in order, so the piece would be left of its start if either of those had moved it.
  await tap(area, RIGHT);
  await until(async () => (await leftEdge(page)) === edge + 1);
});
