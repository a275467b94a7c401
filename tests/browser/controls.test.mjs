// What all of the site's lists and buttons have in common.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { played, press, startLab, stateOf, type, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const STILL = { reducedMotion: "reduce" };
const button = (page, name) => page.getByRole("button", { name, exact: true });

/** An init script that stores two agents in JavaScript. */
function storeTwoAgents() {
  if (location.protocol !== "http:") return;
  const source = "const weights = { holes: -1 };\nconst score = ({ features }) => weights.holes * features.holes;";
  for (const name of ["First", "Second"]) {
    localStorage.setItem(`stacklab.code.${name}`, JSON.stringify({ version: 1, name, source, isForeign: false }));
  }
}

test("a choice that follows a refused one counts", async (t) => {
  const board = "XXXX.XXXXX/".repeat(30);
  const page = await lab.open(t, `index.html#view=positions&positions.mode=modern&positions.board=${board}`, STILL);
  const picker = page.getByLabel("Game", { exact: true });
  await picker.selectOption("research");
  await page.getByRole("alert").getByText("30 rows high").waitFor();
  assert.equal(await picker.inputValue(), "modern");
  await picker.selectOption("cheese");
  await until(() => page.url().includes("positions.mode=cheese"));
  assert.equal(await page.getByRole("alert").count(), 0);
});

test("a tick box whose change was refused takes the next change", async (t) => {
  const page = await lab.open(t, "index.html#view=embed&embed.kind=trainer&embed.figures=curve", STILL);
  await page.locator("summary", { hasText: "What the reader sees" }).click();
  const [curve, champion] = ["curve", "champion"].map((name) => page.locator(`#show-${name}`));
  await curve.click();
  await page.getByRole("alert").getByText("At least one").waitFor();
  assert.ok(await curve.isChecked());
  await champion.click();
  await curve.click();
  await until(() => page.url().includes("figures=champion&"));
});

test("a double click deletes one agent, and starts a task without stopping it", async (t) => {
  const page = await lab.open(t, "index.html#view=code", { ...STILL, init: storeTwoAgents });
  await button(page, "Delete").dblclick();
  const stored = await page.evaluate(() => Object.keys(localStorage).filter((key) => key.includes(".code.")));
  assert.deepEqual(stored, ["stacklab.code.First"]);

  await button(page, "Tune").dblclick();
  await press(page, "Stop and keep");

  await page.locator("summary", { hasText: "Mark a class" }).click();
  const buffer = Buffer.from("const score = ({ features }) => -features.landing_height;");
  await page.locator(".class input[type=file]").setInputFiles({ name: "Ada.js", mimeType: "text/plain", buffer });
  await button(page, "Run 1 agent").dblclick();
  await page.locator(".marks b").waitFor();
});

test("a double click or an early Stop costs no results, and Step takes every click", async (t) => {
  const page = await lab.open(t, "index.html#view=compare&compare.agents=hamming;random", STILL);
  await type(page, "Games", 4);
  const results = page.locator(".results").first();
  const finished = async () => {
    await page.locator(".differences").waitFor();
    await button(page, "Play many games").waitFor();
    return results.innerText();
  };
  await button(page, "Play many games").dblclick();
  const whole = await finished();
  await button(page, "Play many games").evaluate((button) => {
    button.click();
    return button.closest("stack-compare").updateComplete.then(() => button.click());
  });
  assert.equal(await finished(), whole);

  await button(page, "Step together").click({ clickCount: 3, delay: 150 });
  await played(page, 3);
  assert.equal((await stateOf(page)).pieces, 3);
});

test("a double click does not reach the button that its first click brings", async (t) => {
  const page = await lab.open(t, "index.html#view=positions", STILL);
  await page.locator("stack-positions").evaluate((view) => {
    const [first, second] = ["First", "Second"].map((textContent) =>
      Object.assign(document.createElement("button"), { textContent }),
    );
    first.onclick = () => first.replaceWith(second);
    second.onclick = () => second.remove();
    view.prepend(first);
  });
  await button(page, "First").dblclick();
  await press(page, "Second");
  assert.equal(await button(page, "Second").count(), 0);
});
