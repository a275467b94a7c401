// The header of the site and of the articles: its tabs, and the Share button.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { loadSource, PLACES, press, startLab, until, visit } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const { VIEWS } = await loadSource("store/view-settings.ts");
const { readLink } = await loadSource("elements/common/link.ts");
const settingsOf = (link) => readLink(new URL(link).hash).settings;
const STILL = { reducedMotion: "reduce" };
const PHONE = { ...STILL, viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };
const TABS = ["Watch", "Play", "Learn", "Lab", "Embed"];

const marked = (page) => page.locator("header [aria-current=page]").allInnerTexts();

async function assertFitsAPhone(page) {
  assert.deepEqual(await page.locator(".site-tabs a").allInnerTexts(), TABS);
  assert.ok((await page.locator("header").boundingBox()).height <= 96);
  const boxes = await page
    .locator("header :is(a, button):visible")
    .evaluateAll((all) => all.map((target) => [target.textContent, target.getBoundingClientRect().toJSON()]));
  for (const [name, { width, height, right }] of boxes) {
    assert.ok(
      width >= 44 && height >= 44 && right <= PHONE.viewport.width,
      `${name}: ${width} by ${height} to ${right}`,
    );
  }
}

test("five tabs lead to every view and to the articles and back, with targets for a finger", async (t) => {
  assert.deepEqual(new Set(Object.values(PLACES).map(([view]) => view)), new Set(VIEWS));
  const page = await lab.open(t, "index.html#agent=greedy", PHONE);
  for (const [place, [view, ...names]] of Object.entries(PLACES)) {
    await visit(page, place);
    await until(async () => `${await marked(page)}` === `${names}`);
    assert.equal(settingsOf(page.url()).view ?? "watch", view);
    await assertFitsAPhone(page);
  }
  await page.getByRole("link", { name: "Lab", exact: true }).click();
  await page.locator("stack-positions").waitFor();

  await visit(page, "Learn");
  await page.getByRole("link", { name: "Evolution" }).click();
  await page.locator("article h1").waitFor();
  assert.deepEqual(await marked(page), ["Learn", "Evolution"]);
  await assertFitsAPhone(page);
  await page.getByRole("link", { name: "Play", exact: true }).click();
  await page.getByRole("button", { name: "Free play", pressed: true }).waitFor();
});

test("a match's link opens under Watch and a fight's under Play, and each is kept for the way back", async (t) => {
  const page = await lab.open(t, "index.html#view=versus&versus.agent=greedy&versus.rival=random&versus.seed=7", STILL);
  await page.getByRole("heading", { name: "Two AIs fight" }).waitFor();
  assert.deepEqual(await marked(page), ["Watch", "Two AIs"]);
  assert.ok((await page.locator("header").boundingBox()).height <= 52);
  await visit(page, "Fight");
  await press(page, "Start");
  await page.locator(".countdown").waitFor();
  await page.locator(".countdown").waitFor({ state: "detached" });
  await page.keyboard.press("Space");
  const moves = await until(() => settingsOf(page.url())["versus.moves"]);
  assert.deepEqual(await marked(page), ["Play", "Against the AI"]);

  await visit(page, "Versus");
  await page.getByRole("heading", { name: "Two AIs fight" }).waitFor();
  assert.equal(settingsOf(page.url())["versus.rival"], "random");
  await visit(page, "Fight");
  await page.getByRole("button", { name: "Go on" }).waitFor();
  assert.ok(settingsOf(page.url())["versus.moves"].startsWith(moves));
});

test("Share copies the view as it is, even while the address is behind, and an article's link too", async (t) => {
  const options = { ...STILL, permissions: ["clipboard-read", "clipboard-write"] };
  const page = await lab.open(t, "index.html#view=play&play.level=0&play.opening=OOO", options);
  const share = async () => {
    await press(page, "Share");
    await page.getByRole("status").getByText("Link copied").waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  await press(page, "Start");
  // Safari refuses to rewrite the address when it is asked too often.
  await page.evaluate(() => {
    history.replaceState = () => {
      throw new Error("too often");
    };
  });
  for (const key of ["Space", "Space"]) await page.keyboard.press(key);
  assert.equal(settingsOf(await share())["play.moves"].match(/O/g).length, 2);
  assert.equal(settingsOf(page.url())["play.moves"], "");

  await page.goto(`${lab.server.origin}/genetic.html`);
  assert.equal(await share(), `${lab.server.origin}/genetic.html`);
});

test("on a phone Share opens the share sheet, and with no sheet or clipboard it shows the link", async (t) => {
  const init = () => {
    // The blank page that comes first has no clipboard.
    if (!location.host) return;
    window.shared = [];
    navigator.share = async ({ url }) => {
      if (window.refusal) throw new DOMException("", window.refusal);
      window.shared.push(url);
    };
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("", "NotAllowedError"));
  };
  const page = await lab.open(t, "index.html#view=learn", { ...PHONE, init });
  const box = page.getByLabel("Copy the link from here");
  const shareWith = async (refusal) => {
    await page.evaluate((refusal) => Object.assign(window, { refusal }) && null, refusal);
    await press(page, "Share");
  };
  await shareWith(undefined);
  const [link] = await page.evaluate(() => window.shared);
  assert.equal(settingsOf(link).view, "learn");
  await shareWith("AbortError");
  assert.equal(await box.isVisible(), false, "closing the sheet asks for nothing else");

  await shareWith("NotAllowedError");
  await box.waitFor();
  assert.equal(
    await box.evaluate(({ value, selectionStart, selectionEnd }) => value.slice(selectionStart, selectionEnd)),
    link,
  );
  await page.keyboard.press("Escape");
  await box.waitFor({ state: "hidden" });
  await page.locator("button:focus", { hasText: "Share" }).waitFor();
});
