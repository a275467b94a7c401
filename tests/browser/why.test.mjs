import assert from "node:assert/strict";
import { after, test } from "node:test";
import { played, press, sleep, spyOnWorkers, stacklab, startLab, stateOf, type, unfoldWhy, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const BOARD = "XX......../XXX..X..XX/XX.X.XXXXX";
const SEARCHED = ["Visits", "Value", "Bonus"];
const still = { reducedMotion: "reduce" };
const open = (t, agent, options = still) =>
  lab
    .open(t, `index.html#agent=${agent}&rows=10&seed=6&board=${BOARD}&opening=T&autoplay=off`, options)
    .then(unfoldWhy);
const analyze = (agent, { board = BOARD, piece = "T", move = 0, rows = 10 } = {}) =>
  stacklab(
    ["analyze", "--board", "-", "--piece", piece, "--agent", agent, "--rows", rows, "--seed", 6, "--move", move],
    board,
  );
const ranked = ({ candidates }) => candidates.toSorted((a, b) => a.rank - b.rank);
const sceneOf = (page) => page.locator("stack-lab-board").evaluate((board) => board.scene);
const finished = (page, text) => page.locator("[data-finished=true]", { hasText: text }).waitFor();

/** Each row of a table, as its cells by the titles of their columns. */
function tableOf(page, selector) {
  return page.locator(selector).evaluate((table) => {
    const texts = (row) => [...row.cells].map((cell) => cell.textContent.trim());
    const titles = texts(table.tHead.rows[0]);
    return [...table.tBodies[0].rows].map((row) =>
      Object.fromEntries(texts(row).map((text, index) => [titles[index], text])),
    );
  });
}

function assertShows(text, value) {
  if (value === undefined) assert.equal(text, "–");
  else assert.ok(Math.abs(Number(text.replace(/[×,]/g, "")) - value) <= 0.0051, `${text} should show ${value}`);
}

async function assertPanelEquals(page, explanation) {
  const [rows, expected] = [await tableOf(page, ".candidates"), ranked(explanation)];
  assert.ok(rows.length >= 5);
  for (const [index, row] of rows.entries()) {
    const hasRisks = "log_risk" in expected[0];
    const scoreTitle = explanation.search ? "First guess" : "Value";
    const shown = [...(hasRisks && explanation.search ? [] : [scoreTitle]), ...(explanation.search ? SEARCHED : [])];
    assert.deepEqual(Object.keys(row), ["Columns", ...(hasRisks ? ["Risk"] : []), ...shown]);
    for (const title of shown) {
      assertShows(row[title], expected[index][title === scoreTitle ? "score" : title.toLowerCase()]);
    }
  }
}

test("the panel's numbers are those of stacklab analyze, for every agent", async (t) => {
  for (const agent of ["greedy", "uct:c=0.5", "mcts", "mcts:weights=bcts", "network", "hamming", "random"]) {
    const [page, expected] = [await open(t, agent), analyze(agent)];
    await finished(page);
    await press(page, "Show all moves");
    await page.mouse.move(0, 0);
    const rows = await tableOf(page, ".candidates");
    assert.equal(rows.length, expected.candidates.length);
    await assertPanelEquals(page, expected);
    assert.deepEqual(
      (await sceneOf(page)).ghosts.map(({ cells }) => cells),
      ranked(expected)
        .slice(0, 3)
        .map(({ cells }) => cells),
    );
    const risks = ranked(expected).flatMap(({ log_risk }) => log_risk ?? []);
    for (const [index, risk] of risks.slice(0, 5).entries()) {
      assert.ok(
        Math.abs(Math.log(Number(rows[index].Risk.replace(/[×,]/g, ""))) - (risk - Math.min(...risks))) < 0.006,
      );
    }
  }
});

test("the table's columns keep apart on a small phone, with hold", async (t) => {
  const page = await lab.open(t, "index.html", { ...still, viewport: { width: 320, height: 780 } });
  await finished(await unfoldWhy(page));
  await press(page, "Show all moves");
  await page.locator(".candidates button", { hasText: "hold" }).first().waitFor();
  const gaps = await page.locator(".candidates tr").evaluateAll((rows) =>
    rows.flatMap(({ cells }) => {
      const texts = [...cells].map((cell) => {
        const range = new Range();
        range.selectNodeContents(cell);
        // A move's button holds hidden words too, which a range would count.
        return (cell.querySelector("button") ?? range).getBoundingClientRect();
      });
      return texts.slice(1).map(({ left }, index) => left - texts[index].right);
    }),
  );
  assert.ok(Math.min(...gaps) >= 7, `the least gap is ${Math.min(...gaps)} px`);
});

test("pointing at a move by mouse, keyboard or touch shows it on the board", async (t) => {
  const [page, moves] = [await open(t, "greedy", { ...still, hasTouch: true }), ranked(analyze("greedy"))];
  const row = (index) => page.locator(".candidates tbody button").nth(index);
  for (const [index, point] of [
    [3, "hover"],
    [4, "focus"],
    [1, "tap"],
  ]) {
    await row(index)[point]();
    await until(
      async () =>
        `${(await sceneOf(page)).ghosts.find(({ emphasised }) => emphasised).cells}` === `${moves[index].cells}`,
    );
  }
});

test("each feature shows its contribution, and highlights cells that add up to its count", async (t) => {
  const [page, [best, next]] = [await open(t, "greedy"), ranked(analyze("greedy"))];
  await finished(page);
  const rows = await tableOf(page, ".contributions");
  assert.equal(rows.length, 9);
  for (const row of rows) {
    const name = row.Feature.replaceAll(" ", "_");
    assertShows(row.Count, best.features[name]);
    assertShows(row.Adds, best.contributions[name]);
    assertShows(row["Lead over move 2"], best.contributions[name] - next.contributions[name]);
    await press(page, row.Feature);
    await until(
      async () => (await sceneOf(page)).marks?.reduce((sum, { amount }) => sum + amount, 0) === best.features[name],
    );
  }
});

test("a search is seen to grow, and moving C on a paused position searches again", async (t) => {
  const page = await open(t, "uct:simulations=20000", {});
  await finished(page, "80,000 of 80,000");
  await page.locator(".why .heading").evaluate((heading) => {
    window.headings = new Set();
    new MutationObserver(() => window.headings.add(heading.textContent)).observe(heading, {
      subtree: true,
      characterData: true,
    });
  });
  await type(page, "Exploration constant C", 0);
  await finished(page, "C = 0");
  assert.ok((await page.evaluate(() => window.headings.size)) > 10);
  await assertPanelEquals(page, analyze("uct:simulations=20000,c=0"));
  assert.equal((await stateOf(page)).pieces, 0);
});

test("the tree opens, and an iteration is stepped through its four phases", async (t) => {
  const page = await open(t, "mcts&controls=all");
  await press(page, "Open the tree");
  await until(async () => (await page.locator(".branch .thumbnail").count()) === 8);
  await press(page, "Show next moves");
  await until(async () => (await page.locator(".tree .tree .branch").count()) === 21);

  const visits = async () => (await tableOf(page, ".candidates")).reduce((sum, row) => sum + Number(row.Visits), 0);
  await press(page, "Step through an iteration");
  for (const iteration of [1, 2]) {
    for (const phase of ["Select", "Expand", "Simulate", "Back up"]) {
      await page.locator("[aria-current=step]", { hasText: phase }).waitFor();
      assert.equal(await visits(), phase === "Back up" ? iteration : iteration - 1);
      if (phase === "Back up") await assertPanelEquals(page, analyze(`mcts:iterations=${iteration}`));
      await press(page, phase === "Back up" ? "Next iteration" : "Next phase");
    }
  }
  await press(page, "Finish the search");
  await until(async () => (await visits()) === analyze("mcts").search.budget);
});

test("the Hamming network shows P, W and rounds that change with epsilon", async (t) => {
  const page = await open(t, "hamming");
  await finished(page);
  const expected = analyze("hamming");
  const isChoice = ({ cells }) => `${cells}` === `${ranked(expected)[0].cells}`;
  const layer = expected.hamming.layers.find(({ neurons }) => neurons.some(isChoice));
  assert.deepEqual((await page.locator(".vector span").allTextContents()).map(Number), [
    ...layer.pose,
    ...layer.neurons.find(isChoice).pattern,
  ]);
  for (const epsilon of [0.03, 0.01]) {
    await type(page, "Inhibition ε", epsilon);
    await page
      .getByText(
        `of ${analyze(`hamming:epsilon=${epsilon}`).hamming.total_rounds.toLocaleString("en")}: 1 of 34 neurons`,
      )
      .waitFor();
  }
  await page.getByLabel("MAXNET round").press("Home");
  await page.getByText("34 of 34 neurons left").waitFor();
});

test("the timeline goes back 1,000 pieces, reads that decision, and plays on with other settings", async (t) => {
  const agent = "uct:simulations=2";
  const page = await lab.open(t, `index.html#agent=${agent}&seed=6&speed=1000`, still);
  await unfoldWhy(page);
  await press(page, "Play");
  await played(page, 1100);
  await press(page, "Pause");
  // Once the panel is about the turn on show, no answer is still on its way.
  const latest = await until(async () => {
    const { pieces } = await stateOf(page);
    return (
      (await page.locator(".why .heading").textContent()).includes(`Piece ${(pieces + 1).toLocaleString("en")}:`) &&
      pieces
    );
  });
  await page.getByLabel("Timeline").press("Home");
  const state = await until(async () => (await stateOf(page)).pieces <= latest - 1000 && stateOf(page));
  const game = stacklab(["play", "--agent", agent, "--seed", 6, "--pieces", state.pieces + 1, "--trace"]);
  const position = { board: state.board.join("\n"), piece: game.moves.at(-1).piece, move: state.pieces, rows: 20 };
  await finished(page, `Piece ${(state.pieces + 1).toLocaleString("en")}:`);
  await assertPanelEquals(page, analyze(agent, position));

  await page.getByLabel("Agent", { exact: true }).selectOption("random");
  await finished(page, "random");
  const moved = page.locator("stack-lab").evaluate(
    (game) =>
      new Promise((resolve) => {
        game.addEventListener("move", ({ detail }) => resolve(detail));
        game.step();
      }),
  );
  const { pieces, cells } = await moved;
  assert.deepEqual([pieces, cells], [state.pieces + 1, ranked(analyze("random", position))[0].cells]);
});

test("a closed panel asks the engine for nothing", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy&speed=max", { init: spyOnWorkers });
  await until(() => page.evaluate(() => window.calls.explain > 0));
  await page.locator("summary", { hasText: "Why this move" }).click();
  await sleep(400);
  const before = await page.evaluate(() => window.calls);
  await until(() => page.evaluate((count) => window.calls.advance > count + 30, before.advance));
  assert.equal(await page.evaluate(() => window.calls.explain), before.explain);
});
