// The Embed view: all that it shows and hands out is one game.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  downloaded,
  played,
  press,
  stacklab,
  startLab,
  startServer,
  stateOf,
  type,
  typeSpec,
  until,
  visit,
} from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const FUMEN = "v115@9gF8DeF8DeF8DeF8NeAgH";
const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/${name}`, "utf8"));
const game = (page) => page.locator("stack-lab");
const snippet = (page, id) => page.locator(`#${id}-snippet`).inputValue();
const step = (page, count) =>
  game(page).evaluate((game, count) => Promise.all(Array.from({ length: count }, () => game.step())), count);
const unfold = (page, title) => page.locator(".form summary", { hasText: title }).click();
const linked = (address) => Object.fromEntries(new URLSearchParams(address.slice(address.indexOf("#") + 1)));

async function openView(t, settings, options) {
  const page = await lab.open(t, `index.html#view=embed&${settings}`, options);
  await until(() => game(page).evaluate((game) => game.record));
  return page;
}

async function tagOf(page) {
  const [, attributes] = (await snippet(page, "script")).match(/<stack-lab (.*?)>/);
  const pairs = [...attributes.matchAll(/(\S+?)(?:="(.*?)")?(?: |$)/g)];
  return Object.fromEntries(pairs.map(([, name, value = ""]) => [name, value]));
}

/** What minifiers do to the attributes that HTML has as switches. */
const minified = (html) => html.replace(/ (controls|autoplay|loop|hidden|defer)="[^"]*"/g, " $1");

test("each thing that it hands out plays the same game", async (t) => {
  const page = await openView(t, `agent=UCT:C=2&seed=9&rows=8&speed=60&board=${FUMEN}&opening=TT`);
  await unfold(page, "What the reader sees");
  await page.getByLabel("The C slider").check();
  await unfold(page, "Speed, start and theme");
  await page.getByLabel("Start by itself").uncheck();
  await game(page).getByLabel("Exploration constant C, slider").waitFor();
  const [script, frame] = [await snippet(page, "script"), await snippet(page, "iframe")];
  assert.match(script, /src="http:[^"]+\/stacklab-\d+\.\d+\.\d+\.js"/);
  assert.doesNotMatch(
    (script + frame).replace(/"data:.*?"/g, ""),
    /v115|style=/,
    "no part is needed, and React takes no style as text",
  );
  const file = join(lab.folder, "single.html");
  writeFileSync(file, readFileSync(await downloaded(page, "One HTML file")));

  const blog = await startServer();
  t.after(blog.close);
  const options = { agent: "uct:c=2", seed: 9, rows: 8, board: Array(4).fill("XXXXXX...."), opening: "TT", pieces: 6 };
  const expected = await page.evaluate((options) => Stacklab.play(options), options);
  const single = await lab.open(t, pathToFileURL(file).href);
  for (const host of [
    await lab.open(t, blog.add(minified(script))),
    (await lab.open(t, blog.add(minified(frame)))).frameLocator("iframe"),
    await lab.open(t, await snippet(page, "link")),
    single,
  ]) {
    await host.getByLabel("Exploration constant C, slider").waitFor();
    assert.equal(await game(host).evaluate((game) => game.paused), true);
    await step(host, 6);
    assert.deepEqual(await stateOf(host), expected);
  }
  const { board } = await single.evaluate((board) => Stacklab.play({ board, pieces: 0 }), FUMEN);
  assert.equal(board.length, 4, "the single file holds the part too");
});

test("its downloads have their names and types, and the script finds the other files", async (t) => {
  const noteTypes = () => {
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      window.lastType = blob.type;
      return create(blob);
    };
  };
  const page = await openView(t, "agent=greedy&rows=8", { init: noteTypes });
  await page.getByText("Separate files, for a strict security policy").click();
  const files = new Map();
  for (const [button, type] of [
    ["The script", "text/javascript"],
    ["Worker file", "text/javascript"],
    ["Fumen file", "text/javascript"],
    ["One HTML file", "text/html"],
    ["PNG", "image/png"],
  ]) {
    const [download] = await Promise.all([page.waitForEvent("download"), press(page, button)]);
    files.set(`/${download.suggestedFilename()}`, readFileSync(await download.path()));
    assert.equal((await page.evaluate(() => window.lastType)).split(";")[0], type);
  }
  const headers = { "content-security-policy": "default-src 'self' 'wasm-unsafe-eval'" };
  const blog = await startServer(({ url }, response) => {
    response.writeHead(files.has(url) ? 200 : 404, { ...headers, "content-type": "text/javascript" });
    response.end(files.get(url));
  });
  t.after(blog.close);
  const [script] = files.keys();
  assert.deepEqual(files.get(script), readFileSync("dist/stacklab.js"));
  const tag = `<stack-lab agent="greedy" board="${FUMEN}" autoplay></stack-lab>`;
  await played(await lab.open(t, blog.add(`<script src="${script}"></script>${tag}`, headers)), 1);
});

