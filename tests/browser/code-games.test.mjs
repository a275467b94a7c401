// Each game of an agent in JavaScript has fresh code, with its weights in place, however the game is played or looked at.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { loadSource, press, startLab, stateOf, step, until } from "./harness.mjs";

const lab = await startLab();
after(() => lab.close());

const specOf = (source) => `code:${deflateRawSync(`Mine\n${source}`).toString("base64url")}`;
const play = (page, options) =>
  page.evaluate((options) => Stacklab.play(options).catch(({ message }) => message), options);

/** It counts in a variable, a global and a built-in, and fails unless each count is the number of its move. */
const COUNTER = `let turns = 0;
const games = [];
Math.turns = 0;
function choose(moves, game) {
  globalThis.seen = (globalThis.seen ?? 0) + 1;
  if (++turns !== seen || ++Math.turns !== turns) throw new Error("the counts differ");
  if (games.push(game) > 2 && games[0].board.length > 0) throw new Error("the first board has changed");
  for (const move of moves) move.score = { turn: turns };
  const cost = ({ features }) => 4 * features.holes + features.landing_height;
  return moves.sort((a, b) => cost(a) - cost(b))[turns % 3];
}`;

test("weights are in place before the top level reads them", async (t) => {
  const page = await lab.open(t, lab.host(""));
  for (const [top, seen] of [
    ["const weights = { a: 1, b: 2 }; const { a, b } = weights; const seen = [a, b];", "5,2"],
    ["'use strict'; const weights = Object.freeze({ a: 1, b: 2 }), seen = Object.values(weights);", "5,2"],
    ["let weights; weights={ a: 1, get b() { return 2 * weights.a } }; const seen = [weights.b];", "10"],
    ["const weights = {}; weights.b = 2; weights.a = 1; const seen = Object.values(weights);", "2,5"],
    ["const weights = { a: 1 }; weights.a *= 3; const seen = [weights.a];", "15"],
    ["const make = () => ({ a: 1 }); let weights = make(); const seen = [weights.a];", "5"],
  ]) {
    const agent = `${specOf(`${top}\nfunction score() { throw seen.join() }`)},a=5`;
    assert.equal(await play(page, { agent, pieces: 1 }), `Line 2: ${seen}`, top);
  }
  const agent = `${specOf("const weights = { a: 1 }; const score = () => 0;")},b=5`;
  assert.match(await play(page, { agent, pieces: 1 }), /no weight called b/);

  const { Syntax } = await loadSource("code/syntax.ts");
  assert.deepEqual([...new Syntax("const weights = Object.freeze({ a: -1 })").weights], [["a", { from: 35, to: 37 }]]);
});

test("one seed is one game, whatever the code keeps and whoever looks at it", async (t) => {
  const agent = specOf(COUNTER);
  const page = await lab.open(t, lab.host(`<stack-lab agent="${agent}" seed="2" show="all" speed="max"></stack-lab>`));
  const game = { agent, seed: 2, pieces: 14 };
  const first = await play(page, game);
  assert.equal(first.pieces, 14, first);
  assert.deepEqual(await Promise.all(Array.from({ length: 6 }, () => play(page, game))), Array(6).fill(first));

  const term = page.getByRole("row").filter({ hasText: /^\s*turn/ });
  const explains = (turn) => until(async () => new RegExp(`\\b${turn}\\b`).test(await term.innerText()));
  await step(page, 10);
  await explains(11);
  await page.locator("#timeline").fill("4");
  await explains(5);
  await step(page, 10);
  assert.deepEqual(await stateOf(page), first);
});

test("a duel and a match ask the code about each turn once", async (t) => {
  const agent = specOf(COUNTER);
  const rival = specOf(COUNTER.replace("[turns % 3]", "[turns === 6 ? 9 : turns % 3]"));
  const page = await lab.open(
    t,
    lab.host(`<stack-lab-duel agent="${agent}" rival="${rival}" speed="30" stop-on-disagreement></stack-lab-duel>`),
  );
  const parting = await page.locator("stack-lab-duel").evaluate((duel) => {
    duel.play();
    return new Promise((resolve) => duel.addEventListener("disagreement", ({ detail }) => resolve(detail.pieces)));
  });
  assert.equal(parting, 5);

  // Both sides are the same code, so a shared count or a repeated turn would make their moves differ.
  await page.locator("main").evaluate((main, agent) => {
    main.innerHTML = `<stack-lab-duel mode="versus" agent="${agent}" rival="${agent}" seed="2"></stack-lab-duel>`;
  }, agent);
  const match = page.locator("stack-lab-duel");
  await match.evaluate((duel) => Promise.all([1, 2, 3, 4].map(() => duel.step())));
  const state = await match.evaluate((duel) => duel.state);
  assert.deepEqual([state.agent.pieces, state.agent.board], [4, state.rival.board]);
});

test("code that plays for a person, or against one, remembers its earlier turns", async (t) => {
  const agent = specOf(`let turns = 0;
    function choose(moves) {
      if (++turns === 3) throw "the third turn";
      return moves[0];
    }`);
  const fight = await lab.open(
    t,
    lab.host(`<stack-lab-duel rival="reader" agent="${agent}" pace="9"></stack-lab-duel>`),
  );
  await press(fight, "Start");
  await fight.getByText("the third turn").first().waitFor();

  const page = await lab.open(t, `index.html#view=play&play.agent=${agent}`);
  await press(page, "Let the AI play");
  await press(page, "Run this code");
  await page.getByText("the third turn").first().waitFor();
});

test("code plays under TETR.IO's rules, where a piece other than T can be a mini", async (t) => {
  const page = await lab.open(t, lab.host(""));
  const game = { mode: "modern", board: "XXXX..XXXX/XXX..XXXXX/XXXXXXXXX.", opening: "S", hold: "off", pieces: 1 };
  const spins = specOf(`function choose(moves, game) {
    const spinsOf = (moves) => [...new Set(moves.map((move) => move.spin))].sort().join("+");
    throw [spinsOf(moves), spinsOf(game.moves(game.board, "S"))].join();
  }`);
  assert.match(await play(page, { ...game, agent: spins }), /: none,none$/);
  assert.match(await play(page, { ...game, agent: spins, ruleset: "tetrio" }), /: mini\+none,mini\+none$/);
  const spinner = specOf(`function score(move) { return move.spin === "mini" ? 1 : 0 }`);
  assert.equal((await play(page, { ...game, agent: spinner, ruleset: "tetrio" })).lines, 2);
});
