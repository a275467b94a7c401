// Matches: in a host page, against the reader, and in the site's views.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { downloaded, press, sleep, spyOnWorkers, stacklab, startLab, type, until } from "./harness.mjs";

const lab = await startLab();
after(() => lab.close());

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
const PAIR = "versus.agent=network&versus.rival=greedy&versus.seed=3";
/** The AI has piled its pieces up to where it soon loses, and the person has made four bad moves. */
const NEAR_WIN =
  "J150Z053hS010O022L035hI180hT226I138hS065L248Z187T004J006I0610O0410Z0112S1811L3014J3117T0714J1613I0412S0214O0616hO0718hZ1316-J030Z031I033S034";

const match = (page) => page.locator("stack-lab-duel");
const read = (page, name) => match(page).evaluate((tag, name) => tag[name], name);
const piecesOf = async (page, role) => (await read(page, "state"))?.[role].pieces;
const announced = (page, text) => page.locator(".announcer").getByText(text).waitFor();
const tagOf = (record) =>
  `<stack-lab-duel ${Object.entries(record)
    .map(([key, value]) => `${key}="${value}"`)
    .join(" ")}></stack-lab-duel>`;

/** Waits out the countdown. */
const live = async (page) => {
  await page.locator(".countdown").waitFor();
  await page.locator(".countdown").waitFor({ state: "detached" });
};

/** An init script that keeps what matches have fired, what has flown, and how many tones have sounded. */
function listen() {
  Object.assign(window, { heard: { gameover: [], error: [] }, flown: [], tones: 0 });
  for (const [type, details] of Object.entries(window.heard)) {
    addEventListener(type, ({ detail }) => details.push(detail), true);
  }
  const { animate } = Element.prototype;
  Element.prototype.animate = function (...args) {
    window.flown.push(this.textContent);
    return animate.apply(this, args);
  };
  window.OscillatorNode = class extends OscillatorNode {
    start(when) {
      window.tones++;
      super.start(when);
    }
  };
}

test("a match holds its place, announces its result, explains either side, and is its record", async (t) => {
  const page = await lab.open(t, lab.host(""), { init: [listen, spyOnWorkers], viewport: { width: 720, height: 900 } });
  const given = { mode: "versus", agent: "network", rival: "greedy", "rival-name": "<i>Mine</i>", seed: 3, speed: 40 };
  const heights = await page.evaluate(async (html) => {
    const main = document.querySelector("main");
    main.innerHTML = html;
    const before = main.offsetHeight;
    while (await main.firstChild.step());
    return [before, main.offsetHeight];
  }, tagOf(given));
  assert.equal(heights[1], heights[0]);
  const { winner, ...end } = await until(() => page.evaluate(() => heard.gameover[0]));
  assert.deepEqual([end.agent.over, end.rival.over], [winner === "rival", winner === "agent"]);
  await announced(page, winner === "agent" ? /^A: .* wins/ : "B: <i>Mine</i> wins");
  assert.ok((await page.evaluate(() => flown)).some((text) => /^\+\d/.test(text)));

  await page.getByLabel("Timeline").fill("2");
  await until(async () => (await read(page, "record")).at === "2");
  const [state, record] = [await read(page, "state"), await read(page, "record")];
  for (const side of [0, 1]) {
    await press(page, `Side ${"AB"[side]}`);
    await page.locator(`.heading[data-finished=true][title=${side ? "greedy" : "network"}]`).waitFor();
    const sceneOf = () => page.locator(`.side-${side} stack-lab-board`).evaluate(({ scene }) => scene);
    const first = await until(async () => (await sceneOf()).ghosts?.[0]);
    await match(page).evaluate((tag) => tag.step());
    const { board } = (await read(page, "state"))[side ? "rival" : "agent"];
    for (const [x, y] of first.cells) assert.equal(board.at(-1 - y)[x], first.piece);
    await page.getByLabel("Timeline").fill("2");
  }

  const other = await lab.open(t, lab.host(tagOf(record)));
  await until(async () => (await read(other, "record"))?.at === "2");
  assert.deepEqual(await read(other, "state"), state);

  await match(page).evaluate((tag) => tag.setAttribute("rival", "beam:goal=survive"));
  assert.match(await page.getByRole("alert").innerText(), /^rival: .*goal=survive/);
  assert.deepEqual(await read(page, "state"), state);
  await match(page).evaluate((tag) => tag.removeAttribute("mode") ?? tag.step());
  assert.deepEqual([await piecesOf(page, "rival"), await page.locator(".match-boards").count()], [1, 0]);
  await match(page).evaluate((tag) => tag.remove());
  await until(() => page.evaluate(() => workers.every(({ ended }) => ended)));
});

