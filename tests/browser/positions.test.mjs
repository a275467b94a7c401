import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import fumen from "tetris-fumen";
import { played, press, stacklab, startLab, stateOf, type, until, visit } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const shows = (page, rows) => until(async () => (await page.locator("#as-text").inputValue()) === rows.join("\n"));

async function paste(page, text) {
  await page.locator("#pasted").fill(text);
  await press(page, "Import");
}

test("a painted position is ranked by every agent, goes into the link, and is played on", async (t) => {
  const page = await lab.open(t, "index.html#view=positions&positions.board=XXXXXXXX../XXXXXXXX..&positions.rows=8");
  const editor = page.locator(".canvas-editor");
  const { x, y, width, height } = await editor.boundingBox();
  await page.mouse.move(x + width * 0.05, y + height * 0.75);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.25, y + height * 0.75, { steps: 8 });
  await page.mouse.up();
  await shows(page, ["###.......", "########..", "########.."]);
  for (const key of ["ArrowUp", "ArrowUp", "Space"]) await editor.press(key);
  await type(page, "Pieces", "o");
  const board = [".##.......", "########..", "########.."];
  await shows(page, board);
  await until(() => page.url().includes("positions.opening=o"));
  await page.reload();
  await shows(page, board);

  await until(async () => (await page.locator(".verdicts .thumbnail").count()) === 21);
  const { candidates, choice } = stacklab(
    ["analyze", "--board", "-", "--piece", "O", "--rows", 8, "--agent", "greedy"],
    board.join("\n"),
  );
  await page
    .locator(".verdicts section", { hasText: "Let Greedy" })
    .getByText(`1. ${candidates[choice].score.toFixed(2)}`)
    .waitFor();
  await page.getByRole("link", { name: "Let Greedy play from here" }).click();
  await played(page, 1);
  assert.ok((await stateOf(page)).lines >= 2);
});

test("a TETR.IO map and a fumen quiz set the pieces, and a dig expects no more rows than it has", async (t) => {
  const page = await lab.open(t, "index.html#view=positions");
  const holds = async (pieces, held) =>
    (await page.locator("#queue").inputValue()) === pieces && (await page.locator("#held").inputValue()) === held;
  await paste(page, readFileSync("tests/data/tetrio-map.txt", "utf8"));
  await shows(page, ["L.........", "L....SS...", "LL..SS.###"]);
  await until(() => holds("TIOLJ", "Z"));
  for (const [text, pieces, held] of [
    ["#Q=[T](I)OLJ", "IOLJ", "T"],
    ["SZ", "SZ", "T"],
    ["#Q=[](L)J", "LJ", ""],
  ]) {
    await type(page, "Pieces", text);
    await until(() => holds(pieces, held));
  }

  await page.getByRole("link", { name: "garbage to dig" }).click();
  const reasons = page.getByText("(in garbage rows cleared)");
  await until(async () => (await reasons.count()) === 3);
  for (const reason of await reasons.allTextContents()) {
    const [now, later] = reason.match(/-?\d+\.\d/g).map(Number);
    assert.ok(later > 0 && now + later <= 5 && reason.includes("bonus for finishing"), reason);
  }
});

test("a modern position is judged as analyze does, by every agent, and keeps its state when played on", async (t) => {
  const page = await lab.open(t, "index.html#view=positions", { reducedMotion: "reduce" });
  await page.getByRole("link", { name: "a T-spin slot" }).click();
  await type(page, "Combo", "2");
  await type(page, "Waiting rows", "3");
  await until(async () => (await page.locator(".verdicts ol").count()) === 7);
  assert.equal(await page.locator(".verdicts section").count(), 7);
  const flags = "--mode modern --board - --piece T --next SZLIO --b2b --combo 2 --pending 3 --agent beam".split(" ");
  const { candidates, choice } = stacklab(["analyze", ...flags], await page.locator("#as-text").inputValue());
  const { hold, value } = candidates[choice];
  const beam = page.locator(".verdicts section", { hasText: "Let Beam" });
  await beam.getByText(`1. ${hold ? "hold, " : ""}${value.toFixed(2)}`).waitFor();
  await beam.getByText("plan for the next pieces").waitFor();
  await page.getByText("Back-to-back, T-spin double, Combo 2, sends 6 garbage rows").first().waitFor();
  const play = new URLSearchParams(
    await page.getByRole("link", { name: "Play this position yourself" }).getAttribute("href"),
  );
  assert.equal(play.get("play.mode"), "modern");
  assert.match(play.get("play.from"), /combo=2,b2b=1,pending=3,queue=TSZLIO/);

  await paste(page, "X.........\n".repeat(30));
  await shows(page, Array(30).fill("#........."));
  await page.getByLabel("Game").selectOption("research");
  await page.getByRole("alert").getByText("30 rows high, but mode=research has at most 24").waitFor();
});

