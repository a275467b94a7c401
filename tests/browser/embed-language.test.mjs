// The Embed view: a figure's language, and its author's own title and caption, reach all that the view hands out.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { languageNames, messagesOf } from "../../www/build/languages.mjs";
import { downloaded, press, startLab, startServer, type, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const [zh, ja] = ["zh", "ja"].map(messagesOf);
const GAME = "agent=greedy&embed.autoplay=off&embed.show=transport";
const SEARCH = "embed.kind=search&agent=uct";
const TRAINING = "embed.kind=trainer&embed.spec=genetic:generations=2,population=6,games=1,cap=100,test_games=2";
const TEXT = `<b>"Mine"</b> & {{ x }}`;

const openView = (t, settings) => lab.open(t, `index.html#view=embed&${settings}`);
const snippet = (page, id) => page.locator(`#${id}-snippet`).inputValue();
const openingTag = async (page) => (await snippet(page, "post")).match(/<stack-lab.*?>/)[0];
const linked = (address) => new URLSearchParams(new URL(address).hash.slice(1));
const restart = (page, messages) => page.locator("stack-lab").getByRole("button", { name: messages.Restart }).waitFor();
const languagesIn = (script) =>
  [...script.matchAll(/stacklabParts\?\?=\{\}\)\["stacklab-[\d.]+-lang-(\w+)/g)].map(([, code]) => code);

/** The value of a setting in the frame's address, and in the link. */
async function inLinks(page, key) {
  const [, frame] = (await snippet(page, "iframe")).match(/src="(.*?)"/);
  return [frame.replaceAll("&amp;", "&"), await snippet(page, "link")].map((address) => linked(address).get(key));
}

/** Opens a page in `lang` that has the view's snippet, on a site that has only the downloaded script. */
async function openPost(t, page, script, lang) {
  const blog = await startServer(({ url }, response) => {
    const isScript = url === "/stacklab-figures.js";
    response.writeHead(isScript ? 200 : 404, { "content-type": "text/javascript" }).end(isScript ? script : "");
  });
  t.after(blog.close);
  return lab.open(t, blog.add(`<!doctype html><html lang="${lang}">${await snippet(page, "post")}`));
}

test("an English site hands out no language, unless one is chosen", async (t) => {
  const page = await openView(t, GAME);
  assert.doesNotMatch(await openingTag(page), /lang=/);
  assert.deepEqual(await inLinks(page, "lang"), [null, null]);
  assert.deepEqual(languagesIn(readFileSync(await downloaded(page, "Download"), "utf8")), []);
  const options = await page.locator("#embed-lang option").allTextContents();
  assert.deepEqual(options, ["Follow my page", "English", ...Object.values(languageNames())]);

  await page.locator("#embed-lang").selectOption("en");
  await until(async () => (await openingTag(page)).includes('lang="en"'));
  assert.deepEqual(await inLinks(page, "lang"), ["en", "en"]);
  await page.locator("#embed-lang").selectOption("zh");
  await page.getByText("Download again").waitFor();
});

test("a chosen language is in the preview, the snippet, the download, the single file and the links", async (t) => {
  const page = await openView(t, GAME);
  await page.locator("#embed-lang").selectOption("zh");
  await restart(page, zh);
  await until(() => linked(page.url()).get("embed.lang") === "zh");
  assert.match(await openingTag(page), / lang="zh"/);
  assert.deepEqual(await inLinks(page, "lang"), ["zh", "zh"]);
  assert.equal(await page.getByRole("alert").count(), 0);

  await page.getByText("Separate files, for a strict security policy").click();
  await page.getByRole("button", { name: /^stacklab-.*-lang-zh\.js$/ }).waitFor();
  const script = readFileSync(await downloaded(page, "Download"), "utf8");
  assert.deepEqual(languagesIn(script), ["zh"]);
  await restart(await openPost(t, page, script, "en"), zh);

  const file = join(lab.folder, "single.html");
  writeFileSync(file, readFileSync(await downloaded(page, "One HTML file")));
  const single = await lab.open(t, pathToFileURL(file).href);
  await restart(single, zh);
  assert.equal(await single.locator("html").getAttribute("lang"), "zh");
  assert.match(await single.title(), /\p{Script=Han}/u);
  const framed = await lab.open(t, lab.server.add(await snippet(page, "iframe")));
  await restart(framed.frameLocator("iframe"), zh);

  await page.locator("#embed-lang").selectOption("");
  await restart(page, { Restart: "Restart" });
  assert.equal(await page.locator("stack-lab").getAttribute("lang"), null);
});

test("by default the download has the site's language, and the tag follows the author's page", async (t) => {
  const page = await openView(t, `${GAME}&lang=ja`);
  await page.getByRole("heading", { name: ja["Put it in your post"] }).waitFor();
  assert.doesNotMatch(await openingTag(page), /lang=/);
  assert.deepEqual(await inLinks(page, "lang"), ["ja", "ja"]);
  const script = readFileSync(await downloaded(page, ja.Download), "utf8");
  assert.deepEqual(languagesIn(script), ["ja"]);
  await restart(await openPost(t, page, script, "ja-JP"), ja);

  assert.match(await page.evaluate(() => localStorage.getItem("stacklab.figure.Game")), /lang-ja/);
  await press(page, ja["kind::Duel"]);
  await press(page, ja["Leave out: {name}"].replace("{name}", ja["kind::Game"]));
  assert.equal(await page.evaluate(() => localStorage.getItem("stacklab.figure.Game")), null);
});

test("an unknown language is refused", async (t) => {
  const page = await openView(t, "embed.lang=xx");
  await page.getByRole("alert").getByText("embed.lang must be one of").waitFor();
});

for (const [kind, settings] of Object.entries({ search: SEARCH, training: TRAINING })) {
  test(`the title and the caption of a ${kind} figure can be replaced or hidden`, async (t) => {
    const page = await openView(t, settings);
    assert.doesNotMatch(await openingTag(page), /figure-/);
    await page.locator(".form summary", { hasText: "Title and caption" }).click();
    for (const [key, label] of Object.entries({ title: "Title", caption: "Caption" })) {
      const [attribute, text] = [`figure-${key}`, `${TEXT} ${key}`];
      await type(page, label, text);
      await page.locator(".preview").getByText(text).first().waitFor({ state: "attached" });
      await until(() => linked(page.url()).get(`embed.${key}`) === text);
      assert.deepEqual(await inLinks(page, attribute), [text, text]);
      const pasted = await snippet(page, "script");
      assert.doesNotMatch(pasted, /<b>|\{\{/);
      const post = await lab.open(t, lab.server.add(pasted));
      assert.equal(await post.locator(`[${attribute}]`).getAttribute(attribute), text);

      await page.getByLabel(`Hide all ${key}s`).check();
      await until(async () => (await openingTag(page)).includes(`${attribute}=""`));
      assert.equal(await page.locator(".preview").getAttribute(attribute), "");
      assert.deepEqual(await inLinks(page, attribute), ["", ""]);
      await page.getByLabel(`Hide all ${key}s`).uncheck();
      await until(async () => !(await openingTag(page)).includes(attribute));
    }
    await type(page, "Title", "x".repeat(501));
    await page.getByRole("alert").getByText("at most 500 characters").waitFor();
  });
}
