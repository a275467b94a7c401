// The Code view, and own code as a player in the others.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { downloaded, flags, HANG_LIMIT, played, press, stacklab, startLab, type, until, visit } from "./harness.mjs";

const lab = await startLab();
after(() => lab.close());

const DELLACHERIE = `const weights = { holes: -4 };
function score({ features: f }) {
  const rest = -f.landing_height + f.eroded_cells - f.row_transitions - f.column_transitions - f.cumulative_wells;
  return { "<b>gaps</b>": weights.holes * f.holes, rest };
}`;

const editor = (page) => page.getByRole("textbox", { name: "Your agent's code" });
const textOf = async (page) => (await page.locator(".cm-line").allInnerTexts()).join("\n");
const file = (name, text, encoding) => ({ name, mimeType: "text/javascript", buffer: Buffer.from(text, encoding) });

const holesIn = (text) => Number(text.match(/holes: ([-\d.e]+)/)[1]);
const linesOf = (seeds) =>
  seeds.map((seed) => stacklab(["play", "--agent", "greedy:weights=dellacherie", ...flags({ seed, rows: 7 })]).lines);
const agentNames = async (page) =>
  (await page.getByLabel("Open", { exact: true }).locator("option").allTextContents()).filter(
    (name) => !name.startsWith("Example"),
  );

/** The old and the new figure of the test that ends tuning. */
async function testFigures(page) {
  const figures = page.locator(".tuning-result b");
  await figures.first().waitFor({ timeout: HANG_LIMIT });
  return (await figures.allInnerTexts()).map(Number);
}