test("the Watch view hands over a race with the decision that was to come", async (t) => {
  const agent = "beam:width=2,depth=3";
  const page = await lab.open(t, `index.html#agent=${agent}&seed=5&mode=cheese&garbage=12&autoplay=off`);
  const game = page.locator("stack-lab");
  for (let step = 0; step < 9; step++) await game.evaluate((element) => element.step());
  const traced = ["--mode", "cheese", "--garbage", 12, "--seed", 5, "--agent", agent];
  const { board, garbage_left } = stacklab(["play", ...traced, "--pieces", 9]);
  const next = stacklab(["play", ...traced, "--pieces", 10, "--trace"]).moves.at(-1);
  await page.getByText("Ask every agent about this board").dispatchEvent("click");
  await shows(page, board);
  assert.equal(await page.locator("#position-garbage").inputValue(), String(garbage_left));
  const plan = page.locator(".verdicts section", { hasText: "Let Beam" }).locator("stack-lab-board");
  assert.deepEqual(await plan.evaluate(({ scene }) => scene.active.cells), next.cells);
});

test("a row of 11 cells is refused by name, and the board stays", async (t) => {
  const page = await lab.open(t, "index.html#view=positions");
  await paste(page, "Mine\n|XX      XX|\n+----------+");
  await shows(page, ["##......##"]);
  await paste(page, "..........\n#####.#####");
  await page.getByRole("alert").getByText("row 2: it has 11 cells").waitFor();
  await shows(page, ["##......##"]);
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "a.txt", mimeType: "text/plain", buffer: Buffer.from("\ufeff1111100000\r\n", "utf16le") });
  await shows(page, ["#####....."]);
});

test("fumens go both ways between us and tetris-fumen", async (t) => {
  const page = await lab.open(t, "index.html#view=positions");
  let seed = 5;
  const cell = () => {
    seed = (seed * 48271) % 2147483647;
    return "___IOTSZJLX"[seed % 11];
  };
  for (const height of [1, 0, 4, 12, 23]) {
    const rows = Array.from({ length: height }, () => `X${Array.from({ length: 8 }, cell).join("")}_`);
    const pages = [
      { field: fumen.Field.create(rows.join("")), comment: "#Q=[L](T)SZ" },
      { comment: "a second page ✓" },
    ];
    const theirs = fumen.encoder.encode(pages);
    await paste(page, height % 2 ? theirs : `https://example.org/fumen/?${theirs}#english.js`);
    const expected = rows.map((row) => row.replaceAll("_", ".").replaceAll("X", "#"));
    await shows(page, expected);
    assert.deepEqual(
      [await page.locator("#queue").inputValue(), await page.locator("#held").inputValue()],
      ["TSZ", "L"],
    );

    const [ours] = fumen.decoder.decode(await page.locator("#as-fumen").inputValue());
    assert.deepEqual([ours.field.str({ garbage: false, separator: "" }), ours.comment], [rows.join(""), "#Q=[L](T)SZ"]);
    const options = ["analyze", "--board", "-", "--rows", 24, "--agent", "greedy"];
    assert.deepEqual(
      stacklab(options, theirs),
      stacklab([...options, "--piece", "T", "--next", "SZ", "--held", "L"], expected.join("\n")),
    );
  }
  await paste(
    page,
    fumen.encoder.encode([
      { field: fumen.Field.create("XXXX______"), operation: { type: "J", rotation: "spawn", x: 6, y: 0 } },
    ]),
  );
  await shows(page, ["####......"]);
  assert.equal(await page.locator("#queue").inputValue(), "J");
});

test("a link of version 0.1 shows what it did", async (t) => {
  const fragment =
    "#v=1&agent=mcts&seed=1&view=positions&positions.board=T........./TTXXXX..XX&positions.opening=s,%20zo" +
    "&positions.held=L&positions.rows=9&positions.preview=1&end";
  const page = await lab.open(t, `index.html${fragment}`);
  await shows(page, ["T.........", "TT####..##"]);
  assert.equal(
    await page.locator("#as-fumen").inputValue(),
    "v115@RhwwIexwD8BeB8JeAgWXAFLDmClcJSAVzbSAVG88A4c88AZHrBA",
  );
  const moves = page.locator(".verdicts section", { hasText: "Let Greedy" }).locator("li");
  await moves.first().waitFor();
  assert.deepEqual(await moves.allInnerTexts(), ["1. -72.03", "2. -72.25", "3. hold, -73.54"]);
});

