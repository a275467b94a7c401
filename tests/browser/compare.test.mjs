import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import {
  downloaded,
  HANG_LIMIT,
  loadSource,
  played,
  press,
  sleep,
  specBox,
  stacklab,
  startLab,
  type,
  typeSpec,
  until,
  visit,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const STILL = { reducedMotion: "reduce" };

const link = (settings) => `index.html#view=compare&${settings.replace(/(^|&)/g, "$1compare.")}`;
const table = (page) => page.getByRole("group", { name: "Results" });
const states = (page) => page.locator("stack-lab").evaluateAll((boards) => boards.map(({ state }) => state));
const piecesOf = async (page) => (await states(page)).map(({ pieces }) => pieces);

async function exported(page) {
  await table(page).waitFor();
  await page.getByRole("button", { name: "Stop" }).waitFor({ state: "detached", timeout: HANG_LIMIT });
  await page.locator("stack-plot canvas, .means").waitFor();
  return readFileSync(await downloaded(page, "Export CSV"), "utf8");
}

function records(text) {
  const lines = text.trim().split("\r\n");
  const [header, ...rows] = lines.map((line) => JSON.parse(`[${line}]`));
  return rows.map((row) => Object.fromEntries(row.map((cell, index) => [header[index], cell])));
}

const results = async (page) => records(await exported(page));
const differences = (page) => page.getByRole("group", { name: "Differences" });

/** An init script by which the workers refuse Hamming's games and Random's matches, from the third on. */
function breakAnAgent() {
  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (message, ...rest) {
    const [task] = message.args ?? [];
    if (task?.first >= 2 && task.agent === "hamming") task.agent = "<broken>";
    if (task?.first >= 2 && task.agents?.[1] === "random") task.agents = [task.agents[0], "<broken>"];
    return postMessage.call(this, message, ...rest);
  };
}

const figures = ({ mean_lines, ci95, ci95_low, ci95_high }) => [mean_lines, ...(ci95 ?? [ci95_low, ci95_high])];

test("agents play side by side, then many games with the arena's figures", async (t) => {
  const agents = ["greedy", "hamming", "network", "uct:simulations=2,c=3"];
  const names = ["Greedy", "Hamming network", "Neural network", "Flat UCT, C = 3, simulations = 2"];
  const page = await lab.open(
    t,
    `index.html#view=compare&compare.agents=${agents.slice(0, 3).join(";")}&compare.rows=6&compare.games=60`,
  );
  await press(page, "Add an agent");
  await typeSpec(page, "Agent 4", agents[3]);
  for (const index of agents.keys()) await played(page, 2, index);
  await press(page, "Play many games");
  const expected = stacklab(["arena", "--agent", ...agents, "--rows", 6, "--games", 60]);
  assert.deepEqual((await results(page)).map(figures), expected.results.map(figures));
  const pairs = records(readFileSync(await downloaded(page, "Export differences"), "utf8"));
  assert.deepEqual(
    pairs.map((pair) => [pair.agent, pair.rival, pair.difference, pair.ci95_low, pair.ci95_high, pair.verdict]),
    expected.differences.map(({ a, b, mean, ci95, verdict }) => [names[a], names[b], mean, ...ci95, verdict]),
  );
  await differences(page).getByText("Settled: Greedy lasts longer.").first().waitFor();
});

test("an agent that fails is named beside its row, and the others go on", async (t) => {
  const page = await lab.open(t, link("agents=greedy;hamming;network;random&rows=5&games=8"), {
    ...STILL,
    init: [breakAnAgent],
  });
  await press(page, "Play many games");
  assert.deepEqual(
    (await results(page)).map(({ method }) => method),
    ["played", "failed", "played", "played"],
  );
  const rows = () => table(page).locator("tbody tr").allInnerTexts();
  assert.match((await rows())[1], /^Hamming.*Failed: .*<broken>/s);
  assert.equal(await differences(page).locator("tbody").count(), 3);
  assert.doesNotMatch(await differences(page).innerText(), /Hamming/);

  await press(page, "Versus");
  await press(page, "Play many matches");
  await table(page)
    .getByText(/is stronger|No clear difference/)
    .waitFor();
  await page.getByRole("button", { name: "Stop" }).waitFor({ state: "detached" });
  assert.deepEqual(
    (await rows()).map((row) => /Failed: .*<broken>/.test(row)),
    [false, false, true, false, true, true],
  );
});

test("a large field shows its leader's pairs, and folds the rest away", async (t) => {
  const page = await lab.open(t, link("agents=random;hamming;greedy;random;random&rows=5&games=20"), STILL);
  await press(page, "Play many games");
  await page.getByText("All 10 pairs").waitFor();
  const shown = await differences(page).getByRole("rowheader").allInnerTexts();
  assert.deepEqual(
    shown.map((pair) => pair.includes("Greedy")),
    [true, true, true, true],
  );
});

test("a goal brings its game and the arena's figure for it, for every agent", async (t) => {
  const agents = ["beam:width=2,depth=2", "uct:simulations=2", "greedy"];
  const page = await lab.open(t, link(`agents=${agents.join(";")}&games=3`), STILL);
  const arena = (...rules) => stacklab(["arena", "--agent", ...agents, "--games", 3, ...rules]).results;
  const measured = async () => {
    await press(page, "Play many games");
    await page.locator(".means").waitFor({ timeout: HANG_LIMIT });
    return results(page);
  };
  await press(page, "Attack");
  await page.getByText("Flat UCT, simulations = 2 (straight drops)").locator("visible=true").first().waitFor();
  assert.equal(await page.getByLabel("Piece cap", { exact: true }).inputValue(), "500");
  await type(page, "Piece cap", "30");
  assert.deepEqual(
    (await measured()).map((row) => [row.attack_per_piece, row.ci95_low, row.ci95_high]),
    arena("--mode", "modern", "--pieces", 30).map((row) => [row.attack_per_piece, ...row.attack_ci95]),
  );

  await press(page, "Dig");
  await page.getByText("Rules", { exact: true }).click();
  await type(page, "Rows to dig", "3");
  await until(async () => (await page.getByText("3 rows left").count()) === 3);
  assert.deepEqual(
    (await measured()).map((row) => [row.pieces_to_dig, row.finished]),
    arena("--mode", "cheese", "--garbage", 3, "--pieces", 500).map((row) => [row.pieces_to_dig ?? "", row.finished]),
  );
});

test("an agent whose own goal is for another game sits out, until a goal is chosen", async (t) => {
  const page = await lab.open(t, link("agents=greedy;beam:goal=dig"), STILL);
  await page.getByRole("alert").getByText("Agent 2 cannot play").waitFor();
  await press(page, "Attack");
  await until(() => page.url().includes("compare.agents=greedy%3Bbeam&"));
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("an agent that never loses is estimated, and marked so", async (t) => {
  // The more work an agent's move seems, the fewer moves its estimate plays.
  const agent = "network:candidates=68";
  const page = await lab.open(t, link(`agents=${agent};random&rows=8&cap=200`));
  await press(page, "Play many games");
  const [strong, weak] = await results(page);
  assert.deepEqual([strong.method, weak.method], ["estimated", "played"]);
  assert.deepEqual(figures(strong), figures(stacklab(["estimate", "--agent", agent, "--rows", 8])));
  await page.getByRole("cell", { name: "estimated" }).waitFor();
  await differences(page).getByText("lasts longer, by an estimate and not game by game").waitFor();

  const tall = await lab.open(t, link(`agents=${agent};random&rows=20&cap=200`));
  await press(tall, "Play many games");
  const [rough] = await results(tall);
  assert.deepEqual([rough.method, rough.ci95_high], ["roughly estimated", ""]);
  await table(tall).getByText("for an upper end").waitFor();
  await table(tall)
    .getByRole("cell", { name: /^\d.* or more$/ })
    .waitFor();
});

test("a sweep plots strength against one parameter", async (t) => {
  const page = await lab.open(t, "index.html#view=compare&compare.agents=mcts;random&compare.rows=5&compare.games=30");
  await page.getByLabel("Parameter of agent 1").selectOption("iterations");
  await page.getByText("Will try 1 · 2 · 4 · 8 · 16").waitFor();
  await type(page, "Values", "0 0.3");
  await page.getByRole("alert").getByText("iterations must be").waitFor();
  await type(page, "Values", "2, 1");
  await page.getByRole("alert").waitFor({ state: "detached" });
  await type(page, "Values", "1, 0");
  await page.getByRole("alert").getByText("iterations must be").waitFor();
  assert.equal(await page.getByLabel("Values").inputValue(), "2, 1");
  await type(page, "Values", "16, 1 4");
  await press(page, "Sweep");
  assert.deepEqual(
    (await results(page)).map(({ spec }) => spec),
    [1, 4, 16].map((count) => `mcts:iterations=${count}`),
  );
  await page.getByText("Strength for each value of iterations").waitFor();
});

test("a sweep reads decimal commas, and keeps its log axis with a 0", async (t) => {
  const page = await lab.open(t, link("agents=mcts:iterations=2&rows=4&games=2"), STILL);
  await type(page, "Values", "0 0,5 1,5 100");
  await press(page, "Sweep");
  assert.deepEqual(
    (await results(page)).map(({ spec }) => spec),
    [0, 0.5, 1.5, 100].map((c) => `mcts:iterations=2,c=${c}`),
  );
  await page.getByRole("img", { name: "against Exploration constant C (log scale)" }).waitFor();
});

test("a link of version 0.1 exports the same games, with today's columns and intervals", async (t) => {
  const fragment =
    "#v=1&agent=mcts&seed=1&view=compare&compare.agents=greedy:weights=lee,holes=-1%3Brandom&compare.rows=5" +
    "&compare.seed=9&compare.games=8&compare.cap=4000&compare.preview=1&compare.sweep=holes&compare.values=-2,-1&end";
  const page = await lab.open(t, `index.html${fragment}`, STILL);
  await press(page, "Play many games");
  const terms = `8,0,5,"uniform",1,"false","squared","true","9",4000`;
  assert.deepEqual((await exported(page)).split("\r\n"), [
    `\uFEFF"agent","method","mean_lines","ci95_low","ci95_high","games","capped",` +
      `"rows","randomizer","preview","hold","scoring","clearing","seed","cap","spec"`,
    `"Greedy, own weights","played",33.5,20.50922829202153,59.82246700159149,${terms},"greedy:weights=lee,holes=-1"`,
    `"Random","played",0,0,0.3535631399204117,${terms},"random"`,
    "",
  ]);
  await page.getByText("Will try -2 · -1").waitFor();
  assert.equal(await page.getByLabel("Parameter of agent 1").inputValue(), "holes");
});

test("the boards restart together when an agent is changed or added", async (t) => {
  const page = await lab.open(t, link("agents=greedy;network&rows=12"), STILL);
  const advance = async (pieces) => {
    for (let step = 0; step < pieces; step++) await press(page, "Step together");
    await until(async () => (await piecesOf(page)).every((count) => count === pieces));
  };
  await advance(3);
  await typeSpec(page, "Agent 2", "hamming");
  await until(async () => `${await piecesOf(page)}` === "0,0");
  await advance(2);
  await press(page, "Add an agent");
  await until(async () => `${await piecesOf(page)}` === "0,0,0");
  await advance(4);
  const alone = (agent) => stacklab(["play", "--agent", agent, "--rows", 12, "--pieces", 4]).board;
  assert.deepEqual(
    (await states(page)).map(({ board }) => board),
    ["greedy", "hamming", "hamming"].map(alone),
  );
  await page.getByText("12 rows, seed 1, after 4 pieces").waitFor();
});

test("the boards stay in step off screen, and rest while another view shows", async (t) => {
  const viewport = { width: 390, height: 300 };
  const page = await lab.open(t, link("agents=greedy;greedy;greedy;network;mcts:iterations=8&rows=20"), { viewport });
  await played(page, 5, 4);
  assert.ok((await page.locator("stack-lab").last().boundingBox()).y > viewport.height);
  const counts = await piecesOf(page);
  assert.ok(Math.max(...counts) - Math.min(...counts) <= 1, `${counts}`);

  const board = await page.locator("stack-lab").first().elementHandle();
  const pieces = () => board.evaluate(({ state }) => state.pieces);
  await visit(page, "Positions");
  await page.locator(".canvas-editor").waitFor();
  const before = await pieces();
  await sleep(1000);
  assert.ok((await pieces()) <= before + 1);
  await page.goBack();
  await page.getByRole("button", { name: "Pause" }).waitFor();
  assert.ok((await pieces()) >= before);
  await played(page, before + 3);
});

test("results have names and rules, go with their settings, and survive a reload", async (t) => {
  const page = await lab.open(
    t,
    link("agents=greedy;greedy;mcts:c=2,iterations=2&randomizer=sz&games=2&cap=10"),
    STILL,
  );
  await press(page, "Play many games");
  const before = await exported(page);
  assert.deepEqual(await page.locator(".boards h2").allTextContents(), [
    "Greedy (agent 1)",
    "Greedy (agent 2)",
    "MCTS, C = 2, iterations = 2",
  ]);
  assert.match(
    await table(page).innerText(),
    /7 rows, only S and Z, seed 1, up to 10 pieces a game.*agent 2.*at least.*or more/s,
  );
  assert.equal(records(before)[0].ci95_high, "");
  await type(page, "Seed", "2");
  await table(page).waitFor({ state: "detached" });
  await page.goBack();
  await table(page).waitFor();
  await page.reload();
  assert.equal(await exported(page), before);
  await differences(page).getByText("No difference: each plays one game whatever the seed, and they tie.").waitFor();
});

test("a stopped study is not exported as played, and its button keeps the focus", async (t) => {
  const page = await lab.open(t, link("agents=mcts:iterations=5000;uct&rows=20&games=100000"), STILL);
  await press(page, "Play many games");
  await press(page, "Stop");
  await table(page).getByText("stopped").first().waitFor();
  assert.equal(await page.evaluate(() => document.activeElement.textContent.trim()), "Play many games");
  assert.deepEqual(
    (await results(page)).map(({ method }) => method),
    ["unfinished", "unfinished"],
  );
});

test("a refused agent is not kept or run, and a key with no effect is warned of", async (t) => {
  const page = await lab.open(t, link("agents=random;mcts:c=abc&games=1"), STILL);
  await page.getByRole("alert").getByText("games must be").waitFor();
  await type(page, "Games", "5");
  await page.getByRole("alert").getByText("agent 2: c must be").waitFor();
  assert.equal(await page.locator("stack-lab, button.primary").count(), 0);
  await typeSpec(page, "Agent 2", "greedy:lookahead=1");
  await page.getByText("lookahead=1 has no effect").waitFor();
  await typeSpec(page, "Agent 1", "mcts:c=abc");
  await page.locator(".field", { hasText: "Agent 1" }).getByRole("alert").getByText("c must be").waitFor();
  assert.equal(await specBox(page, "Agent 1").inputValue(), "random");
  await until(() => page.url().includes("compare.agents=random%3Bgreedy:lookahead=1&"));
});

test("a button measures the device", async (t) => {
  const page = await lab.open(t, "index.html#view=compare", { reducedMotion: "reduce" });
  await page.getByText("How fast is this device?").click();
  await press(page, "Measure this device");
  const { signature, speeds } = stacklab(["bench"]);
  await page.getByText(`Signature ${signature}`).waitFor({ timeout: HANG_LIMIT });
  assert.deepEqual(
    await page.locator(".speeds tbody th").evaluateAll((cells) => cells.map(({ title }) => title)),
    speeds.map(({ agent }) => agent),
  );
});

test("text stays text in a CSV", async () => {
  const { csv } = await loadSource("ui/csv.ts");
  assert.equal(csv([["=1+1", 'a,"b"', -2]]), `"'=1+1","a,""b""",-2\r\n`);
});
