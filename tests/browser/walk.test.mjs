// A seeded walk through every view, with changes in mid-game, Back and reloads. Most faults lie between features.
// WALK_SEEDS=2,3,4 and WALK_STEPS=500 make a longer one.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { PLACES, played, press, sleep, startLab, stateOf, until, visit } from "./harness.mjs";

const lab = await startLab();
after(() => lab.close());

const STEPS_A_VIEW = 8;
const STEPS = Number(process.env.WALK_STEPS ?? STEPS_A_VIEW * Object.keys(PLACES).length);
/** These leave the page, or keep every core busy for long. */
const AVOIDED = /^(Import|Open a file|Measure this device|Save the clip|Save the last|Save as|One HTML file|Download)/;

/** Park and Miller's generator. */
function dice(seed) {
  let state = seed;
  return (count) => {
    state = (state * 48271) % 2147483647;
    return state % count;
  };
}

/** Uses one of the controls that a visitor could. It may have gone by then, as it can for them. */
async function useControl(page, roll) {
  const controls = page.locator('main :is(button, summary, select, input[type="range"], a[href^="#"]):visible');
  const [place, choice] = [roll(1e6), roll(1e6)];
  const use = (all, [place, choice, avoided]) => {
    const control = all[place % all.length];
    if (!control || new RegExp(avoided).test(control.textContent.trim())) return "";
    if (control.type === "range") control.value = choice % (Number(control.max) / 2 + 1);
    else if (control.options) control.selectedIndex = choice % control.options.length;
    else control.click();
    if (control.type === "range" || control.options)
      control.dispatchEvent(new Event(control.options ? "change" : "input"));
    return control.id || control.textContent.trim().slice(0, 30);
  };
  return controls.evaluateAll(use, [place, choice, AVOIDED.source]);
}

/** With a stored network, every list of agents offers it, and the Train view has a run to resume. */
async function keepNetwork(page) {
  await visit(page, "Train");
  const buffer = readFileSync("tests/fixtures/network-v1.json");
  await page.locator(".library input[type=file]").setInputFiles({ name: "run.json", mimeType: "text/plain", buffer });
  await page.locator(".list > li").waitFor();
}

/** Switches to a language, and back to English, in which the walk finds its way. */
async function visitLanguage(page, code) {
  for (const next of [code, "en"]) {
    await page.locator("stack-language select").selectOption(next, { force: true });
    await until(async () => (await page.locator(".site-tabs").textContent()).includes("Watch") === (next === "en"));
  }
  return code;
}

/** Makes trouble for any game on show. The game may refuse it, as one that has ended does. */
function sabotage(page, roll) {
  const [method, ...values] = [
    ["deal", "S"],
    ["addGarbage", 2],
    ["toggleCell", roll(10), roll(4)],
  ][roll(3)];
  const apply = (tags, [method, values]) => {
    for (const tag of tags) tag[method](...values).catch(() => {});
    return method;
  };
  return page.locator("stack-lab:visible").evaluateAll(apply, [method, values]);
}

/** A figure that fills the screen covers the navigation, so the visitor leaves it first. */
async function goTo(page, place) {
  if (await page.locator("[data-full-screen]").count()) await page.keyboard.press("Escape");
  await visit(page, place);
}

for (const seed of (process.env.WALK_SEEDS ?? "1").split(",").map(Number)) {
  test(`walk ${seed} ends with a working page, whose link gives the game on screen`, async (t) => {
    const page = await lab.open(t, "#agent=mcts:iterations=8");
    await keepNetwork(page);
    const roll = dice(seed);
    const places = Object.keys(PLACES);
    const trail = [];
    page.on("pageerror", () => t.diagnostic(trail.slice(-8).join(" > ")));
    for (let step = 0; step < STEPS; step++) {
      const kind =
        step % STEPS_A_VIEW === 0 ? "view" : (["back", "reload", "language", "sabotage"][roll(16)] ?? "control");
      if (kind === "view") {
        const place = places[(seed + step / STEPS_A_VIEW) % places.length];
        await goTo(page, place);
        trail.push(place);
      } else if (kind === "control") trail.push(await useControl(page, roll));
      else if (kind === "language") trail.push(kind, await visitLanguage(page, ["ja", "zh"][roll(2)]));
      else if (kind === "sabotage") trail.push(kind, await sabotage(page, roll));
      else if (kind === "reload") trail.push(kind, await page.reload().then(() => ""));
      else if (step > STEPS_A_VIEW) trail.push(kind, await page.goBack().then(() => ""));
      await sleep(120);
    }

    await goTo(page, "Watch");
    await press(page, "Restart");
    await page.locator("stack-lab").evaluate((game) => game.step().then(() => game.step()));
    await played(page, 1);
    await until(() => page.url().includes("autoplay=off") && page.url().includes("from="));
    await sleep(400);
    // A link to the visitor's own network plays only in their own browser.
    const isOwn = page.url().includes("model=own-");
    const fresh = isOwn ? await page.context().newPage() : await lab.open(t, page.url());
    if (isOwn) await fresh.goto(page.url());
    // The walk may have brought code from the Code view, which a new visitor must agree to run.
    if (page.url().includes("agent=code")) press(fresh, "Run this code").catch(() => {});
    await played(fresh, 1).catch(() => assert.fail(`${page.url()} did not play, after ${trail.join(" > ")}`));
    assert.deepEqual(await stateOf(fresh), await stateOf(page), trail.join(" > "));
  });
}
