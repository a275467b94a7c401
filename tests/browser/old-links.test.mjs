// Links of version 1, which were made before the modern networks changed their moves, and those of version 2.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { bindingsPath } from "../../www/build/scripts.mjs";
import { loadSource, press, startLab, stateOf, step, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);
const { hasValueNetwork, openOldFrame, openOldLink } = await loadSource("store/old-links.ts");

const still = { reducedMotion: "reduce" };
const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/${name}.json`, "utf8"));
const settingsOf = (text) => Object.fromEntries(new URLSearchParams(text));
const note = (page) => page.getByText("The AI has changed since this link was made");

test("the agents that count as changed are those that the engine names", async () => {
  const engine = await import(pathToFileURL(bindingsPath("lab")));
  engine.initSync({ module: readFileSync("target/engine/lab/engine.wasm") });
  const { agents } = engine.catalog();
  const withDefault = ({ name, params }) => params.map((param) => `${name}:${param.key}=${param.default}`);
  const mixed = ["preset=textbook", "holes=-1", "evaluator=linear", "goal=score, C=2"];
  const specs = [
    ...agents.map(({ name }) => name),
    ...agents.flatMap(withDefault),
    ...mixed.map((keys) => `MCTS:${keys}`),
  ];
  for (const agent of specs) {
    assert.equal(hasValueNetwork(agent), engine.understand({ mode: "modern", agent }).agent.has_changed, agent);
  }
});

test("only a link whose agent would go on differently gets the note", () => {
  const levels = ["greedy", "beam"];
  for (const [open, link, hasChanged] of [
    [openOldLink, "mode=modern", true],
    [openOldLink, "mode=cheese&agent=beam&sabotage=3g2", true],
    [openOldLink, "mode=modern&agent=greedy", false],
    [openOldLink, "agent=beam", false],
    [openOldLink, "mode=modern&view=train", false],
    [openOldLink, "view=versus", false],
    [openOldLink, "view=versus&versus.rival=reader&versus.level=1", false],
    [openOldLink, "view=versus&versus.rival=reader&versus.level=2", true],
    [openOldLink, "view=versus&versus.rival=reader&versus.agent=network", true],
    [openOldLink, "view=positions&positions.mode=modern", true],
    [openOldLink, "view=positions&mode=modern", false],
    [openOldLink, "view=play&play.mode=cheese&play.race=on", true],
    [openOldLink, "view=play&play.mode=modern", false],
    [openOldLink, "view=compare&compare.goal=versus&compare.agents=greedy;beam", true],
    [openOldLink, "view=compare&compare.mode=modern&compare.agents=greedy;uct", false],
    [openOldLink, "view=embed&embed.kind=duel&mode=modern&agent=greedy", true],
    [openOldFrame, "tag=duel&mode=modern&agent=greedy&rival=beam", true],
    [openOldFrame, "tag=duel&mode=versus", false],
    [openOldFrame, "tag=trainer&mode=modern", false],
  ]) {
    assert.equal(open(settingsOf(link), levels).hasChanged, hasChanged, link);
  }
});

test("an old match stands where it stood, on the site and in a frame", async (t) => {
  for (const { link, boards } of fixture("match-links-v1")) {
    const page = await lab.open(t, link, still);
    await until(async () => {
      const state = await page.locator("stack-lab-duel").evaluate(({ state }) => state);
      return `${[state?.agent.board, state?.rival.board]}` === `${boards}`;
    });
    assert.equal(await note(page).count(), 0);
    await page.close();
  }
});

test("the note stays while an old link's game goes on, and leaves with that game", async (t) => {
  for (const name of ["index.html", "embed.html"]) {
    const page = await lab.open(t, `${name}#v=1&agent=network&seed=1&mode=modern&show=transport%20seed&end`, still);
    await step(page, 2);
    await press(page, "Restart");
    await step(page, 1);
    assert.equal(await note(page).count(), 1);
    await press(page, "New seed");
    await note(page).waitFor({ state: "detached" });
    for (const link of ["v=2&agent=network&mode=modern&end", "agent=network&mode=cheese"]) {
      await page.goto(page.url().replace(/#.*/, `#${link}`));
      await step(page, 1);
      assert.equal(await note(page).count(), 0);
    }
    await page.close();
  }
});

test("stored links of version 2 replay their games", async (t) => {
  for (const { fragment, state } of fixture("links-v2")) {
    for (const name of ["index.html", "embed.html"]) {
      const page = await lab.open(t, name + fragment, still);
      await step(page, state.pieces);
      assert.deepEqual(await stateOf(page), state);
      await page.close();
    }
  }
});