test("a reader on a phone fights from a post, pauses, loses, sees the replay and is remembered", async (t) => {
  const address = lab.host(`<stack-lab-duel rival="reader" autoplay></stack-lab-duel><button>Elsewhere</button>`);
  const page = await lab.open(t, address, { ...PHONE, init: listen });
  await page.getByLabel("Level").selectOption("2");
  await announced(page, "never uses Hold");
  assert.equal(await read(page, "paused"), true);
  await press(page, "Start");
  await live(page);
  const boxes = await page
    .locator("stack-lab-board, .pad")
    .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()));
  const { width, height } = await page.evaluate(() => ({ width: innerWidth, height: innerHeight }));
  assert.equal(boxes.length, 3);
  for (const box of boxes) assert.ok(box.top >= 0 && box.bottom <= height && box.right <= width && box.width > 80);

  const drop = () => page.getByRole("button", { name: "Hard drop" }).tap();
  await drop();
  await until(async () => (await piecesOf(page, "agent")) > 0);
  await page.getByRole("button", { name: "Elsewhere" }).focus();
  await announced(page, "Paused");
  const paused = await read(page, "state");
  await sleep(1800);
  assert.deepEqual([await read(page, "state"), paused.rival.pieces], [paused, 1]);
  assert.equal(await page.evaluate(() => tones), 0);

  await press(page, "Sound off");
  await press(page, "Go on");
  await live(page);
  await until(async () => (await page.keyboard.press("Space")) ?? read(page, "ended"));
  await announced(page, "Casual wins");
  assert.ok((await page.evaluate(() => tones)) > 10);
  const end = await read(page, "state");
  assert.deepEqual(await page.evaluate(() => heard.gameover), [{ ...end, winner: "agent" }]);
  const stored = await page.evaluate(() => JSON.parse(localStorage["stacklab.ladder"]));
  assert.deepEqual(stored, { version: 1, levels: { 2: { wins: 0, losses: 1 } } });

  await page
    .getByRole("button", { name: /^Try piece/ })
    .first()
    .click();
  // Near the top a piece locks by itself soon after the countdown.
  await page.locator(".countdown").waitFor();
  assert.ok((await piecesOf(page, "rival")) < end.rival.pieces);
  await until(async () => (await page.keyboard.press("Space")) ?? read(page, "ended"));
  assert.deepEqual(await page.evaluate(() => JSON.parse(localStorage["stacklab.ladder"])), stored);
  const secondEnd = await read(page, "state");

  await match(page).evaluate((tag) => tag.setAttribute("speed", "max"));
  await press(page, "Replay");
  await announced(page, "B: Casual wins");
  assert.deepEqual(await read(page, "state"), secondEnd);
  await press(page, "Fight this AI");
  await page.locator(".countdown").waitFor();
  const { level, seed, moves } = await read(page, "record");
  assert.deepEqual([level, seed === "1", moves], ["2", false, undefined]);
});

test("a win is kept and leads to the next level, unless a piece was tried again", async (t) => {
  const page = await lab.open(t, `#view=versus&versus.rival=reader&versus.level=4&versus.moves=${NEAR_WIN}`);
  const results = () => page.evaluate(() => JSON.parse(localStorage["stacklab.ladder"]).levels);
  await press(page, "Go on");
  await announced(page, "Next: Veteran");
  assert.deepEqual(await results(), { 4: { wins: 1, losses: 0 } });
  const retry = page.getByRole("button", { name: /^Try piece/ }).first();
  for (const replay of [() => press(page, "Replay"), () => page.reload()]) {
    await replay();
    await page.getByLabel("Timeline").waitFor();
    await retry.waitFor();
    await page.locator(".ladder").getByText("Spinner ✓").waitFor();
  }

  const replayed = page.url();
  await retry.click();
  await page.locator(".countdown").waitFor();
  await until(() => page.url() !== replayed);
  await page.reload();
  await press(page, "Go on");
  await announced(page, "You win!");
  await announced(page, "the ladder does not count this result");
  assert.deepEqual(await results(), { 4: { wins: 1, losses: 0 } });
  await press(page, "Replay");
  await page.getByLabel("Timeline").waitFor();
  await press(page, "2. Casual");
  await announced(page, "never uses Hold");

  await page.goto(lab.host(tagOf({ rival: "reader", level: 4, moves: NEAR_WIN })));
  await press(page, "Go on");
  await press(page, "Next: Veteran");
  await page.locator(".countdown").waitFor();
  const { level, moves: left } = await read(page, "record");
  assert.deepEqual([level, left], ["5", undefined]);
  assert.deepEqual(await results(), { 4: { wins: 2, losses: 0 } });
});

