// The element as a guest on a page.

import assert from "node:assert/strict";
import { isAscii } from "node:buffer";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { played, press, sleep, spyOnWorkers, stacklab, startLab, stateOf, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const GAME = `<stack-lab agent="greedy" seed="42" speed="60" autoplay></stack-lab>`;
const game = (page) => page.locator("stack-lab").first();

async function assertStopped(page, index) {
  await sleep(300);
  const before = await stateOf(page, index);
  await sleep(400);
  assert.deepEqual(await stateOf(page, index), before);
}

test("it does nothing until it is seen, pauses off screen, and keeps the reader's own pause", async (t) => {
  const page = await lab.open(t, lab.host(`<div style="height:3000px"></div>${GAME}`), { init: spyOnWorkers });
  await sleep(500);
  assert.deepEqual(await page.evaluate(() => [window.compiles, window.workers.length]), [0, 0]);
  await game(page).scrollIntoViewIfNeeded();
  await played(page, 5);
  await page.evaluate(() => scrollTo(0, 0));
  await assertStopped(page);
  await game(page).scrollIntoViewIfNeeded();
  await played(page, (await stateOf(page)).pieces + 5);
  await press(page, "Pause");
  await page.evaluate(() => scrollTo(0, 0));
  await sleep(200);
  await game(page).scrollIntoViewIfNeeded();
  await assertStopped(page);
});

test("under reduced motion it starts paused, and even a bare board can be started", async (t) => {
  const page = await lab.open(t, lab.host(GAME.replace("autoplay", `autoplay controls="none"`)), {
    reducedMotion: "reduce",
  });
  await page.getByRole("button", { name: "Play" }).waitFor();
  await assertStopped(page);
  assert.equal((await stateOf(page)).pieces, 0);
  await press(page, "Play");
  await played(page, 3);
});

test("it leaves the page's focus, keys, address, storage and styles alone", async (t) => {
  const style =
    "<style>body { font: italic 40px serif; letter-spacing: 9px; color: red } button, div { display: none }</style>";
  const address = lab.host(
    `${style}<input autofocus><p class="hint">Host</p>${GAME.replace("autoplay", `autoplay controls="all"`)}`,
  );
  const page = await lab.open(t, address);
  await played(page, 5);
  await page.keyboard.type("p x");
  assert.equal(await page.locator("input").first().inputValue(), "p x");
  await page
    .getByLabel("Agent", { exact: true })
    .evaluate((picker) => Object.assign(picker, { value: "uct" }).dispatchEvent(new Event("change")));
  await until(async () => (await game(page).getAttribute("agent")) === "uct");
  assert.deepEqual(
    await page.evaluate(() => [location.href, scrollY, localStorage.length, sessionStorage.length, document.cookie]),
    [address, 0, 0, 0, ""],
  );
  const look = (element) => ["fontSize", "fontStyle", "letterSpacing"].map((name) => getComputedStyle(element)[name]);
  assert.deepEqual(await page.locator(".frame").evaluate(look), ["14px", "normal", "normal"]);
  assert.deepEqual(await page.getByText("Host").evaluate(look), ["40px", "italic", "9px"]);
});

test("it fits 280 px, has its height before it starts, and follows the theme and its variables", async (t) => {
  for (const controls of ["none", "", "c why", "all"]) {
    const tag = `<stack-lab agent="uct" rows="12" preview="5" hold autoplay speed="60"
      controls="${controls}" style="width:280px"></stack-lab>`;
    const page = await lab.open(t, lab.host(`<div style="height:3000px"></div>${tag}`));
    await page.locator(".frame").waitFor();
    const { height } = await game(page).boundingBox();
    await game(page).scrollIntoViewIfNeeded();
    await played(page, 10);
    assert.equal((await game(page).boundingBox()).height, height, controls);
    assert.deepEqual(
      await game(page).evaluate(
        (game) =>
          [game, ...game.shadowRoot.querySelectorAll(".why-body")].filter((box) => box.scrollWidth > box.clientWidth)
            .length,
      ),
      0,
      controls,
    );
  }
  const page = await lab.open(t, lab.host(`<style>html { color-scheme: light dark }</style>${GAME}`), {
    colorScheme: "dark",
  });
  const background = () => page.locator(".frame").evaluate((frame) => getComputedStyle(frame).backgroundColor);
  assert.equal(await background(), "rgb(18, 20, 27)");
  await game(page).evaluate((game) => game.setAttribute("theme", "light"));
  assert.equal(await background(), "rgb(255, 255, 255)");
  await page.evaluate(() => document.body.style.setProperty("--stacklab-background", "rgb(1, 2, 3)"));
  assert.equal(await background(), "rgb(1, 2, 3)");
});

test("ten are independent, share one compile and a few workers, and leave none behind", async (t) => {
  const tag = (seed) =>
    `<stack-lab agent="${seed === 9 ? "<i>x</i>" : "greedy"}" seed="${seed}" rows="8"
      queue="${"TIO".repeat(seed + 1)}" speed="60" autoplay></stack-lab>`;
  const listen = `<script>errors = []; addEventListener("error", (event) => errors.push(event.message), true)</script>`;
  const grid = "display:grid;grid-template-columns:repeat(5,1fr);--stacklab-board-height:150px";
  const body = `${listen}<div style="${grid}">${[...Array(10).keys()].map(tag).join("")}</div>`;
  const page = await lab.open(t, lab.host(body), { init: spyOnWorkers });
  for (let seed = 0; seed < 9; seed++) {
    await played(page, 3 * (seed + 1), seed);
    assert.deepEqual(
      await stateOf(page, seed),
      stacklab(["play", "--agent", "greedy", "--rows", 8, "--queue", "TIO".repeat(seed + 1)]),
    );
  }
  await page.getByRole("alert").getByText('unknown agent "<i>x</i>"').waitFor();
  const [compiles, workers, errors] = await page.evaluate(() => [
    window.compiles,
    window.workers.length,
    window.errors,
  ]);
  assert.ok(
    compiles === 1 && workers <= 4 && errors.length === 1 && errors[0].includes("unknown agent"),
    `${[compiles, workers, errors]}`,
  );
  await page.evaluate(() => document.querySelector("main").remove());
  await until(() => page.workers().length === 0, 5000);
});

test("it survives being hidden, moved, removed and put back", async (t) => {
  const page = await lab.open(t, lab.host(GAME));
  await played(page, 20);
  const element = await game(page).elementHandle();
  await element.evaluate((game) => game.style.setProperty("display", "none"));
  await assertStopped(page);
  const { pieces } = await stateOf(page);
  await element.evaluate((game) => [game.style.removeProperty("display"), document.body.prepend(game)]);
  assert.ok((await stateOf(page)).pieces >= pieces);
  await played(page, pieces + 5);
  await element.evaluate((game) => game.remove());
  await until(() => page.workers().length === 0, 5000);
  await element.evaluate((game) => document.body.append(game));
  await played(page, 5);
});

test("hidden hides it and stops it, even with the inline style of an old snippet", async (t) => {
  const page = await lab.open(t, lab.host(GAME.replace("autoplay", `autoplay style="display:block;min-height:400px"`)));
  await played(page, 2);
  await game(page).evaluate((game) => game.toggleAttribute("hidden"));
  assert.equal(await game(page).boundingBox(), null);
  await assertStopped(page);
});

test("its text is whole on a page that is not in UTF-8", async (t) => {
  const page = `<!doctype html><script src="/stacklab.js"></script><stack-lab agent="greedy" show="why"></stack-lab>`;
  const address = lab.server.add(page, { "content-type": "text/html; charset=windows-1252" });
  await (await lab.open(t, address)).getByText("moves · Greedy").waitFor();
  // A server need not say what a script is encoded in, so no file may depend on that.
  for (const name of readdirSync("dist").filter((name) => name.endsWith(".js"))) {
    assert.ok(isAscii(readFileSync(`dist/${name}`)), name);
  }
});

test("with loop, a lost game is followed by the next seed's", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab agent="random" seed="5" speed="max" loop></stack-lab>`));
  const games = await game(page).evaluate(
    (game) =>
      new Promise((resolve) => {
        const ended = [];
        game.addEventListener("gameover", ({ detail }) => ended.push(detail) === 2 && resolve(ended));
        game.play();
      }),
  );
  assert.deepEqual(
    games,
    [5, 6].map((seed) => stacklab(["play", "--agent", "random", "--seed", seed])),
  );
});

test("the manual's HTML examples play", async (t) => {
  const pages = ["README.md", "docs/embedding.md"].map((name) => readFileSync(name, "utf8")).join("");
  const examples = [...pages.matchAll(/```html\n(.*?)```/gs)].map(([, example]) => example);
  assert.ok(examples.length >= 3);
  for (const example of examples) {
    const page = await lab.open(t, lab.host(example));
    await game(page).evaluate((game) => game.step());
    await played(page, 1);
    assert.equal(await page.getByRole("alert").count(), 0);
  }
});