/** Another tab of the same browser. */
async function otherTab(page, fragment) {
  const tab = await page.context().newPage();
  await tab.goto(page.url().replace(/#.*/, "") + fragment);
  return tab;
}

async function write(page, code) {
  await editor(page).press("ControlOrMeta+a");
  await page.keyboard.insertText(code);
}

test("a visitor writes an agent, mends it, compares it and sends it to a fresh browser", async (t) => {
  const page = await lab.open(t, "#view=code");
  await played(page, 2);
  await write(page, DELLACHERIE.replace("f.holes", "f.holes.of.mine"));
  await page.reload();
  await page.locator(".writing").getByText("Line 4: TypeError").waitFor();
  await page.locator(".cm-lint-marker-error").waitFor();
  await write(page, DELLACHERIE);
  await type(page, "Name", "Mine, <i>all</i>");
  await page.locator(".contributions").getByText("<b>gaps</b>").waitFor();
  await page.locator(".why .heading").getByText("Mine, <i>all</i>").waitFor();

  await type(page, "holes", "−0,5");
  await until(async () => (await textOf(page)).startsWith("const weights = { holes: -0.5 };"));
  await type(page, "holes", "-4");
  await until(async () => (await textOf(page)) === DELLACHERIE);
  assert.equal(readFileSync(await downloaded(page, "Export"), "utf8"), DELLACHERIE);

  const link = await page.locator("stack-share").evaluate((button) => button.link());
  await press(page, "Compare it with Greedy");
  await type(page, "Games", 10);
  assert.ok(!page.url().includes("code.agent"));
  await press(page, "Play many games");
  const games = flags({ rows: 7, games: 10, seed: 1 });
  const [{ mean_lines }] = stacklab(["arena", "--agent", "greedy:weights=dellacherie", ...games]).results;
  const row = page.locator(".results tbody tr", { hasText: "Mine, <i>all</i>" }).first();
  await row.getByText("10 games").waitFor();
  assert.ok(Math.abs(Number(await row.locator("b").innerText()) / mean_lines - 1) < 0.01);
  await visit(page, "Positions");
  await page.locator(".card", { hasText: "Your code" }).locator("li").first().waitFor();

  const fresh = await lab.open(t, link);
  await fresh.getByText("This code came from a link or a file.").waitFor();
  await fresh.reload();
  await until(async () => (await textOf(fresh)) === DELLACHERIE);
  assert.equal(await fresh.locator("iframe, stack-lab").count(), 0);
  await press(fresh, "Run this code");
  await played(fresh, 2);
  assert.equal(await fresh.getByLabel("Name").inputValue(), "Mine, <i>all</i>");

  const spec = link.match(/code\.agent=([^&]*)/)[1];
  for (const address of [`#agent=${spec}`, `embed.html#agent=${spec}`]) {
    const reader = await lab.open(t, address);
    assert.equal(await reader.getByRole("dialog").locator("pre").innerText(), DELLACHERIE);
    const hiddenWidth = await reader.locator("dialog pre").evaluate((code) => code.scrollWidth - code.clientWidth);
    assert.equal(hiddenWidth, 0);
    await press(reader, "Don't run it");
    await reader.getByText("was not run").waitFor();
    assert.equal(await reader.locator("iframe").count(), 0);
    await reader.reload();
    await press(reader, "Run this code");
    await played(reader, 2);
    await reader.close();
  }

  const post = await lab.open(t, lab.server.add(`<iframe src="/embed.html#agent=${spec}" height="400"></iframe>`));
  await post.frameLocator("iframe").getByRole("dialog").waitFor();
  assert.equal(await post.evaluate(() => document.activeElement.localName), "body", "a frame leaves the focus alone");
  await press(post.frameLocator("iframe"), "Run this code");
  await played(post.frameLocator("iframe"), 1);
  await post.close();

  await fresh.getByRole("link", { name: "Embed your agent" }).click();
  await fresh.getByText("ask before they run it").waitFor();
  const alone = await lab.open(t, lab.server.add(readFileSync(await downloaded(fresh, "One HTML file"), "utf8")));
  await alone.route("**/*.js", (route) => route.abort());
  await alone.reload();
  await played(alone, 2);
});

test("stored code and a spec of the first format open whole, and one's own code is not asked about", async (t) => {
  const { storage, spec } = JSON.parse(readFileSync("tests/fixtures/versus-and-code-v1.json", "utf8"));
  const init = `if (self === top && location.host) Object.assign(localStorage, ${JSON.stringify(storage)})`;
  const page = await lab.open(t, `#agent=${spec}`, { init });
  await played(page, 1);
  for (const name of ["Dig", "Score"]) {
    await press(page, name);
    await page.getByRole("button", { name, pressed: true }).waitFor();
    assert.match(await page.locator("stack-lab").evaluate((game) => game.agent), /^code:/, "a goal keeps own code");
  }
  await visit(page, "Code");
  await until(async () => (await textOf(page)) === JSON.parse(storage["stacklab.code.a-1"]).source);
  assert.equal(await page.getByLabel("Name").inputValue(), "Low");
});

test("a tuning run outlasts typing and a reload, is shared as it stands, and writes weights that win", async (t) => {
  const page = await lab.open(t, "#view=code");
  const poor = `const weights = { holes: 1 / 2, height: 1 };
const score = ({ features: f }) => weights.holes * f.holes + weights.height * f.landing_height;`;
  await write(page, poor);
  await page.getByLabel("bumps", { exact: true }).waitFor({ state: "detached" });
  await page.getByLabel("Tune by").selectOption("genetic");
  await press(page, "Tune");
  const steps = async (state) => Number((await page.getByText(new RegExp(`^${state}: `)).innerText()).match(/\d+/));
  await until(() => steps("Tuning"), HANG_LIMIT);
  await editor(page).press("ControlOrMeta+End");
  await page.keyboard.insertText(" // typed");
  const typed = `${poor} // typed`;
  await page.getByRole("link", { name: "Watch your agent" }).waitFor();
  const stepsBefore = await steps("Tuning");

  const [link, compared, holes] = await page.evaluate(() => [
    document.querySelector("stack-share").link(),
    [...document.links].find((link) => link.textContent === "Watch your agent").href,
    Number(document.querySelector("#own-0-holes").value),
  ]);
  assert.notEqual(holes, 0.5);
  assert.ok(decodeURIComponent(compared).includes(`,holes=${holes},`));
  await page.reload();
  assert.ok((await steps("Paused")) >= stepsBefore);
  assert.equal(await textOf(page), typed);
  const fresh = await lab.open(t, link);
  await editor(fresh).waitFor();
  assert.equal(holesIn(await textOf(fresh)), holes);
  await fresh.close();

  const stepsAtPause = await steps("Paused");
  await press(page, "Continue tuning");
  await until(async () => (await steps("Tuning")) > stepsAtPause, HANG_LIMIT);
  await press(page, "Stop and keep");
  const [old, tuned] = await testFigures(page);
  assert.ok(tuned > old + 1, `${old} to ${tuned}`);
  assert.ok(holesIn(await textOf(page)) < 0);
  assert.ok((await textOf(page)).endsWith("// typed"));
  await page.reload();
  await press(page, "Undo");
  await until(async () => (await textOf(page)) === typed);
});

test("code's own tuner gets the fitness of its seeds' games, and weights that lose stay out of the code", async (t) => {
  const page = await lab.open(t, "#view=code", { viewport: { width: 390, height: 780 } });
  const { y, height } = await page.locator("stack-lab-board").boundingBox();
  assert.ok(y + height <= 780, `a phone's first screen has the board, which ends at ${y + height}`);
  const code = `${DELLACHERIE}
    async function tune(lab) {
      const [good, bad] = await lab.fitness([{ holes: -4 }, { holes: 9 }], [5, 6]);
      return { holes: bad < good ? good : 0 };
    }`;
  await write(page, code);
  await page.getByLabel("Tune by").selectOption("My tune()");
  await press(page, "Tune");
  const [old, tuned] = await testFigures(page);
  assert.ok(tuned < old);
  await page.getByText("The new weights are worse.").waitFor();
  assert.equal(await textOf(page), code);
  await press(page, "Use the new weights anyway");
  const [first, second] = linesOf([5, 6]);
  const mean = Number(((first + second) / 2).toPrecision(3));
  await until(async () => holesIn(await textOf(page)) === mean);
});

test("a class grows by each import and outlasts a reload, and its marks are of the seeds on show", async (t) => {
  const page = await lab.open(t, "#view=code");
  const handIn = (...files) => page.locator(".class input[type=file]").setInputFiles(files);
  const marksOnShow = page.locator(".marks td b");
  const weights = { landing_height: -1, eroded_cells: 1, row_transitions: -1, column_transitions: -1, holes: -4 };
  await page.getByText("Mark a class").click();
  await type(page, "Seeds", "5-6, 5");
  await handIn(
    file("=Ada.js", DELLACHERIE),
    file("Bo.js", "function score(move) {\n  return move.a.b;\n}"),
    file("Cy.js.txt", `\ufeff${DELLACHERIE.replaceAll("\n", "\r\n")}`, "utf16le"),
    file("Di.js", "function score( {"),
    file("Ed.js", DELLACHERIE.padEnd(30_000)),
  );
  await page.getByRole("button", { name: "Run 5 agents" }).waitFor();
  await handIn(
    file("Cy.js.txt", DELLACHERIE),
    file("Di.js", "const score = () => ({});"),
    file("Fay.js", ""),
    file("Gil.py", "def score(move):\n  return 0"),
    file("Hal.js", "const weights = { a: 1, a: 2 }, score = () => weights.a;"),
    file("w.json.txt", JSON.stringify({ version: 1, weights: { ...weights, cumulative_wells: -1 } })),
  );
  await page.getByText("The class already has these files: Cy.js.txt.").waitFor();
  await press(page, "Run 10 agents");
  await page.getByRole("button", { name: "Run 10 agents" }).waitFor({ timeout: HANG_LIMIT });

  await page.reload();
  const [, ...rows] = readFileSync(await downloaded(page, "Export the table"), "utf8")
    .trim()
    .split("\r\n");
  const lines = linesOf([5, 6]);
  const marks = `${(lines[0] + lines[1]) / 2},0,"","research",7,5000,${lines}`;
  assert.deepEqual([rows[0], rows[2], rows[9]], [`"'=Ada",${marks}`, `"Cy",${marks}`, `"w.json.txt",${marks}`]);
  assert.match(rows[1], /^"Bo","","","Line 2: TypeError/);
  assert.match(rows[3], /^"Di","","","Line 1: SyntaxError/);
  assert.match(rows[4], /^"Di \(2\)","","","Line 1: .*score/);
  assert.match(rows[5], /^"Ed.js","","","code may be at most 20000 bytes/);
  assert.match(rows[6], /^"Fay.js","","","this file is empty/);
  assert.match(rows[7], /^"Gil.py","","","this file is Python/);
  assert.match(rows[8], /^"Hal","","","Line 1: .*weight/);

  await page.getByText("2 games each, on seeds 5-6, 5: 7 rows, at most 5,000 pieces").waitFor();
  for (const [label, other, same] of [
    ["Seeds", "5-7", "5 6"],
    ["Board height", 6, 7],
    ["Piece cap", 100, 5000],
  ]) {
    await type(page, label, other);
    await until(async () => (await marksOnShow.count()) === 0);
    await type(page, label, same);
    await until(async () => (await marksOnShow.count()) === 3);
  }
  await press(page, "Remove all");
  await press(page, "Put back");
  await until(async () => (await marksOnShow.count()) === 3);
  await page.getByLabel("Game", { exact: true }).selectOption("modern");
  await until(async () => (await marksOnShow.count()) === 0);
});

test("no text is lost to a bad file, a deletion, another tab or full storage", async (t) => {
  const page = await lab.open(t, "#view=code");
  const [older, newer, unstored] = ["older", "newer", "unstored"].map((word) => `${DELLACHERIE} // ${word}`);
  await page
    .locator(".library input[type=file]")
    .setInputFiles([file("Bad.js", "// café", "latin1"), file("Bo.js", DELLACHERIE), file("Ada.js", older)]);
  await page.getByText("Bad.js was not imported: this is not UTF-8").waitFor();
  assert.deepEqual((await agentNames(page)).sort(), ["Ada", "Bo"]);

  await until(() => page.url().includes("code.id"));
  const other = await otherTab(page, "#view=code");
  await other.getByLabel("Open", { exact: true }).selectOption({ label: "Ada" });
  await press(page, "Delete");
  await until(async () => (await agentNames(other)).length === 1);
  await write(other, newer);
  await until(async () => (await agentNames(page)).includes("Ada"));
  await press(page, "Bring it back");
  await until(async () => (await textOf(page)) === older);
  await until(async () => (await agentNames(other)).includes("Ada (restored)"));
  assert.equal(await textOf(other), newer);
  await other.close();

  for (const left of [2, 1]) {
    await press(page, "Delete");
    await until(async () => (await agentNames(page)).length === left);
  }
  // The address is written a few times a second, and a reload of an older one would import its agent again.
  const open = await page.getByLabel("Open", { exact: true }).inputValue();
  await until(() => page.url().includes(`code.id=${open}`));
  await page.reload();
  await page.getByText("Deleted agents").click();
  for (const count of [2, 3]) {
    await press(page, "Restore");
    await until(async () => (await agentNames(page)).length === count);
  }
  assert.equal(await textOf(page), older);

  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(key++, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await write(page, unstored.padEnd(1000, "."));
  await page.getByText("This browser could not save your code.").waitFor();
  await page.reload();
  await until(async () => (await textOf(page)).startsWith(unstored));
  await page.getByLabel("Open", { exact: true }).selectOption({ label: "Ada (restored)" });
  await until(async () => (await textOf(page)) === older);
});

test("code that was running when its tab crashed waits for a click, in every view", async (t) => {
  const page = await lab.open(t, "#view=code");
  await write(page, DELLACHERIE);
  await page.locator(".contributions").getByText("<b>gaps</b>").waitFor();
  const watching = await page.getByRole("link", { name: "Watch your agent" }).getAttribute("href");
  const beside = await otherTab(page, "#view=code");
  await played(beside, 1);
  await beside.close();

  const session = await page.context().newCDPSession(page);
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  const reopened = await otherTab(page, watching);
  await reopened.getByRole("dialog").getByText("crashed").waitFor();
  await press(reopened, "Don't run it");
  await visit(reopened, "Code");
  await reopened.getByText("The page crashed while this code was running").waitFor();
  assert.equal(await reopened.locator("iframe").count(), 0);
  await press(reopened, "Run this code");
  await played(reopened, 1);
  await reopened.reload();
  await played(reopened, 1);
});

test("a stored run, class and deleted agent of the first format open whole", async (t) => {
  const storage = readFileSync("tests/fixtures/code-view-v1.json", "utf8");
  const init = `if (self === top && location.host) Object.assign(localStorage, ${storage})`;
  const page = await lab.open(t, "#view=code", { init });
  await page.getByText("2 games each, on seeds 5-6: 6 rows, at most 100 pieces").waitFor();
  assert.equal(await page.locator(".marks td b").count(), 2);
  await page.getByText(/^Paused: 1 step/).waitFor();
  await press(page, "Continue tuning");
  await page.getByText(/^Tuning: ([2-9]|\d\d+) steps/).waitFor({ timeout: HANG_LIMIT });
  await page.getByText("Deleted agents").click();
  await press(page, "Restore");
  await page.getByText("Your code now has the new weights.").waitFor();
  await press(page, "Undo");
  await until(async () => holesIn(await textOf(page)) === 1);
});
