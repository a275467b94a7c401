import assert from "node:assert/strict";
import { after, test } from "node:test";
import { loadSource, startLab, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const { EXAMPLES } = await loadSource("views/code/examples.ts");
const STARTER = EXAMPLES.find(({ name }) => name === "UCT homework").source;
const SEEDS = 20;

test("the homework opens from its link, and the teacher's answers reach the scores that the page names", async (t) => {
  const page = await lab.open(t, "teachers.html");
  const answers = await page.locator("#answers code").allTextContents();
  const scores = await page.locator("#scores td:first-of-type").allTextContents();
  const gaps = [/return merit\(move\);/, /node\.value = reward;/, /return 0;/];
  const versions = scores.map((_, filled) =>
    gaps.slice(0, filled).reduce((code, gap, index) => code.replace(gap, answers[index]), STARTER),
  );
  assert.equal(new Set(versions).size, gaps.length + 1);
  const meanLines = (code) =>
    page.evaluate(
      async ([code, length]) => {
        const games = Array.from({ length }, (_, seed) => Stacklab.play({ code, rows: 6, seed: seed + 1 }));
        return (await Promise.all(games)).reduce((sum, { lines }) => sum + lines, 0) / length;
      },
      [code, SEEDS],
    );
  const means = [];
  for (const code of versions) means.push(`${Math.round(await meanLines(code))}`);
  assert.deepEqual(means, scores);

  await page.getByRole("link", { name: "the starter code" }).click();
  await until(async () => (await page.locator(".cm-content").textContent()).includes("GAP 1"));
  await until(() => page.url().includes("code.agent=") && !page.url().includes("code.example"));
});
