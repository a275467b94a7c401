import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  downloaded,
  played,
  press,
  sleep,
  spyOnWorkers,
  stacklab,
  startLab,
  startServer,
  stateOf,
  until,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const GAME = `<stack-lab agent="greedy" seed="42" speed="60" autoplay></stack-lab>`;
const policy = (text) => ({ "content-security-policy": text });
const game = (page) => page.locator("stack-lab").first();

async function assertStopped(page, index) {
  await sleep(300);
  const before = await stateOf(page, index);
  await sleep(400);
  assert.deepEqual(await stateOf(page, index), before);
}

test("it plays from another origin with one request, even if served as octet-stream", async (t) => {
  const requests = [];
  const other = await startServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { "content-type": "application/octet-stream" }).end(readFileSync("dist/stacklab.js"));
  });
  t.after(other.close);
  const page = await lab.open(t, lab.host(GAME, { script: `${other.origin}/stacklab.js` }));
  await played(page, 5);
  assert.ok(page.workers().length > 0);
  assert.deepEqual(requests, ["/stacklab.js"]);
  assert.deepEqual(
    await page.evaluate(() =>
      performance
        .getEntriesByType("resource")
        .map(({ name }) => name)
        .filter((name) => !name.endsWith(".svg")),
    ),
    [`${other.origin}/stacklab.js`],
  );
});

test("it plays from a file, under a sub-path, in a sandboxed frame, and when loaded twice", async (t) => {
  for (const address of [
    pathToFileURL(resolve("dist/index.html")).href,
    pathToFileURL(resolve("dist/uct-constant.html")).href,
    "some/sub/path/",
    lab.host(`<script src="/stacklab.js"></script>${GAME}`),
  ]) {
    const page = await lab.open(t, address);
    await played(page, 2);
    await page.close();
  }
  const page = await lab.open(
    t,
    lab.server.add(`<iframe sandbox="allow-scripts" src="${lab.host(GAME)}" height="600"></iframe>`),
  );
  await played(page.frameLocator("iframe"), 5);
});

test("under a content security policy it plays if it can, and otherwise names the directive", async (t) => {
  for (const options of [
    { headers: policy("default-src 'self'") },
    { headers: policy("default-src 'self'"), attributes: `data-worker="/stacklab-worker.js"` },
    { headers: policy("default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:") },
  ]) {
    const page = await lab.open(t, lab.host(GAME.replace("autoplay", `autoplay controls="all"`), options));
    await played(page, 5);
    assert.ok((await page.locator("canvas").boundingBox()).height > 300, "its styles apply");
    await page.close();
  }
  for (const [text, directive] of [
    ["script-src 'self'; worker-src blob:", "'wasm-unsafe-eval'"],
    ["script-src 'self' 'wasm-unsafe-eval'; worker-src 'none'", "Add worker-src blob:"],
  ]) {
    const page = await lab.open(t, lab.host(GAME, { headers: policy(text) }));
    await page.getByRole("alert").getByText(directive).waitFor();
    assert.match(await page.locator(".board-text").textContent(), /TTT/, "a still picture shows");
  }
  const page = await lab.open(t, lab.host(GAME), { init: () => delete globalThis.WebAssembly });
  await page.getByRole("alert").getByText("needs WebAssembly").waitFor();
});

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
    const tag = `<stack-lab agent="uct" rows="12" preview="5" hold autoplay speed="60" controls="${controls}" style="width:280px"></stack-lab>`;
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
  const page = await lab.open(t, lab.host(GAME), { colorScheme: "dark" });
  const background = () => page.locator(".frame").evaluate((frame) => getComputedStyle(frame).backgroundColor);
  assert.equal(await background(), "rgb(18, 20, 27)");
  await game(page).evaluate((game) => game.setAttribute("theme", "light"));
  assert.equal(await background(), "rgb(255, 255, 255)");
  await page.evaluate(() => document.body.style.setProperty("--stacklab-background", "rgb(1, 2, 3)"));
  assert.equal(await background(), "rgb(1, 2, 3)");
});

test("ten are independent, share one compile and a few workers, and leave none behind", async (t) => {
  const tag = (seed) =>
    `<stack-lab agent="${seed === 9 ? "<i>x</i>" : "greedy"}" seed="${seed}" rows="8" queue="${"TIO".repeat(seed + 1)}" speed="60" autoplay></stack-lab>`;
  const listen = `<script>errors = []; addEventListener("error", (event) => errors.push(event.message), true)</script>`;
  const body = `${listen}<div style="display:grid;grid-template-columns:repeat(5,1fr);--stacklab-board-height:150px">${[...Array(10).keys()].map(tag).join("")}</div>`;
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

test("each thing that the Embed view hands out plays the same game", async (t) => {
  const page = await lab.open(
    t,
    "index.html#view=embed&agent=uct:c=2&seed=9&rows=8&speed=60&board=XXX..X..XX&opening=TT",
  );
  await page.getByLabel("The C slider").check();
  await page.getByLabel("Start by itself").uncheck();
  await page.locator(".preview").getByLabel("Exploration constant C, slider").waitFor();
  const snippet = (id) => page.locator(`#${id}-snippet`).inputValue();
  assert.match(await snippet("script"), /src="http:[^"]+\/stacklab-\d+\.\d+\.\d+\.js"/);
  const file = join(lab.folder, "single.html");
  writeFileSync(file, readFileSync(await downloaded(page, "One HTML file")));
  assert.equal(
    readFileSync(await downloaded(page, "The script, to host yourself"), "utf8"),
    readFileSync("dist/stacklab.js", "utf8"),
  );

  const blog = await startServer();
  t.after(blog.close);
  const expected = await page.evaluate(() =>
    Stacklab.play({ agent: "uct:c=2", seed: 9, rows: 8, board: "XXX..X..XX", opening: "TT", pieces: 6 }),
  );
  for (const host of [
    await lab.open(t, blog.add(await snippet("script"))),
    (await lab.open(t, blog.add(await snippet("iframe")))).frameLocator("iframe"),
    await lab.open(t, pathToFileURL(file).href),
  ]) {
    await host.getByLabel("Exploration constant C, slider").waitFor();
    await game(host).evaluate((game) => Promise.all([1, 2, 3, 4, 5, 6].map(() => game.step())));
    assert.deepEqual(await stateOf(host), expected);
  }

  const decode = async (button, type) => {
    const data = [...readFileSync(await downloaded(page, button))];
    return page.evaluate(
      async ([bytes, type]) => {
        const decoder = new ImageDecoder({ data: new Uint8Array(bytes), type });
        const { image } = await decoder.decode();
        return [image.displayWidth, decoder.tracks.selectedTrack.frameCount];
      },
      [data, type],
    );
  };
  assert.deepEqual(
    [await decode("PNG", "image/png"), await decode("Animated GIF", "image/gif")],
    [
      [480, 1],
      [200, 241],
    ],
  );
});

test("text from a link stays text in a snippet", async (t) => {
  const text = `"><b id='x'>&amp;</script>`;
  const page = await lab.open(t, `index.html#view=embed&agent=${encodeURIComponent(text)}`);
  await page.getByRole("alert").waitFor();
  const parsed = await page.evaluate(() => {
    const parse = (id) => new DOMParser().parseFromString(document.getElementById(id).value, "text/html");
    const [script, frame] = [parse("script-snippet"), parse("iframe-snippet")];
    return [
      script.querySelector("stack-lab").getAttribute("agent"),
      script.body.querySelectorAll("*").length,
      frame.body.querySelectorAll("*").length,
    ];
  });
  assert.deepEqual(parsed, [text, 1, 1]);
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