test("a failed download says why, beside its button", async (t) => {
  const page = await openView(t, "agent=greedy");
  await page.route("**/stacklab-source.js", (route) => route.abort());
  await press(page, "One HTML file");
  await page.locator(".row", { hasText: "One HTML file" }).getByText("could not be loaded").waitFor();
});

test("any change of the game restarts the preview, from the form or from its own controls", async (t) => {
  const page = await openView(t, "agent=random&speed=max&embed.autoplay=off&embed.show=transport+agent");
  const assertRestartsWith = async (agent) => {
    await until(async () => (await stateOf(page)).pieces === 0);
    await step(page, 4);
    assert.deepEqual(await stateOf(page), stacklab(["play", "--agent", agent, "--seed", 1, "--pieces", 4]));
    assert.equal((await tagOf(page)).agent, agent);
    await until(() => linked(page.url()).agent === agent);
  };
  await step(page, 4);
  await page.getByLabel("Choose: Agent").selectOption("greedy");
  await assertRestartsWith("greedy");
  await game(page).getByLabel("Agent", { exact: true }).selectOption("hamming");
  await assertRestartsWith("hamming");

  await unfold(page, "What the reader sees");
  await page.getByLabel("Danger meter").check();
  await visit(page, "Watch");
  await page.getByRole("heading", { name: "Watch an AI" }).waitFor();
  await page.goBack();
  await game(page).getByText("Danger").waitFor();
  assert.equal((await stateOf(page)).pieces, 4, "neither a change of looks nor a visit elsewhere restarts it");
});

test("with loop, each kind's preview replays the seed of its snippet", async (t) => {
  for (const [name, link] of [
    ["stack-lab", "agent=hamming&rows=8&seed=42&speed=max"],
    ["stack-lab-duel", "embed.kind=duel&agent=random&embed.rival=random&rows=6&seed=42&speed=60"],
    ["stack-lab-duel", "embed.kind=versus&versus.agent=random&versus.rival=random&versus.seed=42&versus.speed=max"],
  ]) {
    const page = await lab.open(t, `index.html#view=embed&${link}`);
    const preview = page.locator(`${name}.preview`);
    const ending = () =>
      preview.evaluate((tag) => new Promise((done) => tag.addEventListener("gameover", ({ detail }) => done(detail))));
    assert.deepEqual(await ending(), await ending(), link);
    assert.equal(await preview.getAttribute("seed"), "42", link);
    assert.match(await snippet(page, "script"), / seed="42".* loop/);
    assert.match(page.url(), /seed=42/);
    if (link.includes("versus")) {
      await press(page, "Next match");
      await until(async () => (await snippet(page, "script")).includes(` seed="43"`));
      assert.equal(await preview.getAttribute("seed"), "43", "its own buttons change the snippet too");
    }
    await page.close();
  }
});

test("the single file has every part that its reader's controls can reach", async (t) => {
  const file = join(lab.folder, "reach.html");
  const view = await openView(t, "agent=greedy&rows=8&embed.autoplay=off&embed.show=agent+params");
  writeFileSync(file, readFileSync(await downloaded(view, "One HTML file")));
  const page = await lab.open(t, pathToFileURL(file).href);
  await page.getByLabel("Agent", { exact: true }).selectOption("mcts");
  await page.getByText("More settings").click();
  await page.getByLabel("Textbook settings").click();
  await until(() => game(page).evaluate((game) => game.agent === "mcts:preset=textbook"));
  assert.deepEqual(await step(page, 1), [true]);

  await view.getByText("Separate files, for a strict security policy").click();
  for (const [link, parts] of [
    ["agent=mcts&embed.show=params", "modern risk"],
    ["agent=uct&embed.show=params+rules", ""],
    ["embed.kind=versus&versus.rival=reader&versus.level=1", "attack duel lab match versus"],
  ]) {
    await view.evaluate((hash) => Object.assign(location, { hash }), `view=embed&embed.autoplay=off&${link}`);
    const offered = () => view.locator("button", { hasText: /stacklab-.*\.js/ }).allTextContents();
    await until(
      async () =>
        (await offered())
          .map((file) => file.match(/(\w+)\.js/)[1])
          .sort()
          .join(" ") === parts,
    );
  }
});

