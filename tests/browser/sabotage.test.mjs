// A visitor makes trouble: by the tools, by the script API, and through links.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { flags, played, press, stacklab, startLab, stateOf, step, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const STILL = { reducedMotion: "reduce" };
const game = (page) => page.locator("stack-lab").first();
const sabotageOf = (page) => game(page).evaluate(({ sabotage }) => sabotage);
const hasSabotage = (page, text) => until(async () => (await sabotageOf(page)) === text);
const toolsAreReady = (page) => page.locator("[aria-label='Deal S'][aria-disabled=false]").waitFor();

/** Uses every tool at every turn, until the game is lost. */
const hammer = (page) =>
  game(page).evaluate(async (game) => {
    for (let turn = 0; !game.ended; turn++) {
      for (const key of ["g", "s", `${(7 * turn) % 10}`]) dispatchEvent(new KeyboardEvent("keydown", { key }));
      await game.step();
    }
  });

test("the script API changes a game in every mode, and the command line repeats it", async (t) => {
  for (const mode of ["research", "modern", "cheese"]) {
    const page = await lab.open(t, lab.host(`<stack-lab agent="greedy" seed="4" mode="${mode}"></stack-lab>`));
    const record = await game(page).evaluate(async (game) => {
      await customElements.whenDefined("stack-lab");
      await game.addGarbage(2);
      await game.step();
      await Promise.all([game.deal("z"), game.toggleCell(3, 14)]);
      return game.record;
    });
    assert.equal(record.sabotage, "0g2.1Z.1c314");
    await step(page, 9);
    const { board, lines } = await stateOf(page);
    const settings = { agent: "greedy", seed: 4, mode, sabotage: record.sabotage, pieces: 10 };
    for (const repeated of [
      stacklab(["play", ...flags(settings)]),
      stacklab(["play", ...flags({ ...settings, from: record.from })]),
      await page.evaluate((settings) => Stacklab.play(settings), settings),
    ]) {
      assert.deepEqual([repeated.board, repeated.lines], [board, lines], mode);
    }

    await game(page).evaluate((game, sabotage) => Object.assign(game, { sabotage }) && 0, record.sabotage);
    await until(async () => (await stateOf(page)).pieces === 0);
    await step(page, 10);
    assert.deepEqual((await stateOf(page)).board, board);
    await page.close();
  }
});

test("a bad change is refused with its cause, and changes nothing", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab agent="greedy" rows="10"></stack-lab>`));
  const causes = await game(page).evaluate(async (game) => {
    await customElements.whenDefined("stack-lab");
    const calls = [
      ["deal", "X"],
      ["deal", "S.1g9"],
      ["addGarbage", 0],
      ["addGarbage", 1.5],
      ["toggleCell", 10, 0],
      ["toggleCell", 0, 10],
    ];
    return Promise.all(calls.map(([name, ...args]) => game[name](...args).catch(({ message }) => message)));
  });
  const expected = [/one of I, O/, /one of I, O/, /1 to 24 rows/, /whole number/, /x from 0 to 9/, /y from 0 to 9/];
  for (const [index, cause] of expected.entries()) assert.match(causes[index], cause);
  assert.equal(await sabotageOf(page), "");
});

test("code that counts its moves meets sabotage as it does in the replay", async (t) => {
  const code = "let turn = 0; function choose(moves) { return moves[(7 * turn++) % moves.length]; }";
  const tag = `<stack-lab show="transport sabotage"><script type="text/stacklab">${code}</script></stack-lab>`;
  const page = await lab.open(t, lab.host(tag));
  await toolsAreReady(page);
  await step(page, 4);
  await game(page).evaluate((game) => game.stepBack());
  await until(async () => (await stateOf(page)).pieces === 3);
  await press(page, "Send garbage");
  await hasSabotage(page, "3g1");
  await step(page, 4);
  const replay = await page.evaluate((code) => Stacklab.play({ code, sabotage: "3g1", pieces: 7 }), code);
  assert.deepEqual((await stateOf(page)).board, replay.board);
});

test("on the front door a tap or a key makes trouble, within the rations, and the tree follows", async (t) => {
  const page = await lab.open(t, "index.html", { ...STILL, hasTouch: true });
  await toolsAreReady(page);
  const tree = () => page.locator("[part=tree] .sheet").innerHTML();
  await page.locator("[part=tree] .small-board").first().waitFor();
  const [before, meter] = [await tree(), page.getByRole("meter", { name: "Danger" })];
  await page.getByRole("button", { name: "Deal Z" }).tap();
  for (let presses = 0; presses < 6; presses++) await page.keyboard.press("g");
  await page.getByText("None left. You get one every 8 pieces.").waitFor();
  const { width, height } = await page.locator("stack-lab-board").first().boundingBox();
  await page
    .locator("stack-lab-board")
    .first()
    .tap({ position: { x: 0.25 * width, y: height - 0.05 * width } });
  await hasSabotage(page, "0Z.0g1.0g1.0g1.0g1.0c20");
  await until(async () => (await tree()) !== before);
  assert.equal(await meter.getAttribute("aria-valuenow"), `${5 * (await stateOf(page)).board.length}`);

  await page.getByLabel("Seed", { exact: true }).pressSequentially("2");
  assert.equal(await sabotageOf(page), "0Z.0g1.0g1.0g1.0g1.0c20");
  await page.keyboard.press("Enter");
  await hasSabotage(page, "");
});

test("a win has a par, a best and a link, which replays it and invites another try", async (t) => {
  const options = { ...STILL, permissions: ["clipboard-read", "clipboard-write"] };
  const page = await lab.open(t, "index.html#agent=greedy&rows=10", options);
  await toolsAreReady(page);
  await step(page, 5);
  await hammer(page);
  const won = await stateOf(page);
  const result = page.locator(".overlay");
  await result.getByText(`You beat Greedy in ${won.pieces - 5} pieces`).waitFor();
  await result.getByText(/That is your best\. Par \d+/).waitFor();
  await result.getByRole("button", { name: "Share" }).click();
  await result.getByText("Link copied").waitFor();
  const link = await page.evaluate(() => navigator.clipboard.readText());

  await press(page, "Try again");
  await hasSabotage(page, "");
  await page.keyboard.press("t");
  await page.getByText(`Best ${won.pieces - 5} pieces`).waitFor();

  const friend = await lab.open(t, link.replace("&end", "&speed=max&end"));
  await friend.getByText(`This attempt beat Greedy in ${won.pieces - 5} pieces`).waitFor();
  assert.deepEqual(await stateOf(friend), won);
  assert.deepEqual(await friend.evaluate(() => Object.keys(localStorage).filter((key) => key.includes("best"))), []);
  await friend.locator(".overlay").getByRole("button", { name: "Try it yourself" }).click();
  await hasSabotage(friend, "");
  await played(friend, 1);
  await until(() => !friend.url().includes("sabotage"));
});

test("unrationed changes give no result, and in a post the keys wait for the focus", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab agent="greedy" show="transport sabotage"></stack-lab>`));
  await toolsAreReady(page);
  await page.keyboard.press("g");
  await page.getByRole("button", { name: "Deal O" }).press("l");
  await hasSabotage(page, "0L");
  await game(page).evaluate((game) => game.addGarbage(24));
  await page.getByText("Greedy lost after 0 pieces").waitFor();
  assert.equal(await page.evaluate(() => localStorage.length), 0);
});
