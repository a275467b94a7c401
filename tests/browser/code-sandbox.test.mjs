// Agents in JavaScript on an author's page: what they are given, how they fail, and what they cannot reach.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { deflateRawSync } from "node:zlib";
import { HtmlRenderer, Parser } from "commonmark";
import { flags, loadSource, played, stacklab, startLab, startServer, stateOf, until } from "./harness.mjs";

const lab = await startLab();
after(() => lab.close());

const DELLACHERIE = `function score({ features: f }) {
  return -f.landing_height + f.eroded_cells - f.row_transitions - f.column_transitions - 4 * f.holes - f.cumulative_wells;
}`;

/** Plays code, and gives the result or else the message. */
const play = (page, code, options = {}) =>
  page.evaluate((options) => Stacklab.play(options).catch(({ message }) => message), { code, pieces: 1, ...options });

/** Runs an expression in the sandbox, at the first move. Its value comes out in an exception. */
async function evaluated(page, expression, options) {
  const code = `function choose(moves, game) { throw JSON.stringify([${expression}]) }`;
  const message = await play(page, code, options);
  return message.includes("[") ? JSON.parse(message.slice(message.indexOf("[")))[0] : message;
}

test("code plays what the engine's own agents do, and every example plays both games", async (t) => {
  const page = await lab.open(
    t,
    lab.host(`<stack-lab seed="4"><script type="text/stacklab">${DELLACHERIE}</script></stack-lab>`),
  );
  const greedy = (game) => stacklab(["play", "--agent", "greedy:weights=dellacherie", ...flags(game)]);
  for (const game of [
    { seed: 3, rows: 8, pieces: 500 },
    { seed: 3, mode: "cheese", pieces: 60 },
  ]) {
    assert.deepEqual(await play(page, DELLACHERIE, game), greedy(game));
  }
  await page.locator("stack-lab").evaluate((tag) => Promise.all([tag.step(), tag.step(), tag.step()]));
  assert.deepEqual(await stateOf(page), greedy({ seed: 4, pieces: 3 }));

  const { EXAMPLES } = await loadSource("views/code/examples.ts");
  assert.equal(EXAMPLES[0].source.split("\n").length, 5);
  for (const { name, source } of EXAMPLES) {
    for (const mode of ["research", "modern"]) {
      assert.equal((await play(page, source, { mode, pieces: 12 })).pieces, 12, `${name} in ${mode}`);
    }
  }
});

test("code sees the turn, can imagine others, and has the seed's randomness", async (t) => {
  const page = await lab.open(t, lab.host(""));
  const turn = { board: "######....", opening: "ITS", preview: 1 };
  const seen = `[game, moves.length, moves.find((move) => move.features.lines).cells, moves[0].board,
    game.moves(moves[0].board, "O").length, game.moves(["XXXXXXXX.."], "O").at(-1).board]`;
  const game = { mode: "research", rows: 20, piece: "I", preview: ["T"], held: null };
  assert.deepEqual(await evaluated(page, seen, turn), [
    { ...game, combo: 0, backToBack: false, pending: 0, board: ["######...."] },
    17,
    [6, 7, 8, 9].map((x) => [x, 0]),
    ["####......", "######...."],
    9,
    ["........##"],
  ]);
  const dice =
    "function choose(moves, game) { return moves[Math.floor(moves.length * game.random() * Math.random())] }";
  const games = [];
  for (const seed of [1, 1, 2]) games.push(await play(page, dice, { seed, queue: "T".repeat(8), pieces: 8 }));
  assert.deepEqual(games[0], games[1]);
  assert.notDeepEqual(games[0].board, games[2].board);
});

test("terms may come in a Map, in one object that is used again, or only where they apply", async (t) => {
  const page = await lab.open(t, lab.host(""));
  const game = { seed: 3, rows: 8, pieces: 40 };
  const expected = await play(page, "const score = ({ features: f }) => -4 * f.holes - f.landing_height", game);
  for (const terms of [
    "new Map([['holes', -4 * f.holes], ['height', -f.landing_height]])",
    "Object.assign(reused, { holes: -4 * f.holes, height: -f.landing_height })",
    "({ ...(f.holes > 0 && { holes: -4 * f.holes }), height: -f.landing_height })",
  ]) {
    assert.deepEqual(await play(page, `const reused = {}, score = ({ features: f }) => ${terms}`, game), expected);
  }
});

