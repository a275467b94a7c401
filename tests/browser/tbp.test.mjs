// stacklab-tbp.js, as somebody's front end uses it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { PROGRAM, startLab } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const board = Array.from({ length: 40 }, (_, y) => Array.from({ length: 10 }, (_, x) => (y < 4 && x < 9 ? "G" : null)));
const start = { type: "start", hold: null, queue: [..."OITSZJ"], combo: 0, back_to_back: false, board };
const tetris = { location: { type: "I", orientation: "west", x: 9, y: 1 }, spin: "none" };
const game = [
  { type: "rules" },
  start,
  { type: "suggest" },
  { type: "play", move: tetris },
  { type: "new_piece", piece: "L" },
  { type: "suggest" },
];

/** Posts every message at once to a new worker, and returns its first `count` answers. */
async function converse(t, address, messages, count) {
  const page = await lab.open(t, lab.server.add("<!doctype html><title>Front end</title>"));
  const talk = ([address, messages, count]) =>
    new Promise((resolve, reject) => {
      const worker = new Worker(address);
      const answers = [];
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.onmessage = ({ data }) => answers.push(data) === count && resolve(answers);
      for (const message of messages) worker.postMessage(message);
    });
  return page.evaluate(talk, [address, messages, count]);
}

function commandLine(...flags) {
  const input = game.map((message) => JSON.stringify(message)).join("\n");
  const printed = execFileSync(PROGRAM, ["tbp", ...flags], { input, encoding: "utf8" });
  return printed.trim().split("\n").map(JSON.parse);
}

test("the worker answers as the command line does, and has no moves after a message that it refuses", async (t) => {
  const noise = [null, undefined, 7, 7n, "start", [], { type: "chat" }];
  const ask = { type: "suggest" };
  const refused = [{ type: "start" }, ask, start, { type: "play", move: {} }, ask];
  const messages = [...game.flatMap((message) => [...noise, message]), ...refused];
  const answers = await converse(t, "/stacklab-tbp.js", messages, 6);
  assert.deepEqual(answers.splice(4), Array(2).fill({ type: "suggestion", moves: [] }));
  assert.deepEqual(
    answers.map(({ type }) => type),
    ["info", "ready", "suggestion", "suggestion"],
  );
  assert.deepEqual(answers, commandLine());
});

test("its address chooses the agent, and one that cannot play gets an error", async (t) => {
  const agent = "mcts:iterations=20";
  assert.deepEqual(await converse(t, `/stacklab-tbp.js?agent=${agent}`, game, 4), commandLine("--agent", agent));
  const [refusal] = await converse(t, "/stacklab-tbp.js#agent=beam:goal=dig", game, 1);
  assert.equal(refusal.type, "error");
  assert.match(refusal.reason, /goal=dig/);
});