test("quick clicks and drags lose no cell, and each edit can be undone", async (t) => {
  const page = await lab.open(t, "index.html#view=positions&positions.board=&positions.rows=8", { hasTouch: true });
  const { x, y, width, height } = await page.locator(".canvas-editor").boundingBox();
  const at = (column, row) => [x + (width * (column + 0.5)) / 10, y + height - (height * (row + 0.5)) / 10];
  for (const column of [0, 2, 4, 6]) await page.touchscreen.tap(...at(column, 0));
  await page.mouse.move(...at(1, 1));
  await page.mouse.down();
  await page.mouse.move(...at(14, 1));
  await page.mouse.up();
  const painted = [".#########", "#.#.#.#..."];
  await shows(page, painted);

  await paste(page, " ");
  await page.getByRole("alert").getByText("nothing to import").waitFor();
  await shows(page, painted);
  await press(page, "Clear the board");
  await shows(page, []);
  await paste(
    page,
    fumen.encoder.encode([{ field: fumen.Field.create("X_________".repeat(9)), comment: "#Q=[L](O)" }]),
  );
  await shows(page, Array(9).fill("#........."));
  for (const board of [[], painted, painted.slice(1)]) {
    await press(page, "Undo");
    await shows(page, board);
  }
  const fields = ["#queue", "#held", "#position-rows"].map((id) => page.locator(id).inputValue());
  assert.deepEqual(await Promise.all(fields), ["TSI", "", "8"]);
});

test("a fumen's pages are offered, in the box or in a link, and what is not read is named", async (t) => {
  const pages = ["XX________", "____XX____"].map((row) => ({ field: fumen.Field.create(row), comment: "#Q=[](J)L" }));
  const text = fumen.encoder.encode(pages);
  const page = await lab.open(t, `index.html#view=positions&positions.board=${encodeURIComponent(text)}`);
  await shows(page, ["##........"]);
  assert.equal(await page.locator("#queue").inputValue(), "JL");
  await page.getByLabel("Page of the fumen").selectOption("2");
  await shows(page, ["....##...."]);
  await paste(page, text);
  await page.getByText("has 2 pages, and the first is used").waitFor();
  await page.getByLabel("Page of the fumen").selectOption("2");
  await shows(page, ["....##...."]);

  await paste(page, "v110@7eEfYp");
  await page.locator(".row", { hasText: "Open a file" }).getByRole("alert").getByText("v110 is unsupported").waitFor();
  await type(page, "Pieces", "TQ");
  await page.locator(".setup").getByRole("alert").getByText(`"Q" is not a piece`).waitFor();
  assert.equal(await page.locator("#queue").inputValue(), "JL");
  await paste(page, "[[1, 1, 1, 1, 1, 1, 1, 1, 1, 1]]");
  await page.getByText("row 1 from the top of the stack is full").waitFor();
});

test("a refused link says why, and the rest of it can be kept", async (t) => {
  const page = await lab.open(t, "index.html#view=positions&positions.opening=xyz&positions.board=XXX.......");
  await page.getByRole("alert").getByText("is not a piece").waitFor();
  await press(page, "Continue without that setting");
  await shows(page, ["###......."]);
});

test("links from a position spell its rules out, and leave earlier games behind", async (t) => {
  const earlier = "from=old&play.from=old&play.moves=old&play.hold=on";
  const page = await lab.open(t, `index.html#view=positions&positions.board=XXX.......&positions.rows=8&${earlier}`);
  const target = async (name) => new URLSearchParams(await page.getByRole("link", { name }).getAttribute("href"));
  const play = await target("Play this position yourself");
  assert.deepEqual(
    ["randomizer", "hold", "rows", "preview", "board", "opening", "from", "moves"].map((key) =>
      play.get(`play.${key}`),
    ),
    ["uniform", "off", "8", "2", "XXX.......", "TSI", null, null],
  );
  for (const name of ["Let Greedy play from here", "Embed this position"]) {
    const watch = await target(name);
    assert.deepEqual([watch.get("board"), watch.get("rows"), watch.get("from")], ["XXX.......", "8", null]);
  }
});

test("each time that a position is played by hand, the game is new", async (t) => {
  const page = await lab.open(t, "index.html#view=positions&positions.board=XXX.......&positions.rows=8");
  const stack = () =>
    page.locator(".playfield > .well > stack-lab-board").evaluate(({ scene }) => scene.board.join("/"));
  for (let time = 0; time < 2; time++) {
    await page.getByRole("link", { name: "Play this position yourself" }).click();
    await until(async () => (await stack()) === "###.......");
    await press(page, "Start");
    await page.keyboard.press("Space");
    await until(async () => (await stack()).includes("T"));
    await visit(page, "Positions");
  }
});
