// TETR.IO's rules in the views and the tags, and the words and pieces that a modern board announces.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { serveSite } from "../../www/build/serve.mjs";
import {
  downloaded,
  loadSource,
  press,
  startLab,
  startServer,
  stateOf,
  step,
  unfoldWhy,
  until,
  visit,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const still = { reducedMotion: "reduce" };
const OPENER = "mode=modern&board=XXXXX...../XXXXXX..../XXXXXXX.../XXXXXX....&held=I&queue=TJSZ";

const recordOf = (page, tag = "stack-lab") =>
  page
    .locator(tag)
    .first()
    .evaluate(({ record }) => record);
const shows = (page, wanted, tag) =>
  until(async () => {
    const record = await recordOf(page, tag);
    return record && Object.entries(wanted).every(([key, value]) => record[key] === value);
  });
const showsMatch = (page, wanted) => shows(page, wanted, "stack-lab-duel");
const choose = (page, label) => page.getByLabel("Rule set").selectOption({ label });
const ghostsOf = (page) =>
  page
    .locator("stack-lab-board")
    .first()
    .evaluate(({ scene }) => scene.ghosts?.length ?? 0);

test("the Watch view keeps the rule set through goals, agents, scenes and the research game", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy", still);
  const tetrio = { ruleset: "tetrio" };
  await shows(page, { agent: "greedy" });
  await press(page, "TETR.IO");
  await shows(page, { ...tetrio, mode: "modern" });
  await page.getByRole("group", { name: "Rule set" }).getByText("no tie to TETR.IO").waitFor();
  for (const [button, game] of [
    ["Dig", { ...tetrio, mode: "cheese" }],
    ["Survive", { mode: undefined, ruleset: undefined }],
    ["Attack", { ...tetrio, mode: "modern" }],
    ["An AI that loves holes", { mode: undefined, ruleset: undefined }],
    ["Dig through garbage", { ...tetrio, mode: "cheese" }],
  ]) {
    await press(page, button);
    await shows(page, game);
  }
  await page.getByLabel("Agent", { exact: true }).selectOption("network");
  await shows(page, { ...tetrio, agent: "network" });
  assert.equal(await page.getByLabel("Model").count(), 0);
  await press(page, "Guideline");
  await shows(page, { mode: "cheese", ruleset: undefined });
  await press(page, "TETR.IO");
  await shows(page, tetrio);
  await visit(page, "Versus");
  await showsMatch(page, tetrio);
});

test("matches keep the rule set, and each one has its own ladder", async (t) => {
  const init = () => {
    if (location.protocol !== "http:") return;
    localStorage["stacklab.ladder"] ??= JSON.stringify({ version: 1, levels: { 1: { wins: 3, losses: 2 } } });
  };
  const page = await lab.open(t, "index.html#view=versus&versus.agent=greedy&versus.rival=random", { ...still, init });
  await showsMatch(page, { agent: "greedy" });
  await choose(page, "TETR.IO");
  await showsMatch(page, { ruleset: "tetrio", agent: "greedy" });
  await press(page, "Fight the AI");
  await showsMatch(page, { ruleset: "tetrio", rival: "reader", level: "1" });
  assert.equal(await page.getByRole("cell", { name: "3–2" }).count(), 0);
  await until(async () => {
    for (let drop = 0; drop < 4; drop++) await page.keyboard.press("Space");
    return page.locator("stack-lab-duel").evaluate(({ ended }) => ended);
  });
  const stored = (key) => page.evaluate((key) => JSON.parse(localStorage[key]).levels, key);
  assert.deepEqual(await stored("stacklab.ladder.tetrio"), { 1: { wins: 0, losses: 1 } });
  assert.deepEqual(await stored("stacklab.ladder"), { 1: { wins: 3, losses: 2 } });
  await press(page, "2. Casual");
  await showsMatch(page, { ruleset: "tetrio", level: "2" });
  await choose(page, "Guideline");
  await page.getByRole("cell", { name: "3–2" }).waitFor();
  await press(page, "Watch two AIs");
  await showsMatch(page, { ruleset: undefined, agent: "greedy" });
});

test("a backup joins each rule set's ladder with its own", async () => {
  const { mergeBackup } = await loadSource("site/backup/merge.ts");
  const ladder = (wins, losses) => JSON.stringify({ version: 1, levels: { 1: { wins, losses } } });
  const kept = new Map([
    ["stacklab.ladder", ladder(5, 5)],
    ["stacklab.ladder.tetrio", ladder(1, 0)],
  ]);
  const storage = { read: () => new Map(kept), write: (key, text) => kept.set(key, text) };
  mergeBackup(new Map([["stacklab.ladder.tetrio", ladder(0, 2)]]), { storage });
  assert.deepEqual([...kept.values()], [ladder(5, 5), ladder(1, 2)]);
});

test("Compare keeps the rule set from goal to goal, and a result leads to its match and its tag", async (t) => {
  const settings = "compare.agents=greedy;random&compare.games=2&compare.mode=modern&compare.ruleset=tetrio";
  const page = await lab.open(t, `index.html#view=compare&${settings}`, still);
  await shows(page, { ruleset: "tetrio" });
  await press(page, "Survive");
  await shows(page, { mode: undefined });
  await press(page, "Versus");
  await showsMatch(page, { ruleset: "tetrio" });
  await press(page, "Play many matches");
  await page.getByText("2 won, 0 lost").waitFor();
  assert.match(readFileSync(await downloaded(page, "Export CSV"), "utf8"), /"ruleset"\r\n.*"tetrio"\s*$/);
  await page.getByRole("link", { name: "Greedy against Random" }).click();
  await press(page, "Embed this match");
  await page.getByLabel("Who plays").waitFor();
  await showsMatch(page, { ruleset: "tetrio", agent: "greedy" });
  await choose(page, "Guideline");
  await showsMatch(page, { ruleset: undefined });
});

