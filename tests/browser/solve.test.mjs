// The Positions view's solver of perfect clears, and its positions under TETR.IO's rules.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { press, sleep, spyOnWorkers, startLab, type, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

function addressOf(settings) {
  const pairs = Object.entries({ mode: "modern", ...settings }).map(([key, value]) => `positions.${key}=${value}`);
  return `index.html#view=positions&${pairs.join("&")}&end`;
}

const says = (page, text) => page.locator(".solve").getByText(text).waitFor();

test("the opener has its known chance, which a link repeats, and its own pieces have solutions", async (t) => {
  const page = await lab.open(t, "index.html#view=positions");
  await page.getByRole("link", { name: "a perfect clear" }).click();
  await says(page, "711 of 840 queues (84.6%)");
  await page.locator(".verdicts").getByText("Perfect clear in 4 pieces.").first().waitFor();
  assert.equal(await page.locator("stack-positions .notice").count(), 0, "the pattern is no setting of the position");
  await type(page, "Queue or pattern", "I,[TJSO]!");
  await says(page, "of 24 queues");
  await page.reload();
  await says(page, "of 24 queues");

  await type(page, "Queue or pattern", "");
  await says(page, /^\d+ solutions?\./);
  const solution = page.locator(".solutions li").first();
  assert.match(await solution.innerText(), /^([ITJSO] ){3}[ITJSO]$/);
  const fills = await solution.locator("path").evaluateAll((cells) => cells.map((cell) => cell.getAttribute("fill")));
  assert.deepEqual([fills.length, new Set(fills).size], [40, 5]);
  await type(page, "Pieces", "OOOO");
  await says(page, "These pieces make no perfect clear.");
  assert.equal(await page.locator(".solutions").count(), 0);
});

test("a refused pattern or height stays in its field, with the cause", async (t) => {
  const page = await lab.open(t, addressOf({ board: "XXXXXX..../XXXXXX....", pattern: "OO", lines: 99 }));
  await says(page, /lines must be .* 8/);
  await page.getByLabel("Within lines").selectOption("1");
  await says(page, "the stack is 2 rows high");
  await page.getByLabel("Within lines").selectOption("2");
  await says(page, "1 solution.");
  for (const [pattern, cause] of [
    ["<b>", '"<" is not a piece'],
    ["*!*!", /at most 250,?000 queues/],
  ]) {
    await type(page, "Queue or pattern", pattern);
    await page.locator(".solve-fields + .error", { hasText: cause }).waitFor();
    assert.equal(await page.getByLabel("Queue or pattern").inputValue(), pattern);
    assert.equal(await page.locator(".solutions").count(), 0);
  }
});

test("a long search shows its progress and can be stopped, and another position drops it", async (t) => {
  const page = await lab.open(t, addressOf({ board: "", pattern: "SZSZSZSZ,*!", lines: 6 }), {
    init: spyOnWorkers,
  });
  await says(page, /% searched, with [\d,]+ of 5,040 queues solved so far/);
  await press(page, "Stop");
  await says(page, "Stopped.");
  const slices = () => page.evaluate(() => calls.advance);
  const stoppedAt = await slices();
  await sleep(200);
  assert.equal(await slices(), stoppedAt);
  await press(page, "Start again");
  await until(async () => (await slices()) > stoppedAt);
  // One filled cell leaves no multiple of four to fill.
  await page.locator(".canvas-editor").press("Space");
  await says(page, "0 of 5,040 queues (0.0%)");
  await says(page, "a multiple of four");
});

test("under TETR.IO's rules back-to-back is a count, and any piece spins", async (t) => {
  const board = "XXXX..XXXX/XXX..XXXXX/XXXXXXXXX.";
  const page = await lab.open(t, addressOf({ ruleset: "tetrio", board, opening: "S", hold: "off", b2b: 6 }));
  await page
    .locator(".verdicts section", { hasText: "Let Greedy" })
    .getByText(/S-spin double/)
    .first()
    .waitFor();
  assert.equal(await page.locator("#position-b2b").inputValue(), "6");
  await page.getByLabel("Game", { exact: true }).selectOption("cheese");
  await until(() => /positions.mode=cheese/.test(page.url()));
  assert.match(page.url(), /positions.ruleset=tetrio/);
  assert.match(
    await page.getByRole("link", { name: "Play this position yourself" }).getAttribute("href"),
    /play.ruleset=tetrio/,
  );
});