test("keys act while the AI thinks, and a fight outlives its workers", async (t) => {
  // A worker that is asked to think hears nothing more, as if its search never ended.
  const thinkForEver = () => {
    const { postMessage } = Worker.prototype;
    Worker.prototype.postMessage = function (message) {
      this.isThinking ||= message.name === "think";
      if (!this.isThinking) postMessage.call(this, message);
    };
  };
  const fast = tagOf({ rival: "reader", agent: "greedy", pace: 20 });
  const page = await lab.open(t, lab.host(fast), { init: [thinkForEver, spyOnWorkers] });
  await press(page, "Start");
  await live(page);
  await page.keyboard.press("Space");
  await until(async () => (await read(page, "record")).moves);
  assert.deepEqual([await piecesOf(page, "rival"), await piecesOf(page, "agent")], [1, 0]);
  await page.evaluate(() => {
    for (const worker of workers) worker.dispatchEvent(new ErrorEvent("error", { cancelable: true }));
  });
  await page.keyboard.press("Space");
  await until(async () => (await piecesOf(page, "rival")) === 2);
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("the Versus view keeps its match in the address, and is one click from a fight", async (t) => {
  const { storage } = JSON.parse(readFileSync("tests/fixtures/versus-and-code-v1.json", "utf8"));
  const init = `if (location.protocol !== "about:") Object.assign(localStorage, ${JSON.stringify(storage)})`;
  const page = await lab.open(t, `#view=versus&${PAIR}&versus.speed=8`, { init });
  await until(async () => (await piecesOf(page, "agent")) > 2);
  await press(page, "Pause");
  await until(() => page.url().includes("versus.at="));
  const state = await read(page, "state");
  const fresh = await lab.open(t, page.url());
  await until(async () => (await read(fresh, "record"))?.at);
  assert.deepEqual([await read(fresh, "state"), await read(fresh, "paused")], [state, true]);

  await press(page, "Embed this match");
  const snippet = await page.locator("#script-snippet").inputValue();
  assert.ok(snippet.includes(`mode="versus" agent="network" rival="greedy" seed="3" at="${state.agent.pieces}"`));
  const alone = await lab.open(t, lab.server.add(readFileSync(await downloaded(page, "One HTML file"), "utf8")));
  await alone.route("**/*.js", (route) => route.abort());
  await alone.reload();
  await until(async () => (await read(alone, "record"))?.at);
  assert.deepEqual(await read(alone, "state"), state);
  await page.goBack();
  await page.getByRole("heading", { name: "Two AIs fight" }).waitFor();
  assert.deepEqual(await read(page, "state"), state);

  await press(page, "Fight the AI");
  await live(page);
  await page.keyboard.press("Space");
  await until(() => page.url().includes("versus.moves="));
  assert.ok(page.url().includes("versus.level=3"));
  assert.match(await page.locator(".ladder tbody tr").first().innerText(), /Newcomer ✓.*1–2/s);
  await press(page, "Watch two AIs");
  await until(async () => (await read(page, "record"))?.at);
  assert.deepEqual(await read(page, "state"), state);
  await press(page, "Fight the AI");
  await page.locator(".countdown").waitFor();
  assert.equal(await piecesOf(page, "rival"), 1);
  await page.reload();
  await announced(page, "Paused");
  assert.equal(await piecesOf(page, "rival"), 1);

  // No level of the ladder costs the fight.
  const fight = await read(page, "record");
  await press(page, "3. Regular");
  for (const back of [() => press(page, "Bring it back"), () => page.goBack()]) {
    for (const level of ["4. Spinner", "8. Champion"]) await press(page, level);
    await until(() => page.url().includes("versus.level=8"));
    await back();
    await announced(page, "Paused");
    assert.deepEqual(await read(page, "record"), fight);
  }
});

test("Compare plays the matches that the command line does", async (t) => {
  const page = await lab.open(t, "#view=compare&compare.agents=greedy;network&compare.seed=7");
  await press(page, "Versus");
  await type(page, "Games", 12);
  await press(page, "Play many matches");
  await page.getByText(/is stronger|No clear difference/).waitFor();
  const { players, draws, share, ci95 } = stacklab(
    "versus --agent greedy --agent network --games 12 --seed 7".split(" "),
  );
  const [, row] = readFileSync(await downloaded(page, "Export CSV"), "utf8")
    .trim()
    .split(/\r?\n/);
  const figures = [12, players[0].wins, players[1].wins, draws, share, ...ci95, 7];
  assert.equal(row.replaceAll('"', ""), ["Greedy", "Neural network", ...figures, "greedy", "network"].join());
});
