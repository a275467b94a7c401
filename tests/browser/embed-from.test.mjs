// A tag's `from` belongs to one game, and gives way to another seed or other rules.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startLab, step, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const GAME = { agent: "greedy", rows: "8", seed: "42" };
/** As it is written by hand, with nothing to say which game it is of. */
const FROM = "pieces=26,lines=9,score=900,queue=T,board=XXX..X..XX";

const spelled = (settings) => Object.entries(settings).map(([name, value]) => `${name}="${value}"`);
const tagOf = (name, settings) => `<${name} ${spelled(settings).join(" ")}></${name}>`;
const gameOf = (page, settings) => page.evaluate((settings) => Stacklab.play(settings), settings);

/** Sets some attributes, plays four pieces, and gives the agent's state. */
function playWith(tag, settings) {
  return tag.evaluate(async (tag, settings) => {
    for (const [name, value] of Object.entries(settings)) tag.setAttribute(name, value);
    for (let piece = 0; piece < 4; piece++) await tag.step();
    return tag.state.agent ?? tag.state;
  }, settings);
}

for (const name of ["stack-lab", "stack-lab-duel"]) {
  test(`${name}: a script that changes the game leaves the old snapshot behind`, async (t) => {
    const page = await lab.open(t, lab.host(tagOf(name, { ...GAME, from: FROM })));
    const tag = page.locator(`main > ${name}`);
    assert.equal((await playWith(tag, {})).pieces, 30);
    assert.ok((await playWith(tag, { agent: "network" })).pieces >= 30, "another agent plays on from it");
    const game = { ...GAME };
    for (const change of [{ seed: "43" }, { rows: "9" }, { opening: "SZ" }]) {
      Object.assign(game, change);
      assert.deepEqual(await playWith(tag, game), await gameOf(page, { ...game, pieces: 4 }));
      assert.equal(await tag.getAttribute("from"), null);
      game.seed += "0";
      assert.equal((await playWith(tag, { ...game, from: FROM })).pieces, 30, "one that comes with the seed holds");
    }
  });
}

test("an author who edits the seed of a copied tag gets that seed's game, and is told why", async (t) => {
  const first = await lab.open(t, lab.host(tagOf("stack-lab", GAME)));
  await step(first, 5);
  const record = await first.locator("stack-lab").evaluate((game) => game.record);
  const page = await lab.open(t, lab.host([record, { ...record, seed: "43" }].map((one) => tagOf("stack-lab", one))));
  const [copied, edited] = await page.locator("stack-lab").all();
  assert.deepEqual(await playWith(copied, {}), await gameOf(page, { ...GAME, pieces: 9 }));
  assert.deepEqual(await playWith(edited, {}), await gameOf(page, { ...GAME, seed: "43", pieces: 4 }));
  await until(() => edited.getByText("starts at its first piece").count());
});
