// The links and the browser storage that version 0.2.0 made still open, whole.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { startLab, stateOf, step, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const released = JSON.parse(readFileSync("tests/fixtures/site-0.2.0.json", "utf8"));

/** A page whose storage is the released one, and a way to follow a link in it. */
async function visit(t) {
  const init = `if (location.host && !localStorage.length) Object.assign(localStorage, ${JSON.stringify(released.storage)})`;
  const page = await lab.open(t, "icon.svg", { init, reducedMotion: "reduce" });
  return async (fragment) => {
    await page.goto("about:blank");
    await page.goto(`${lab.server.origin}/index.html${fragment}`);
    return page;
  };
}

test("a link to a paused game opens on its position, and plays on as it did", async (t) => {
  const follow = await visit(t);
  for (const { fragment, opens, later } of released.games) {
    const page = await follow(fragment);
    await until(async () => (await stateOf(page))?.pieces === opens.pieces);
    assert.deepEqual(await stateOf(page), opens);
    await step(page, later.pieces - opens.pieces);
    assert.deepEqual(await stateOf(page), later);
  }
});

test("saved comparisons, a personal best and saved code are all still there", async (t) => {
  const follow = await visit(t);
  for (const { fragment, figures } of released.comparisons) {
    const page = await follow(fragment);
    await page.getByText("Measured by Stacklab 0.2.0").waitFor();
    assert.deepEqual(await page.locator("table.results").first().locator("b").allTextContents(), figures);
  }
  await (await follow(released.play.fragment)).getByText("Your best: 11 pieces.").waitFor();
  for (const fragment of [released.code.fragment, "#view=code"]) {
    await (await follow(fragment)).locator(".cm-content").getByText(released.code.text).waitFor();
  }
});
