import assert from "node:assert/strict";
import { after, test } from "node:test";
import fumen from "tetris-fumen";
import { played, press, stacklab, startLab, stateOf, type, until } from "./harness.mjs";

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

  await until(async () => (await page.locator(".verdicts .thumbnail").count()) === 18);
  const { candidates, choice } = stacklab(
    ["analyze", "--board", "-", "--piece", "O", "--rows", 8, "--agent", "greedy"],
    board.join("\n"),
  );
  await page
    .locator(".verdicts section", { hasText: "Let Greedy" })
    .getByText(`1. ${candidates[choice].score.toFixed(2)}`)
    .waitFor();
  await page.getByRole("link", { name: "Let Greedy play on" }).click();
  await played(page, 1);
  assert.ok((await stateOf(page)).lines >= 2);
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
