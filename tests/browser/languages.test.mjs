import assert from "node:assert/strict";
import { after, test } from "node:test";
import { messagesOf } from "../../www/build/languages.mjs";
import { played, sleep, stacklab, startLab, stateOf, step, until } from "./harness.mjs";
import { findFaults, languagePart, paddedLanguage } from "./padded-language.mjs";

const lab = await startLab();
after(lab.close);

const [ZH, JA] = [messagesOf("zh"), messagesOf("ja")];
const pageLanguage = (page) => page.evaluate(() => document.documentElement.lang);
const says = (place, text) => place.getByText(text, { exact: true }).first().waitFor();

test("each tag follows the lang around it, errors included, and an English page loads no language", async (t) => {
  const tag = (id, more = "") =>
    `<stack-lab id="${id}" agent="greedy" rows="8" show="stats danger" ${more}></stack-lab>`;
  const body = `${tag("en")}<div lang="zh-CN">${tag("zh")}${tag("ja", 'lang="JA-jp"')}${tag("fr", 'lang="fr"')}
    <stack-lab id="bad" agent="mcts:c=1,c=2"></stack-lab></div>`;
  const page = await lab.open(t, lab.host(body), { viewport: { width: 800, height: 3000 } });
  for (const [id, text] of [
    ["en", "Danger"],
    ["zh", ZH.Danger],
    ["ja", JA.Danger],
    ["fr", "Danger"],
  ]) {
    await says(page.locator(`#${id}`), text);
  }
  const twice = (messages) => messages.key_given_twice.replace("{key}", '"c"');
  await page.locator("#bad").getByText(twice(ZH)).waitFor();
  await page.locator("#zh").evaluate((tag) => tag.step());
  await page.locator("main > div").evaluate((box) => box.setAttribute("lang", "ja"));
  await says(page.locator("#zh"), JA.Danger);
  await page.locator("#bad").getByText(twice(JA)).waitFor();
  assert.equal((await stateOf(page, 1)).pieces, 1);

  const english = await lab.open(t, lab.host(tag("en", "autoplay")));
  await played(english, 1);
  const loaded = await english.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(
    loaded.filter((name) => name.includes("-lang-")),
    [],
  );
});

test("a tag plays in English if its language is missing or damaged", async (t) => {
  const whole = languagePart("ja", JSON.stringify(JA));
  const damaged = [whole.slice(0, 900) + whole.slice(-3), languagePart("ja", "{"), languagePart("ja", "null"), ""];
  const page = await lab.open(t, lab.server.add(""));
  for (const body of [undefined, ...damaged]) {
    await page.route("**/*-lang-ja.js", (route) => (body === undefined ? route.abort() : route.fulfill({ body })));
    await page.goto(lab.host(`<stack-lab lang="ja" agent="greedy" speed="15" show="danger" autoplay></stack-lab>`));
    await played(page, 3);
    await says(page, "Danger");
    assert.equal(await page.getByRole("alert").count(), 0);
  }
});

test("the site follows the link, then the last choice, then the browser, and its switch keeps the game", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy&autoplay=off", { locale: "ja-JP" });
  await says(page, JA["tab::Watch"]);
  await step(page, 4);
  const game = await stateOf(page);
  await page.getByLabel(JA["Language of the site"]).selectOption("zh");
  await says(page, ZH["tab::Watch"]);
  await says(page.locator("stack-lab"), ZH.Seed);
  assert.deepEqual(await stateOf(page), game);
  assert.doesNotMatch(page.url(), /lang=/);
  await page.reload();
  await says(page, ZH["tab::Watch"]);
  await page.goto(`${lab.server.origin}/embed.html#agent=greedy&show=danger`);
  await says(page, ZH.Danger);

  await page.goto(`${lab.server.origin}/index.html#lang=en`);
  await says(page, "Watch");
  await until(() => page.locator("stack-lab").evaluate((tag) => tag.record?.mode === "modern"));
  await page.getByRole("link", { name: "Learn", exact: true }).click();
  await page.reload();
  assert.equal(await pageLanguage(page), "en");
  await page.goto(`${lab.server.origin}/embed.html#agent=greedy&show=danger&lang=ja`);
  await says(page, JA.Danger);
});