test("an author is told of every model that a tag or its reader can ask for", async (t) => {
  const match = "embed.kind=versus&versus.ruleset=tetrio";
  for (const [settings, parts] of [
    ["mode=modern&ruleset=tetrio", "modern risk tetrio-attack"],
    ["mode=modern&embed.show=rules", "attack modern risk tetrio-attack"],
    ["mode=modern&ruleset=tetrio&embed.show=goal", "classic dig modern risk score tetrio-attack"],
    [match, "duel modern risk tetrio-match versus"],
    [`${match}&versus.rival=reader`, "duel lab tetrio-attack tetrio-match versus"],
    ["embed.kind=versus&versus.agent=beam:model=first&versus.rival=greedy", "duel first-match modern versus"],
  ]) {
    const page = await lab.open(t, `index.html#view=embed&${settings}`, still);
    const buttons = page.locator("button", { hasText: /stacklab-[\d.]+-/ });
    await buttons.first().waitFor({ state: "attached" });
    const named = (await buttons.allTextContents()).map((file) => file.match(/\d-(.+)\.js/)[1]);
    assert.equal(named.sort().join(" "), parts, settings);
    await page.close();
  }
});

test("a tag asks for both of its models before either has come", async (t) => {
  const waiting = [];
  const host = await startServer((request, response) => {
    if (!/-(risk|tetrio-attack)\.js$/.test(request.url)) return serveSite(request, response);
    if (waiting.push(() => serveSite(request, response)) === 2) for (const answer of waiting) answer();
  });
  t.after(host.close);
  const tag = `<stack-lab mode="modern" ruleset="tetrio" agent="network"></stack-lab>`;
  const page = await lab.open(t, host.add(`<script src="/stacklab.js"></script>${tag}`), still);
  await until(() => waiting.length === 2);
  await step(page, 1);
  assert.equal((await stateOf(page)).pieces, 1);
});

test("call-outs name the piece that spun, and the surge that was sent", async () => {
  const { callOut } = await loadSource("ui/board/call-out.ts", { catalog: {} });
  const plain = { lines: 1, spin: "none", spun: null, back_to_back: false, combo: 0, perfect: false, surge: 0 };
  for (const [clear, words] of [
    [{}, []],
    [{ spin: "mini", spun: "S" }, ["S-spin single"]],
    [{ spin: "mini", spun: "T", lines: 0 }, ["Mini T-spin"]],
    [{ spin: "mini", spun: "I", lines: 4 }, ["I-spin tetris"]],
    [{ lines: 4, back_to_back: true }, ["Back-to-back", "Tetris"]],
    [{ surge: 6 }, ["Surge sends 6"]],
  ]) {
    assert.deepEqual(callOut({ ...plain, ...clear }), words);
  }
});

test("the chain and its surge stay on the board while they stand", async (t) => {
  // Five tetrises, and then a piece that clears nothing.
  const board = Array(20).fill("XXXXXXXXX.").join("/");
  const agent = "greedy:weights=none,landing_height=-1";
  const tag = `<stack-lab mode="modern" ruleset="tetrio" agent="${agent}" board="${board}" queue="IIIIIOO" hold="off">`;
  const page = await lab.open(t, lab.host(`${tag}</stack-lab>`), still);
  await step(page, 6);
  assert.deepEqual(await page.locator(".chain span").allTextContents(), ["Back-to-back ×4", "Surge 4"]);
  assert.equal(await page.locator(".call-out span").count(), 0);
});

test("a perfect clear is announced, drawn, explained and made", async (t) => {
  const page = await lab.open(t, `index.html#${OPENER}`, still);
  await page.locator(".well").getByText("Perfect clear in 4").waitFor();
  await page.locator(".reason", { hasText: "The AI found a perfect clear in 4" }).waitFor();
  assert.equal(await ghostsOf(page), 4);
  await unfoldWhy(page);
  await page.locator(".why").getByText("A solver found it").waitFor();

  const tag = await lab.open(t, `embed.html#${OPENER}&agent=beam`, still);
  await step(tag, 1);
  await tag.getByText("Perfect clear in 3").waitFor();
  assert.equal(await ghostsOf(tag), 3);
  await step(tag, 3);
  await tag.locator(".call-out").getByText("Perfect clear").waitFor();
  assert.deepEqual([await ghostsOf(tag), await tag.getByText("Perfect clear in").count()], [0, 0]);
});

test("a turn that is played to survive says so, and does not count its values in rows", async (t) => {
  const board = Array(8).fill("XX.XXXX.XX/X.XXX.XXX.").join("/");
  const page = await lab.open(t, `index.html#mode=modern&board=${board}&queue=${"S".repeat(12)}`, still);
  await page.locator(".reason", { hasText: "the AI plays to survive" }).waitFor();
  await unfoldWhy(page);
  await page.locator(".why").getByText("The risk network judges").waitFor();
  assert.equal(await page.getByText("rows sent").count(), 0);
});
