// An author's own title and caption for the figures of <stack-lab>.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { startLab, stateOf, step, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const still = { reducedMotion: "reduce" };
const open = (t, attributes, options) =>
  lab.open(t, lab.host(`<stack-lab ${attributes}></stack-lab>`), { ...still, ...options });

/** Sets attributes, and removes those that are null. */
const set = (page, attributes) =>
  page.locator("stack-lab").evaluate((tag, attributes) => {
    for (const [name, value] of Object.entries(attributes)) {
      if (value === null) tag.removeAttribute(name);
      else tag.setAttribute(name, value);
    }
  }, attributes);

const textsOf = async (page, selector) => (await page.locator(selector).allTextContents()).map((text) => text.trim());
const titles = async (page) => (await textsOf(page, ".figure > figcaption > span")).join("|");
const captions = async (page) => (await textsOf(page, ".sentence:visible")).join("|");

test("text replaces the first figure's title and caption, and stays text", async (t) => {
  const page = await open(t, `show="tree formula" figure-title="<b>Mine</b>" figure-caption="<i>Look</i> {here}"`);
  await until(async () => (await titles(page)) === "<b>Mine</b>|The UCT formula");
  await until(async () => (await captions(page)).startsWith("<i>Look</i> {here}|The AI tries the tallest bar"));
  assert.equal(await page.locator("figcaption b, .sentence i").count(), 0);

  await set(page, { show: "formula" });
  await until(async () => (await titles(page)) === "<b>Mine</b>" && (await captions(page)) === "<i>Look</i> {here}");
});

test("an empty value hides every title and caption, but not the Save menu or the figure's name", async (t) => {
  const page = await open(t, `show="tree formula" figure-title figure-caption=""`);
  await page.locator(".equation").waitFor();
  assert.deepEqual([await titles(page), await captions(page)], ["|", ""]);
  for (const name of ["The search tree", "The UCT formula"]) {
    await page.getByRole("figure", { name, exact: true }).getByLabel(`Save: ${name}`, { exact: true }).waitFor();
  }
});

test("the attributes are live for every figure, and neither restart the game nor reach the engine", async (t) => {
  const init = () => {
    const { postMessage } = Worker.prototype;
    window.sent = "";
    Worker.prototype.postMessage = function (message, ...transfer) {
      window.sent += JSON.stringify(message.args ?? []);
      postMessage.call(this, message, ...transfer);
    };
  };
  for (const [agent, title, caption] of [
    ["mcts", "The search tree", "Each level looks"],
    ["hamming", "Hamming network, piece 3", "one neuron is left"],
    ["network", "What the network fears", "the risk of losing"],
  ]) {
    const page = await open(t, `agent="${agent}" show="tree"`, { init });
    const isOwn = async () => (await titles(page)) === title && (await captions(page)).includes(caption);
    await step(page, 2);
    await until(isOwn);
    const before = await stateOf(page);

    await set(page, { "figure-title": "My title", "figure-caption": "My caption" });
    await until(async () => (await titles(page)) === "My title" && (await captions(page)) === "My caption");
    await set(page, { "figure-title": "", "figure-caption": "" });
    await until(async () => (await titles(page)) === "" && (await captions(page)) === "");
    await set(page, { "figure-title": null, "figure-caption": null });
    await until(isOwn);

    assert.deepEqual(await stateOf(page), before);
    assert.doesNotMatch(await page.evaluate(() => window.sent), /figure-title|figure-caption/);
    assert.equal(await page.getByRole("alert").count(), 0);
  }
});

test("a link may have the attributes", async (t) => {
  const link = "#autoplay=off&figure-title=My%20title&figure-caption=My%20caption";
  const frame = await lab.open(t, `embed.html${link}&show=tree`, still);
  await until(async () => (await titles(frame)) === "My title" && (await captions(frame)) === "My caption");

  const site = await lab.open(t, `index.html${link}`, still);
  await site.locator("[part=tree] svg.picture").waitFor();
  assert.equal(await site.getByRole("alert").count(), 0);
});