test("an article leads to its translation, whose links and figures keep that language", async (t) => {
  const page = await lab.open(t, "mcts.html", { reducedMotion: "reduce" });
  await page.getByLabel("Language of the site").selectOption("ja");
  await page.waitForURL("**/mcts.ja.html");
  await says(page, JA["This translation is model-written."]);
  await page.locator("#playing stack-lab").getByRole("button", { name: JA.Restart }).waitFor();
  const links = await page
    .locator("a[href*='.html']")
    .evaluateAll((all) => all.map((link) => link.getAttribute("href")));
  assert.deepEqual(
    links.filter((link) => !/\.ja\.html|^index\.html#lang=ja|:\/\//.test(link)),
    [],
  );
});

test("full-width digits are read as numbers", async (t) => {
  const page = await lab.open(
    t,
    lab.host(`<stack-lab agent="greedy:holes=－２．５" rows="８" seed="１２"></stack-lab>`),
  );
  await step(page, 5);
  const flags = ["--agent", "greedy:holes=-2.5", "--rows", 8, "--seed", 12, "--pieces", 5];
  assert.deepEqual(await stateOf(page), stacklab(["play", ...flags]));
});

const BOARD = "XX.......X/XXX.X..XXX/XXXXXX.XXX";
/** Each link, and a selector that matches once its screen is whole. */
const SCREENS = [
  ["mode=modern&autoplay=off", "[part=tree] svg"],
  [`agent=greedy&board=${BOARD}&autoplay=off`, ".contributions"],
  [`agent=network&board=${BOARD}&autoplay=off`, ".risk-map"],
  ["agent=hamming&autoplay=off", "[part=network] .wires"],
  ["agent=mcts:preset=textbook&rows=8&show=all+tree+formula&autoplay=off", "[part=formula] svg rect"],
  ["view=versus", "stack-lab-duel canvas"],
  ["view=versus&versus.rival=reader", "stack-lab-duel canvas"],
  ["view=play&play.mode=modern", "stack-play canvas"],
  ["view=play", "stack-play canvas"],
  ["view=learn", ".card"],
  ["view=train", "[data-figure=table] svg"],
  ["view=train&train.spec=annealing", "[data-figure=table] svg"],
  [
    "view=train&train.spec=cross-entropy:generations=2,test_games=2,cap=100,test_cap=100&train.autoplay=on",
    ".run-charts canvas",
  ],
  ["view=train&train.spec=network:boards=9000&train.rows=6&train.autoplay=on", "[data-figure=step] .moving"],
  ["view=code", "stack-lab canvas"],
  ["view=compare", "stack-compare form, stack-compare .field"],
  [`view=positions&positions.board=${BOARD}`, "stack-positions .verdicts .card"],
  ["view=embed", "#post-snippet"],
  ["view=embed&embed.kind=search", "#post-snippet"],
  ["view=embed&embed.kind=duel", "#post-snippet"],
  ["view=embed&embed.kind=versus", "#post-snippet"],
  ["view=embed&embed.kind=trainer", "#post-snippet"],
];

test("in a padded test language, no text of any view bypasses the messages or overflows", async (t) => {
  const page = await lab.open(t, lab.server.add(""), { init: paddedLanguage(), reducedMotion: "reduce" });
  const faults = new Map();
  for (const [link, whole] of SCREENS) {
    await page.setViewportSize({ width: 1360, height: 860 });
    await page.goto(`${lab.server.origin}/index.html#lang=ja&${link}`);
    await page.locator(whole).first().waitFor({ state: "attached" });
    await page
      .locator("details:not(.save-menu)")
      .evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
    for (const width of [1360, 390]) {
      await page.setViewportSize({ width, height: 860 });
      await sleep(250);
      for (const fault of await page.evaluate(findFaults))
        faults.set(fault, faults.get(fault) ?? `${link} at ${width} px`);
    }
  }
  assert.deepEqual(
    [...faults].map(([fault, place]) => `${fault} (${place})`),
    [],
  );

  await page.evaluate(() =>
    document.body.insertAdjacentHTML("beforeend", '<button style="width: 30px">Forgotten</button>'),
  );
  assert.deepEqual(await page.evaluate(findFaults), ["in English, in <button>: Forgotten", "too wide: Forgotten"]);
});
