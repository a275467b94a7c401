// No control of the front door offers a choice that then fails, and no choice undoes another.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { played, press, startLab, stateOf, step, typeSpec, until, visit } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const STILL = { reducedMotion: "reduce" };
/** The settings that each goal brings. */
const GOALS = {
  Survive: {},
  Score: { preview: "3", hold: "on", scoring: "classic" },
  Attack: { mode: "modern" },
  Dig: { mode: "cheese" },
};
const recordOf = (page) => until(() => page.locator("stack-lab").evaluate((game) => game.record));
const picker = (page) => page.getByLabel("Agent", { exact: true });
const goalButton = (page, name) => page.getByRole("button", { name, exact: true });

/** A series in which every choice follows every other once: a de Bruijn sequence of order 2. */
function everyPair(choices) {
  const after = (first, index) => [first, ...choices.slice(index + 1).flatMap((second) => [first, second])];
  return [...choices.flatMap(after), choices[0]];
}

const DEVICES = {
  mouse: {
    goal: (page, name) => goalButton(page, name).click(),
    agent: (page, name) => picker(page).selectOption(name),
  },
  keyboard: {
    goal: (page, name) => goalButton(page, name).press("Enter"),
    // Each arrow picks the agent that it passes.
    async agent(page, name, agents) {
      const distance = agents.indexOf(name) - agents.indexOf(await picker(page).inputValue());
      for (let left = Math.abs(distance); left > 0; left--)
        await picker(page).press(distance > 0 ? "ArrowDown" : "ArrowUp");
    },
  },
};

for (const [name, device] of Object.entries(DEVICES)) {
  test(`by ${name}, every pair of goals and agents plays, and each choice keeps the other`, async (t) => {
    const page = await lab.open(t, "index.html", STILL);
    await recordOf(page);
    const agents = await picker(page)
      .locator("option")
      .evaluateAll((options) => options.map(({ value }) => value));
    const choices = [...Object.keys(GOALS), ...agents];
    const series = everyPair(choices);
    assert.equal(new Set(series.slice(1).map((choice, index) => series[index] + choice)).size, choices.length ** 2);

    let [goal, agent] = ["Attack", "mcts"];
    for (const choice of series) {
      const story = `${agent} on ${goal}, then ${choice}`;
      if (choice in GOALS) goal = choice;
      else agent = choice;
      await (choice in GOALS ? device.goal(page, choice) : device.agent(page, choice, agents));
      const spec = goal === "Score" ? `${agent}:goal=score` : agent;
      const expected = { agent: spec, seed: "1", ...GOALS[goal] };
      const outcome = await page.locator("stack-lab").evaluate(async (game) => {
        const before = await game.step().then(() => game.state);
        const { from: _, ...record } = game.record;
        const pressed = game.shadowRoot.querySelector(".goals [aria-pressed=true]").textContent.trim();
        const alerts = [...game.shadowRoot.querySelectorAll("[role=alert]")].map(({ textContent }) => textContent);
        return { record, pressed, alerts, hasPlayed: before.pieces > 0 };
      });
      assert.deepEqual(outcome, { record: expected, pressed: goal, alerts: [], hasPlayed: true }, story);
    }
  });
}

test("a goal keeps the agent's own weights and settings", async (t) => {
  for (const agent of ["greedy:weights=bcts,holes=-9", "mcts:weights=dt20,iterations=8", "mcts:preset=textbook"]) {
    const page = await lab.open(t, `index.html#agent=${agent}`, STILL);
    await recordOf(page);
    for (const goal of ["Dig", "Score", "Attack"]) {
      await press(page, goal);
      await page.getByRole("button", { name: goal, pressed: true }).waitFor();
      await step(page, 1);
      assert.equal((await recordOf(page)).agent, goal === "Score" ? `${agent},goal=score` : agent);
      assert.equal((await stateOf(page)).pieces, 1);
    }
    await page.close();
  }
});

test("in the modern game an agent of straight drops says so, and its figure is drawn", async (t) => {
  const page = await lab.open(t, "index.html");
  await played(page, 1);
  const note = page.getByText("knows only straight drops");
  assert.equal(await note.count(), 0);
  await picker(page).selectOption("uct");
  await note.waitFor();
  await page.locator("[part=tree] .small-board").first().waitFor();
  await picker(page).selectOption("hamming");
  await page.locator("[part=network] svg").first().waitFor();
  await press(page, "Survive");
  await note.waitFor({ state: "detached" });
});

test("from the front door, Play opens Free play and Embed shows the modern game", async (t) => {
  const page = await lab.open(t, "index.html", STILL);
  await visit(page, "Embed");
  await until(async () => /mode="modern"/.test(await page.locator("#script-snippet").inputValue()));
  await visit(page, "Play");
  await page.getByRole("button", { name: "Free play", pressed: true }).waitFor();

  const typed = await lab.open(t, "index.html#view=play", STILL);
  await typed.getByRole("button", { name: "Research game", pressed: true }).waitFor();
});

test("in the Embed view too, the goal and the agent keep each other", async (t) => {
  const page = await lab.open(t, "index.html#view=embed&mode=modern", STILL);
  await press(page, "Score");
  await page.getByLabel("Choose: Agent").selectOption("greedy");
  await typeSpec(page, "Agent", "uct:c=2");
  await until(() => page.url().includes("agent=uct:c=2,goal=score") && page.url().includes("scoring=classic"));
  await press(page, "Dig");
  await until(() => page.url().includes("agent=uct:c=2&") && page.url().includes("mode=cheese"));
});
