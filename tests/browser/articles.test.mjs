import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { after, test } from "node:test";
import { isDeepStrictEqual } from "node:util";
import { ARTICLES, articleFile, articlePage } from "../../www/build/articles.mjs";
import { LANGUAGE_CODES } from "../../www/build/languages.mjs";
import { version } from "../../www/build/scripts.mjs";
import { press, startLab, startServer, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const LIVE_TAGS = "article .live > :first-child";
const MEASURED_ROWS = readFileSync("docs/measurements.md", "utf8").match(/^\|.*/gm);
const numbersIn = (text) => text.replaceAll("−", "-").match(/(?<!\w)-?\d+(,\d{3})*(\.\d+)?/g) ?? [];

const outputs = new Map();
function outputOf(command, input = "") {
  const line = `"${resolve("target/debug/stacklab")}" ${command} --json`;
  const key = `${command}\n${input}`;
  if (!outputs.has(key)) {
    outputs.set(key, JSON.parse(execFileSync("sh", ["-c", line], { cwd: lab.folder, input, maxBuffer: 1 << 28 })));
  }
  return outputs.get(key);
}

/** What is wrong with a figure that the text quotes, if anything is. */
function faultOf({ text, run, input, read, measured }) {
  const quoted = numbersIn(text);
  if (measured !== undefined) {
    const holdsAll = (row) => row.includes(measured) && quoted.every((number) => numbersIn(row).includes(number));
    return quoted.length > 0 && MEASURED_ROWS.some(holdsAll) ? [] : `"${text}" is in no row with ${measured}`;
  }
  const value = new Function("output", `with (output) return ${read}`)(outputOf(run, input));
  const digits = quoted[0]?.replaceAll(",", "");
  const isRight =
    typeof value === "number"
      ? value.toFixed(digits?.split(".")[1]?.length ?? 0) === digits
      : value === true || value === text;
  return isRight ? [] : `"${text}": ${read} of ${run} is ${value}`;
}

const alerts = (page) => page.getByRole("alert").filter({ hasText: /\S/ }).allTextContents();

/** An init script that counts the requests that the page's workers have yet to answer, and those that they have. */
function countRequests() {
  window.requests = { open: new Set(), answered: 0 };
  window.Worker = class extends Worker {
    #open = new Map();

    constructor(url) {
      super(url);
      this.addEventListener("message", ({ data }) => {
        if (window.requests.open.delete(this.#open.get(data.id))) window.requests.answered++;
      });
    }

    postMessage(message) {
      this.#open.set(message.id, message);
      if (message.id !== undefined) window.requests.open.add(message);
      super.postMessage(message);
    }
  };
}

/** Waits until the workers have been at rest for some frames, or have answered so often that they are plainly playing. */
function settled(page) {
  return page.evaluate(async () => {
    const { requests } = window;
    const enough = requests.answered + 30;
    for (let quiet = 0; quiet < 8 && requests.answered < enough; quiet = requests.open.size > 0 ? 0 : quiet + 1) {
      await new Promise(requestAnimationFrame);
    }
  });
}

/** Checks that the game or the run on show is the one that a link asks for. */
async function assertFollows(page, link) {
  const keysOf = (spec = "") => spec.split(/[:,]/);
  if (link["train.spec"]) {
    const run = () => page.locator("stack-lab-stage").evaluate(({ shown }) => shown.file.run);
    await until(async () => {
      const { spec, budget } = await run();
      const hasBudget = budget === Number(link["train.budget"] ?? budget);
      return hasBudget && `${keysOf(spec).sort()}` === `${keysOf(link["train.spec"]).sort()}`;
    });
    assert.equal(await page.getByText("A short demonstration").count(), 0);
  } else if (link.agent) {
    const { speed, autoplay, loop, show, ...game } = link;
    const start = await page.evaluate((game) => Stacklab.play({ ...game, pieces: 0 }), game);
    await until(() => page.locator("stack-lab").evaluate((tag, { agent }) => tag.agent === agent, game));
    assert.deepEqual(await page.locator("stack-lab").evaluate((tag) => tag.state), start);
  }
}

for (const file of ARTICLES.flatMap((name) => ["en", ...LANGUAGE_CODES].map((code) => articleFile(name, code)))) {
  test(`${file}: it reads without JavaScript, and the figures that it quotes are true`, async (t) => {
    const page = await lab.open(t, file, { javaScriptEnabled: false });
    const { claims, bare, broken, image } = await page.evaluate((liveTags) => {
      const all = (selector) => [...document.querySelectorAll(selector)];
      const tags = all("article *").filter(({ localName }) => localName.startsWith("stack-"));
      const isDressed = (tag) =>
        tag.matches(liveTags) && tag.innerHTML.trim() && tag.closest("figure").querySelector("figcaption");
      return {
        claims: all("[data-run], [data-read], [data-measured]").map((mark) => ({
          text: mark.textContent.replace(/\s+/g, " ").trim(),
          ...mark.dataset,
        })),
        bare: tags.filter((tag) => !isDressed(tag)).map((tag) => tag.outerHTML),
        broken: all("img").flatMap((picture) => (picture.naturalWidth > 0 ? [] : picture.src)),
        image: document.querySelector("[property='og:image']").content,
      };
    }, LIVE_TAGS);
    assert.deepEqual(bare, [], "a live tag needs a figure with an id, a caption, and a text of its own");
    assert.deepEqual(broken, []);
    assert.ok(existsSync(`dist/${image.split("/").at(-1)}`), "the link preview has a picture");
    assert.ok(claims.length > 0);
    assert.deepEqual(claims.flatMap(faultOf), []);
  });
}

// A translation has the same figures and links, as messages.test.mjs checks.
for (const name of ARTICLES) {
  test(`${name}: its figures start, and its links open`, async (t) => {
    const page = await lab.open(t, `${name}.html`, { init: countRequests, reducedMotion: "reduce" });
    for (const tag of await page.locator(LIVE_TAGS).all()) {
      await tag.scrollIntoViewIfNeeded();
      await until(() => tag.locator("canvas, svg, [role=alert]").count());
      await settled(page);
    }
    await until(async () => (await page.evaluate(() => window.requests.answered)) > 0);
    assert.deepEqual(await alerts(page), []);

    assert.ok((await page.locator(".exercises a").count()) > 0);
    const links = await page.locator("article a").evaluateAll((all) => all.map((link) => link.getAttribute("href")));
    for (const link of new Set(links.filter((href) => !href.includes("://")))) {
      const [file, fragment] = link.split("#");
      if (file !== "index.html") {
        const text = readFileSync(`dist/${file || `${name}.html`}`, "utf8");
        assert.ok(!fragment || text.includes(`id="${fragment}"`), link);
        continue;
      }
      await page.goto(`${lab.server.origin}/${link}`);
      await until(() => page.locator("main > *").count());
      await settled(page);
      assert.deepEqual(await alerts(page), [], link);
      await assertFollows(page, Object.fromEntries(new URLSearchParams(fragment)));
    }
  });
}

test("the ceiling and the members figures show what their captions say", async (t) => {
  const page = await lab.open(t, "annealing.html");
  const ceiling = page.locator("#ceiling stack-lab-trainer");
  await ceiling.evaluate((tag) => tag.setAttribute("speed", "max"));
  await ceiling.scrollIntoViewIfNeeded();
  await ceiling.getByText("Fitness: 100 × lines + pieces").first().waitFor();
  const { history } = await until(() =>
    ceiling.locator("stack-lab-stage").evaluate(({ shown: { file } }) => file.run.verdict && file.run),
  );
  const most = Math.max(...history.points.map(({ best }) => best), ...history.probes.map(({ fitness }) => fitness));
  const caption = await page.locator("#ceiling > figcaption").textContent();
  const limit = Number(numbersIn(caption).at(-1).replace(",", ""));
  assert.ok(most <= limit && most > 0.99 * limit, `the curve reaches ${most}, and the caption says ${limit}`);

  await page.goto(`${lab.server.origin}/genetic.html`);
  const members = page.locator("#members stack-lab-trainer");
  await members.scrollIntoViewIfNeeded();
  await members.getByRole("img", { name: "Players of generation 1" }).waitFor();
  assert.equal(await members.evaluate((tag) => tag.paused), true);
});

test("a wrong figure is found out", () => {
  const drops = { run: "analyze --agent greedy --piece O", read: "candidates.length" };
  assert.deepEqual(faultOf({ ...drops, text: "9 drops" }), []);
  assert.match(faultOf({ ...drops, text: "8 drops" }), /is 9$/);
  assert.match(faultOf({ ...drops, read: "candidates.length > 9", text: "many" }), /is false$/);
  assert.match(faultOf({ measured: "| `dt10` |", text: "175" }), /in no row/);
});

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

async function copy(figure) {
  await press(figure, "Copy this figure");
  await until(() => figure.getByRole("button", { name: "Copied" }).count());
  return figure.evaluate(() => navigator.clipboard.readText());
}

test("a figure is copied as the reader has set it, plays in a dated post with one script, and can be reset", async (t) => {
  const page = await lab.open(t, "mcts.html", CLIPBOARD);
  const [figure, tag] = [page.locator("#tree"), page.locator("#tree stack-lab")];
  const position = (game) => [game.agent, game.state];
  await tag.scrollIntoViewIfNeeded();
  const knob = figure.getByLabel("Exploration constant C, slider");
  await knob.waitFor();
  const discussed = await tag.evaluate(position);
  await knob.press("Home");
  await until(() => tag.evaluate((game) => /c=0\b/.test(game.getAttribute("agent"))));
  await tag.evaluate((game) => game.step());
  const set = await tag.evaluate(position);
  assert.equal(set[1].pieces, 1);

  const copied = await copy(figure);
  assert.match(copied, /<a href="[^"]*embed.html#[^"]*c=0[^"]*"><img [^>]*src="data:image\/gif/);
  await figure.getByRole("link", { name: "download stacklab-all.js" }).waitFor();
  await press(figure, "Reset this figure");
  await until(async () => isDeepStrictEqual(await tag.evaluate(position), discussed));

  const blog = await startServer(({ url }, response) => {
    const file = { "/stacklab-all.js": readFileSync("dist/stacklab-all.js"), "/2026/12/31/post/": copied }[url];
    response.writeHead(file ? 200 : 404, { "content-type": url.endsWith(".js") ? "text/javascript" : "text/html" });
    response.end(file);
  });
  t.after(blog.close);
  await page.goto(`${blog.origin}/2026/12/31/post/`);
  await page.getByLabel("Exploration constant C, slider").waitFor();
  assert.deepEqual(await page.locator("stack-lab").evaluate(position), set);
});

test("on a published site, a copied run has the reader's step and speed, and needs no download", async (t) => {
  const page = await lab.open(t, lab.server.add(""), CLIPBOARD);
  await page.route("**/*", (route) => route.fulfill({ path: `dist/${route.request().url().split("/").at(-1)}` }));
  await page.goto("https://lab.test/genetic.html");
  const figure = page.locator("#members");
  await figure.scrollIntoViewIfNeeded();
  await figure.getByRole("img", { name: "Players of generation 1" }).waitFor();
  await press(figure, "Next generation");
  await figure.getByRole("img", { name: "Players of generation 2" }).waitFor();
  await figure.getByLabel("Steps a second").selectOption("5");
  const [script, tag] = (await copy(figure)).split("\n");
  assert.equal(script, `<script src="https://lab.test/stacklab-${version}.js" defer></script>`);
  assert.match(tag, /^<stack-lab-trainer .*at="2".*speed="5"/);
  assert.equal(await figure.getByRole("link", { name: /download/ }).count(), 0);
  await press(figure, "Reset this figure");
  await figure.getByRole("img", { name: "Players of generation 1" }).waitFor();
});

test("link previews have absolute addresses when the build is told the site's", () => {
  const page = articlePage("mcts", "https://example.org/lab");
  assert.match(page, /"og:image" content="https:\/\/example.org\/lab\/mcts.png"/);
  assert.match(page, /"og:url" content="https:\/\/example.org\/lab\/mcts.html"/);
});