test("a paused moment of Watch is embedded and pictured, until the game changes", async (t) => {
  const page = await lab.open(
    t,
    "index.html#agent=greedy&seed=4&speed=max&autoplay=off&board=XXXX.XXXXX&queue=TIOSZJLT",
  );
  await step(page, 5);
  const { from } = await game(page).evaluate((game) => game.record);
  await until(() => linked(page.url()).from === from);
  const moment = await stateOf(page);
  await visit(page, "Embed");
  await page.getByText("Starts at piece 6").waitFor();
  await played(page, 5);
  assert.deepEqual(await stateOf(page), moment);
  const tag = await tagOf(page);
  assert.ok(tag.from && !("autoplay" in tag));

  await page.getByLabel("Choose: Agent").selectOption("random");
  assert.equal((await tagOf(page)).from, tag.from, "another agent starts from the same turn");
  for (const change of [
    () => press(page, "Start at piece 1"),
    () => press(page, "Start from an empty board"),
    () => type(page, "Seed", 8),
    () =>
      page
        .locator("summary", { hasText: "Rules" })
        .first()
        .click()
        .then(() => page.getByLabel("Hold").check()),
  ]) {
    await change();
    await until(async () => (await stateOf(page)).pieces === 0);
    assert.equal((await tagOf(page)).from, undefined);
    assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY");
    await page.goBack();
    await played(page, 5);
  }
});

test("a refused value is never exported, and text from a link stays text", async (t) => {
  const page = await openView(t, "agent=greedy&embed.autoplay=off");
  const before = await tagOf(page);
  await typeSpec(page, "Agent", "mcts:c=abc");
  await type(page, "Seed", "1.5");
  await until(async () => (await page.getByRole("alert").count()) === 2);
  assert.deepEqual(await tagOf(page), before);

  const text = `"><b id='x'>&amp;</script>`;
  for (const key of ["agent", "speed", "embed.show", "embed.theme"]) {
    await page.evaluate((hash) => Object.assign(location, { hash }), `view=embed&${key}=${encodeURIComponent(text)}`);
    await page.getByRole("alert").getByText("><b").waitFor();
    assert.equal(await page.locator("textarea, #x").count(), 0);
    await press(page, "Embed the usual game instead");
    await played(page, 1);
  }
});

test("a saved player is offered by name, and exported by its weights", async (t) => {
  const weights = JSON.stringify({ ...fixture("weights-v1.json"), name: "My best" });
  const page = await openView(t, "embed.autoplay=off", {
    init: `if (location.host) localStorage.setItem("stacklab.file.a", ${JSON.stringify(weights)})`,
  });
  await page.getByLabel("Choose: Agent").selectOption({ label: "My best" });
  assert.match((await tagOf(page)).agent, /^greedy:.*holes=/);
  assert.equal(await page.getByLabel("Choose: Agent").locator(":checked").textContent(), "My best");
});

test("the script's snippet holds its place, and the frame fits an article and a phone", async (t) => {
  const page = await openView(t, "agent=uct&embed.autoplay=off", { viewport: { width: 390, height: 780 } });
  const blog = await lab.open(t, lab.server.add(""));
  const paste = (html) => blog.goto(lab.server.add(`<!doctype html><main style="max-width:700px">${html}</main>`));
  for (const show of ["stats+transport", "transport+why+c", "all"]) {
    await page.evaluate((show) => Object.assign(location, { hash: `view=embed&agent=uct&embed.show=${show}` }), show);
    await until(async () => (await tagOf(page)).show.includes(show === "all" ? "seed" : show.replaceAll("+", " ")));
    await blog.setViewportSize({ width: 1280, height: 720 });
    const heights = [];
    const script = await snippet(page, "script");
    for (const html of [script.replace(/<script.*/, ""), script]) {
      await paste(html);
      heights.push(Math.ceil((await blog.locator("main").boundingBox()).height));
    }
    assert.equal(heights[0], heights[1], show);

    await paste(await snippet(page, "iframe"));
    const frame = blog.frameLocator("iframe");
    await played(frame, 1);
    for (const width of [1280, 390, 320]) {
      await blog.setViewportSize({ width, height: 720 });
      const fits = (root, width) => innerWidth <= width && root.scrollHeight <= innerHeight;
      await until(() => frame.locator("html").evaluate(fits, width));
    }
  }
});

test("links of the first release give the tags that they gave, and its frames still play", async (t) => {
  for (const { fragment, attributes, frame } of fixture("embed-links-v1.json")) {
    const { controls, ...others } = attributes;
    const { show, ...tag } = await tagOf(await lab.open(t, `index.html${fragment}`));
    assert.deepEqual([tag, show.split(" ").sort()], [others, controls.split(" ").sort()]);
    const page = await lab.open(t, `embed.html${frame}`);
    assert.equal(await game(page).evaluate((game) => game.paused), !("autoplay" in attributes));
    assert.equal(await game(page).getAttribute("controls"), controls);
    await step(page, 1);
    await played(page, 1);
  }
});
