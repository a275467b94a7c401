import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { ARTICLES } from "../../www/build/articles.mjs";
import { played, press, sleep, startLab, stateOf, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

/** Each page, and the buttons that bring out the rest of it. */
const PAGES = [
  ["index.html"],
  ["index.html#agent=mcts&controls=all", "Open the tree"],
  ["index.html#agent=uct&preview=2&hold=on&controls=all", "Step through an iteration"],
  ["index.html#agent=greedy", "Show all moves", "holes"],
  ["index.html#agent=hamming"],
  ["index.html#agent=random&speed=max&rows=4", "Play"],
  ["index.html#agent=nobody"],
  ["index.html#view=train&train.spec=genetic:generations=2,test_games=2", "Train"],
  ["index.html#view=compare&compare.agents=greedy;random&compare.games=5", "Play many games"],
  ["index.html#view=play&play.race=on", "Start", "Hint"],
  ["index.html#view=versus&versus.agent=network&versus.rival=greedy", "Step", "Side B"],
  ["index.html#view=versus&versus.rival=reader", "Sound off"],
  ["index.html#view=code"],
  ["index.html#view=positions"],
  ["index.html#view=embed"],
  ["index.html#view=learn"],
  ["embed.html#controls=all"],
  ...ARTICLES.map((name) => [`${name}.html`, ...(name === "hamming" ? ["Stack 1,000 boards"] : [])]),
];

for (const [colorScheme, width] of [
  ["light", 1360],
  ["dark", 320],
]) {
  test(`no view has an axe violation or scrolls sideways: ${colorScheme}, ${width} px`, async (t) => {
    const problems = [];
    for (const [address, ...buttons] of PAGES) {
      const page = await lab.open(t, address, {
        colorScheme,
        viewport: { width, height: 800 },
        reducedMotion: "reduce",
      });
      for (const name of buttons) await press(page, name);
      await sleep(700);
      await page.locator("details").evaluateAll((folds) => folds.map((fold) => fold.setAttribute("open", "")));
      await page.evaluate(axe.source);
      const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
      problems.push(...violations.map(({ id, nodes }) => `${address}: ${id} at ${nodes[0].target}`));
      if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth))
        problems.push(`${address} is too wide`);
      await page.close();
    }
    assert.deepEqual(problems, []);
  });
}

test("the element works by keyboard alone, and its board has a text form", async (t) => {
  const page = await lab.open(t, lab.host(`<stack-lab agent="uct" controls="transport c"></stack-lab>`));
  await until(() => page.getByRole("button", { name: "Step" }).isEnabled());
  for (const key of ["Tab", "Tab", "Enter"]) await page.keyboard.press(key);
  await played(page, 1);
  assert.equal(await page.locator(".board-text").textContent(), (await stateOf(page)).board.join("\n"));
  for (const key of ["Tab", "Tab", "Tab", "End"]) await page.keyboard.press(key);
  await until(async () => (await page.locator("stack-lab").getAttribute("agent")) === "uct:c=1000");
});