test("ordinary JavaScript gives what it gives outside the sandbox", async (t) => {
  const page = await lab.open(t, lab.host(""));
  const ordinary = `function Foo() {}
    Foo.prototype.toString = () => "foo";
    Foo.prototype.valueOf = () => 7;
    function Bar() {}
    Bar.prototype = Object.create(Foo.prototype);
    Bar.prototype.constructor = Bar;
    class Stuck extends Error {
      constructor() { super(); this.name = "Stuck"; Object.assign(this, { message: "no move" }); }
    }
    class Stack extends Array {}
    Stack.prototype.join = () => "stack";
    Stack.prototype[Symbol.iterator] = function* () { yield 9; };
    const counts = {};
    for (const word of ["constructor", "hasOwnProperty"]) counts[word] = 1;
    Array.prototype.sum = function () { return this.reduce((a, b) => a + b); };
    Object.defineProperty(String.prototype, "last", { get() { return this.at(-1); } });
    Math.clamp ??= (x) => Math.min(x, 1);
    Math.random = () => 0.25;
    console.assert(true);
    throw JSON.stringify([String(new Foo()), +new Foo(), new Bar().constructor.name, String(new Stuck()),
      new Stack().join(), [...new Stack()], [1, 2].join(), counts, [1, 2].sum(), "abc".last, Math.clamp(3), Math.random(),
      new Intl.NumberFormat("en").format(1234), encodeURIComponent("a b"), btoa("a"), new WeakRef(counts).deref(),
      new AggregateError([]).name]);`;
  const expected = await page.evaluate((code) => {
    try {
      new Function(code)();
    } catch (result) {
      return result;
    }
  }, ordinary);
  assert.match(expected, /^\["foo",7,"Bar","Stuck: no move"/);
  await page.reload();
  for (const mode of ["", '"use strict";']) assert.equal(await play(page, mode + ordinary), expected);

  const told = page.waitForEvent("console", (message) => /Map.prototype.get is built in/.test(message.text()));
  assert.equal((await play(page, "Map.prototype.get = null; const score = () => 0;")).pieces, 1);
  await told;
});

test("each kind of failure names its line, and an endless loop is stopped", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab agent="greedy" speed="30" autoplay></stack-lab>`));
  const endless = play(page, "function score() { for (;;); }");
  for (const [code, message] of [
    ["function score(move) {\r\n\r\n  return (;\r\n}", /^Line 3: SyntaxError/],
    ["export function score() {}", /^Line 1: SyntaxError: leave out import and export/],
    ["const a = 1;\nnothing();\nfunction score() {}", /^Line 2: ReferenceError/],
    ["function inner(move) {\n  return move.a.b;\n}\nconst score = (move) => inner(move);", /^Line 2: TypeError/],
    ["function score(move) {\n  const a = 1;\n  return a * move.features.hole;\n}", /^Line 3: score returned NaN/],
    ["\nfunction score(move) {\n  return { height: '1' };\n}", /^Line 3: score's term height is "1"/],
    ["function choose(moves, game) {\n  return game.moves([], 'T')[0];\n}", /^Line 2: choose must return one of/],
    ["function score(move, game) {\n  game.moves(['##'], 'T');\n}", /^Line 2: Error: a row must be text of 10/],
    ["\nconst score = () => ({});", /^Line 2: score returned no terms for any move/],
    ["const score = () => new Map();", /^Line 1: score returned no terms for any move/],
    ["const score = () => new Set([1]);", /^Line 1: score returned an object \(Set\) that has no terms/],
    ["function* score() {}", /^Line 1: score returned an object \(Generator\)/],
    ["const score = () => new Map([['holes', NaN]]);", /^Line 1: score's term holes is NaN/],
    ["const weights = {\n  holes: -4,\n  'holes': 0,\n};", /^Line 3: The weight holes is written twice/],
    ["function score() {\n  return { a: 1, a: 2 };\n}", /^Line 2: The term a is written twice/],
    ["const all = [];\nconst score = () => all.push(new Array(2e5).fill(0.5));", /holds over 256 MB/],
    ["function score() { (globalThis.all ??= new Set()).add(new Uint8Array(1e6).fill(1)); return 0 }", /over 256 MB/],
    ["const a = 1;\n<p>const score = () =&gt; a;", /^Line 2: SyntaxError: Markdown has changed this code/],
    ["// Nothing yet\n", /^The code is empty/],
    ["const score = 5;", /must define score\(move, game\) or choose/],
    [" ".repeat(20_001), /at most 20000 bytes/],
  ]) {
    assert.match(await play(page, code, { pieces: 100, mode: "modern" }), message);
  }
  await played(page, (await stateOf(page)).pieces + 3);
  assert.match(await endless, /stopped after 4 seconds/);

  const logged = [];
  page.on("console", (message) => logged.push(...message.text().split("\n")));
  await play(page, `function score() { console.log("x".repeat(1e5)); return 0 }`, { pieces: 20 });
  assert.deepEqual([logged.length, logged[0].length, logged.at(-1)], [201, 501, "Only the first 200 lines are shown."]);
  await until(async () => (await page.locator("iframe").count()) === 0);
});

test("code cannot reach the network, the page, its storage or the engine", async (t) => {
  const requests = [];
  const outside = await startServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { "access-control-allow-origin": "*", "content-type": "text/javascript" }).end();
  });
  t.after(outside.close);
  const page = await lab.open(t, lab.host(""));
  await page.evaluate((url) => fetch(`${url}/from-the-page`), outside.origin);

  const names =
    "fetch XMLHttpRequest WebSocket importScripts Worker document parent localStorage indexedDB postMessage";
  const present = `"${names} onmessage addEventListener BroadcastChannel SCRIPTS".split(" ").filter((name) => name in globalThis)`;
  assert.deepEqual(await evaluated(page, present), []);
  assert.deepEqual(await evaluated(page, "[typeof SCRIPTS, choose.caller]"), ["undefined", null]);
  const tampering = `[Map.prototype.get = null, JSON.stringify = null, Object.getPrototypeOf(moves[0]).extra = 1]
    && [typeof new Map().get, moves[1].extra]`;
  assert.deepEqual(await evaluated(page, tampering), ["function", null]);

  // The one way to the network that the language itself has is for the frame's policy to stop.
  const refused = page.waitForEvent("console", (message) => message.text() === "refused");
  const importing = `import("${outside.origin}/from-code").catch(() => console.log("refused")); const score = () => 0;`;
  const frames = [];
  page.on("frameattached", (frame) => frames.push(frame));
  await page.evaluate((code) => {
    const tag = document.createElement("stack-lab");
    tag.append(Object.assign(document.createElement("script"), { type: "text/stacklab", text: code }));
    document.body.append(tag);
    tag.play();
  }, importing);
  await refused;
  const reach = (url) =>
    Promise.allSettled([() => parent.document, () => localStorage, () => fetch(url)].map(async (touch) => touch()));
  const attempts = await frames[0].evaluate(`(${reach})("${outside.origin}/from-the-frame")
    .then((all) => [origin, ...all.map(({ status }) => status)])`);
  assert.deepEqual(attempts, ["null", "rejected", "rejected", "rejected"]);
  assert.deepEqual(requests, ["/from-the-page"]);
});

test("two codes in a match cannot read or change each other", async (t) => {
  const page = await lab.open(t, lab.host("<stack-lab></stack-lab>"));
  const specOf = (code) =>
    page.evaluate(async (text) => {
      const tag = document.createElement("stack-lab");
      tag.append(Object.assign(document.createElement("script"), { type: "text/stacklab", text }));
      await tag.step();
      return tag.agent;
    }, code);
  const agent = await specOf(`const secret = "hidden"; const weights = { a: 1 };
    undeclared = Array.prototype.added = Math.abs = secret; ${DELLACHERIE}`);
  const rival = await specOf(`function choose(moves, game) {
    if (game.mode !== "versus" || game.board.length === 0) return moves[0];
    throw [typeof secret, typeof weights, typeof score, typeof [].added, Math.abs(-1), Object.keys(globalThis)].join();
  }`);
  await page.evaluate(
    (html) => document.querySelector("main").insertAdjacentHTML("afterbegin", html),
    `<stack-lab-duel mode="versus" agent="${agent}" rival="${rival}" autoplay></stack-lab-duel>`,
  );
  assert.equal(
    await page.getByRole("alert").innerText(),
    "Own code, line 1: undefined,undefined,undefined,undefined,1,",
  );
});

test("the manual's tag plays after Markdown", async (t) => {
  const [, tag] = readFileSync("docs/code.md", "utf8").match(/```html\n(.*?)```/s);
  assert.match(tag, /<script.*\n\n.*<\/script>/s);
  const page = await lab.open(
    t,
    lab.host(new HtmlRenderer().render(new Parser().parse(`A post.\n\n${tag}\nThe end.`))),
  );
  await played(page, 1);
  assert.match(await page.locator("stack-lab").evaluate((game) => game.record.agent), /^code:/);
  assert.deepEqual(await page.locator("main > p").allInnerTexts(), ["A post.", "The end."]);
});

test("consent works in a frame without forms, and is not asked for empty code", async (t) => {
  const frame = (source) => {
    const link = `/embed.html#agent=code:${deflateRawSync(`Mine\n${source}`).toString("base64url")}`;
    return `<iframe src="${link}" sandbox="allow-scripts allow-same-origin" width="600" height="400"></iframe>`;
  };
  const page = await lab.open(t, lab.host(frame(DELLACHERIE) + frame(" ")));
  const [written, empty] = [0, 1].map((index) => page.locator("iframe").nth(index).contentFrame());
  await written.getByRole("button", { name: "Run this code" }).click();
  await played(written, 1);
  assert.match(await empty.getByRole("alert").innerText(), /The code is empty/);
  assert.equal(await empty.getByRole("dialog").count(), 0);
});

test("where the host's policy forbids the sandbox, the element says so", async (t) => {
  const headers = { "content-security-policy": "script-src 'self' 'wasm-unsafe-eval'; worker-src blob:" };
  const tag = `<stack-lab autoplay><script type="text/stacklab">${DELLACHERIE}</script></stack-lab>`;
  const page = await lab.open(t, lab.host(tag, { headers }));
  assert.match(await page.getByRole("alert").innerText(), /content security policy stops the agent's code/);
});
