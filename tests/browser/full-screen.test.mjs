import assert from "node:assert/strict";
import { after, test } from "node:test";
import { loadSource, press, stacklab, startLab, stateOf, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const PROJECTOR = { viewport: { width: 1920, height: 1080 }, reducedMotion: "reduce" };
const sentence = (page, text) => page.locator(".sentence", { hasText: text }).first().waitFor();
const atPiece = (page, pieces) => until(async () => (await stateOf(page)).pieces === pieces);

/** Waits until the tag covers the window, and its content fits it and takes most of its height. Returns the scale. */
function fillsWindow(page, name) {
  return until(() =>
    page.locator(`main ${name}`).evaluate((tag) => {
      const frame = tag.shadowRoot.querySelector(".frame");
      if (!frame) return false;
      const { top, bottom, width, height } = frame.getBoundingClientRect();
      const fits = top >= 0 && bottom <= innerHeight + 1 && Math.abs(width - innerWidth) <= 1;
      const scrolls = document.documentElement.scrollHeight > innerHeight && !tag.hasAttribute("data-full-screen");
      return fits && !scrolls && height >= 0.85 * innerHeight && width / frame.offsetWidth;
    }),
  );
}

test("the largest fit prefers large text, then a high board, and shrinks as a last resort", async () => {
  const { largestFit } = await loadSource("elements/full-screen/largest-fit.ts");
  const game = ({ boardHeight }) => boardHeight + 70;
  assert.deepEqual(largestFit(1600, 1000, game), { scale: 2, boardHeight: 430 });
  assert.deepEqual(largestFit(390, 300, game), { scale: 1, boardHeight: 230 });
  const { scale, boardHeight } = largestFit(390, 115, game);
  assert.ok(scale > 0.45 && scale * (boardHeight + 70) <= 115);
});

test("the front door fills the screen, a clicker steps its phases, and select shows value and bonus", async (t) => {
  const page = await lab.open(t, "index.html#agent=mcts&opening=T", PROJECTOR);
  await page.locator(".small-board").first().waitFor();
  const before = await page.locator("stack-lab-board").boundingBox();
  await press(page, "Full screen");
  await until(() => page.evaluate(() => document.fullscreenElement?.localName === "stack-lab"));
  assert.ok((await fillsWindow(page, "stack-lab")) >= 1.7, "text of 14 px is at least 24 px high");

  await page.getByLabel("Iteration", { exact: true }).fill("11");
  await page.keyboard.press("PageDown");
  await sentence(page, "1. Select");
  const { formula } = stacklab(["analyze", "--piece", "T", "--agent", "mcts:iterations=11", "--tree", 1000]).tree;
  assert.deepEqual(
    (await page.locator(".score").allTextContents()).map((text) => text.trim()),
    formula.bars.map(({ value, bonus }) => `${value.toFixed(2)} +${bonus.toFixed(2)}`),
  );
  await page.getByRole("button", { name: "Full screen" }).focus();
  for (const [key, text] of [
    ["ArrowRight", "2. Expand"],
    ["ArrowLeft", "1. Select"],
    ["PageUp", "4. Back up"],
  ]) {
    await page.keyboard.press(key);
    await sentence(page, text);
  }
  await page.keyboard.press("ArrowDown");
  await atPiece(page, 1);
  await page.keyboard.press("ArrowUp");
  await atPiece(page, 0);

  await press(page, "Full screen");
  await until(
    async () => JSON.stringify(await page.locator("stack-lab-board").boundingBox()) === JSON.stringify(before),
  );
  assert.equal(await page.evaluate(() => document.fullscreenElement), null);
});

test("without the browser's full screen, as on an iPhone, every tag fills the window and steps", async (t) => {
  const tags = [
    ["stack-lab", `agent="greedy"`, (tag) => tag.state.pieces],
    ["stack-lab", `agent="hamming" show="network no-board"`, (tag) => tag.shadowRoot.querySelector("input")?.value],
    ["stack-lab-duel", `agent="greedy" rival="random"`, (tag) => tag.state.agent.pieces],
    ["stack-lab-duel", `mode="versus" agent="greedy" rival="greedy"`, (tag) => tag.state.agent.pieces],
    [
      "stack-lab-trainer",
      `trainer="annealing" budget="100000"`,
      (tag) => tag.shadowRoot.querySelector(".scrubber input")?.value,
    ],
  ];
  const init = () => delete Element.prototype.requestFullscreen;
  const page = await lab.open(t, lab.host(""), { ...PROJECTOR, init });
  for (const [name, attributes, position] of tags) {
    await page.locator("main").evaluate((main, html) => {
      main.innerHTML = html;
    }, `<${name} ${attributes} style="width: 600px"></${name}>`);
    const tag = page.locator(`main > ${name}`);
    await until(async () => (await tag.evaluate(position).catch(() => undefined)) !== undefined);
    await press(page, "Full screen");
    assert.ok((await fillsWindow(page, `> ${name}`)) >= 1.7, attributes);
    const first = await tag.evaluate(position);
    // A key that comes before the tag has its first picture has nothing to step.
    await until(async () => {
      await page.keyboard.press("PageDown");
      return (await tag.evaluate(position)) !== first;
    });
    await page.keyboard.press("Escape");
    await until(async () => (await tag.boundingBox()).width === 600);
  }
});

test("embed.html fills any frame with no scroll bar, and the keys step it", async (t) => {
  const page = await lab.open(t, "embed.html#agent=greedy", PROJECTOR);
  assert.ok((await fillsWindow(page, "> stack-lab")) >= 2);
  await page.keyboard.press("ArrowRight");
  await atPiece(page, 1);
  await page.keyboard.press("PageUp");
  await atPiece(page, 0);
  for (const [link, name] of [
    ["agent=greedy&show=all", "stack-lab"],
    ["tag=duel&agent=greedy", "stack-lab-duel"],
  ]) {
    await page.evaluate((hash) => Object.assign(location, { hash }), link);
    for (const [width, height] of [
      [1024, 768],
      [700, 200],
      [320, 400],
    ]) {
      await page.setViewportSize({ width, height });
      await fillsWindow(page, `> ${name}`);
    }
  }
});

test("a missing part is named beside the button", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab agent="greedy"></stack-lab>`));
  await page.route("**/*-fullscreen.js", (route) => route.abort());
  await press(page, "Full screen");
  await page.getByRole("alert").getByText("fullscreen.js is missing").waitFor();
});
