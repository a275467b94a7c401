// The browser's benchmarks. They print figures beside their targets, and never fail: machines are noisy.
// `node benches/browser.mjs speed training` runs some; `soak` is run only when named.

import { played, press, sleep, spyOnWorkers, startLab, stateOf, until } from "../tests/browser/harness.mjs";

const lab = await startLab();
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
const report = (what, figure, target) => console.log(`${what}: ${figure}${target ? ` (target: ${target})` : ""}`);

function watchLongTasks() {
  window.longTasks = [];
  new PerformanceObserver((list) =>
    window.longTasks.push(...list.getEntries().map(({ duration }) => duration)),
  ).observe({ type: "longtask" });
}

async function visit(address, work) {
  const cleanUps = [];
  const page = await lab.open({ after: (cleanUp) => cleanUps.push(cleanUp) }, address, {
    init: [watchLongTasks, spyOnWorkers],
  });
  const result = await work(page);
  for (const cleanUp of cleanUps) await cleanUp();
  return result;
}

/** Runs each measurement once a round, so that drift in the machine's speed touches all alike. */
async function inTurns(rounds, measurements) {
  const table = [];
  for (let round = 0; round < rounds; round++) {
    const row = [];
    for (const measure of measurements) row.push(await measure());
    table.push(row);
  }
  return {
    column: (index) => median(table.map((row) => row[index])),
    ratio: (a, b) => median(table.map((row) => row[a] / row[b])),
  };
}

async function longTasksDuring(page, work) {
  await page.evaluate(() => window.longTasks.splice(0));
  await work();
  const tasks = await page.evaluate(() => window.longTasks);
  return tasks.length === 0 ? "none" : tasks.map((duration) => `${duration} ms`).join(", ");
}

const finished = (page) => page.locator(".run-state", { hasText: "Finished" }).waitFor({ timeout: 600_000 });

function secondsToTrain(settings) {
  return visit(`index.html#view=train&${settings}`, async (page) => {
    const start = performance.now();
    await press(page, "Train");
    await finished(page);
    return (performance.now() - start) / 1000;
  });
}

/** Trains the Train view's network, and notes when a held-out test first passes each of some means. */
async function secondsToPass(page, means) {
  const start = performance.now();
  const seconds = new Map();
  await press(page, "Train");
  await until(async () => {
    await sleep(500);
    const { history, verdict } = await page.locator("stack-lab-stage").evaluate(({ shown }) => shown.file.run);
    const lines = (verdict ?? history.probes.at(-1))?.mean_lines;
    for (const mean of means)
      if (lines > mean && !seconds.has(mean)) seconds.set(mean, (performance.now() - start) / 1000);
    return verdict;
  }, 600_000);
  return means.map((mean) => `${seconds.get(mean)?.toFixed(0) ?? "never"} s`);
}

const BENCHMARKS = {
  network: () =>
    visit("index.html#view=train&train.spec=network:boards=1500000&train.rows=10", async (page) => {
      const [record, superb] = await secondsToPass(page, [5379, 20_000]);
      report("A new network passes 5,379 lines after", record, "30 s");
      report("It passes 20,000 lines after", superb, "120 s");
    }),

  speed: () =>
    visit(lab.host(""), async (page) => {
      const rate = (agent, pieces) => () =>
        page.evaluate(
          async (options) => {
            const start = performance.now();
            const { pieces } = await Stacklab.play(options);
            return (1000 * pieces) / (performance.now() - start);
          },
          { agent, pieces },
        );
      const work = [
        ["greedy:weights=dt20", 1e6],
        ["greedy:weights=dt20,kernel=plain", 2e5],
        ["network", 2e5],
        ["mcts", 300],
        ["uct:preset=textbook", 10],
      ];
      const { column, ratio } = await inTurns(
        7,
        work.map((pair) => rate(...pair)),
      );
      report("greedy:weights=dt20", `${Math.round(column(0))} decisions a second`);
      report("SIMD over the plain path", `${ratio(0, 1).toFixed(1)}x`, "3x");
      report("network over greedy", ratio(2, 0).toFixed(2), "0.2");
      report("mcts", `${(1000 / column(3)).toFixed(1)} ms a move`, "16.7 ms");
      report("uct:preset=textbook", `${(1000 / column(4)).toFixed(0)} ms a move`, "1,000 ms");
    }),

  arena: () =>
    visit("index.html#view=compare", async (page) => {
      await page.getByText("How fast is this device?").click();
      const rate = async () => {
        await press(page, "Measure this device");
        await page.locator(".signature").waitFor({ timeout: 600_000 });
        return Number((await page.locator(".speeds td").first().textContent()).replaceAll(",", ""));
      };
      report("greedy:weights=dt20 in an arena", `${(await inTurns(3, [rate])).column(0)} decisions a second`);
    }),

  modern: () =>
    visit(lab.host(""), async (page) => {
      const move = (agent) => () =>
        page.evaluate(async (agent) => {
          const start = performance.now();
          const { pieces } = await Stacklab.play({ mode: "modern", agent, pieces: 60 });
          return (performance.now() - start) / pieces;
        }, agent);
      const agents = ["beam", "mcts"];
      const { column } = await inTurns(5, agents.map(move));
      for (const [index, agent] of agents.entries()) {
        report(`${agent} in the modern game`, `${column(index).toFixed(1)} ms a move`, "30 ms");
      }
    }),

  code: () =>
    visit(lab.host(""), async (page) => {
      const code = `const score = ({ features: f }) =>
        -f.landing_height + f.eroded_cells - f.row_transitions - f.column_transitions - 4 * f.holes - f.cumulative_wells`;
      const rate = (options) => () =>
        page.evaluate(async (options) => {
          const start = performance.now();
          const { pieces } = await Stacklab.play(options);
          return (1000 * pieces) / (performance.now() - start);
        }, options);
      const games = [
        { code, pieces: 50_000 },
        { code, pieces: 20_000, mode: "modern" },
        { agent: "greedy:weights=dellacherie", pieces: 50_000 },
      ];
      const { column, ratio } = await inTurns(5, games.map(rate));
      report("A score in JavaScript", `${Math.round(column(0))} decisions a second`, "20,000");
      report("The same in the modern game", `${Math.round(column(1))} decisions a second`);
      report("JavaScript over the engine's greedy", ratio(0, 2).toFixed(3));
    }),

  /** With no cache, and from a server that does not compress. */
  async door() {
    const firstPiece = async (page) => {
      const session = await page.context().newCDPSession(page);
      const line = { offline: false, latency: 40, downloadThroughput: 1.25e6, uploadThroughput: 1.25e6 };
      await session.send("Network.emulateNetworkConditions", line);
      await page.addInitScript(() =>
        addEventListener("move", () => {
          window.landed ??= performance.now();
        }),
      );
      await page.goto(`${lab.server.origin}/index.html`);
      return until(() => page.evaluate(() => window.landed));
    };
    const { column } = await inTurns(5, [() => visit(lab.server.add(""), firstPiece)]);
    report("The front door's first piece lands, at 10 Mbit/s", `${column(0).toFixed(0)} ms`, "2,000 ms");
  },

  async start() {
    const address = lab.host(`<div style="height:3000px"></div><stack-lab autoplay speed="60"></stack-lab>`);
    const firstMove = (game) =>
      new Promise((resolve) => {
        const start = performance.now();
        game.addEventListener("move", () => resolve(performance.now() - start));
        game.scrollIntoView();
      });
    const { column } = await inTurns(7, [
      () => visit(address, (page) => page.locator("stack-lab").evaluate(firstMove)),
    ]);
    report("From visible to the first move", `${column(0).toFixed(0)} ms`, "300 ms");
  },

  panel: () =>
    visit(lab.host(`<stack-lab agent="greedy:weights=dt20" speed="max" autoplay></stack-lab>`), async (page) => {
      const rate = (controls) => async () => {
        await page.locator("stack-lab").evaluate(async (game, controls) => {
          game.setAttribute("controls", controls);
          await new Promise((resolve) => setTimeout(resolve, 200));
          game.shadowRoot.querySelector("details")?.removeAttribute("open");
        }, controls);
        await sleep(200);
        const [start, { pieces }] = [performance.now(), await stateOf(page)];
        await sleep(800);
        return ((await stateOf(page)).pieces - pieces) / (performance.now() - start);
      };
      const { ratio } = await inTurns(11, [rate("stats why"), rate("stats")]);
      report("Unthrottled speed with the panel closed, over that with none", ratio(0, 1).toFixed(2), "0.95");
    }),

  async tree() {
    const framesIn = (seconds) =>
      new Promise((resolve) => {
        const start = performance.now();
        let frames = 0;
        const count = (now) =>
          now - start < 1000 * seconds ? requestAnimationFrame(count, frames++) : resolve(frames);
        requestAnimationFrame(count);
      });
    for (const show of ["stats transport", "stats transport tree c goal agent", "all goal tree formula"]) {
      const frames = await visit(lab.host(`<stack-lab mode="modern" show="${show}" autoplay></stack-lab>`), (page) =>
        played(page, 12).then(() => page.evaluate(framesIn, 5)),
      );
      report(`Frames a second in the modern game, show="${show}"`, (frames / 5).toFixed(0), "60");
    }
  },

  async smoothness() {
    for (const settings of [
      "agent=uct:preset=textbook,simulations=100000",
      "agent=mcts:iterations=1000000",
      "agent=greedy&speed=max",
    ]) {
      const tasks = await visit(`index.html#${settings}`, (page) =>
        sleep(500).then(() => longTasksDuring(page, () => sleep(5000))),
      );
      report(`Tasks of 50 ms or more, ${settings}`, tasks, "none");
    }
    await visit("index.html#view=train&train.spec=genetic:population=200", async (page) => {
      await sleep(500);
      const tasks = await longTasksDuring(page, () => press(page, "Train").then(() => sleep(10_000)));
      report("Tasks of 50 ms or more, training a population of 200", tasks, "none");
      const stop = async (button) => {
        const start = performance.now();
        button.click();
        while (document.querySelector(".run-state").textContent !== "Stopped") await new Promise(requestAnimationFrame);
        return performance.now() - start;
      };
      report(
        "Stop acts in",
        `${(await page.getByRole("button", { name: "Stop" }).evaluate(stop)).toFixed(0)} ms`,
        "250 ms",
      );
    });
  },

  async training() {
    report(
      "annealing:preset=textbook",
      `${(await secondsToTrain("train.spec=annealing:preset=textbook")).toFixed(1)} s`,
      "15 s",
    );
    const run = (workers) => () =>
      secondsToTrain(`train.spec=genetic:test_games=16&train.budget=20000000&train.workers=${workers}`);
    report("Two workers over one", `${(await inTurns(3, [run(1), run(2)])).ratio(0, 1).toFixed(2)}x`, "1.7x");
  },

  /** Half an hour of unthrottled modern play beside a training run. */
  soak: () =>
    visit(
      "index.html#view=train&train.spec=genetic:generations=1000000&train.budget=10000000000&train.workers=1",
      async (page) => {
        await press(page, "Train");
        await page.evaluate(() => {
          const game = document.createElement("stack-lab");
          for (const [name, value] of Object.entries({
            mode: "modern",
            pressure: "0.3",
            speed: "max",
            autoplay: "",
            loop: "",
            show: "all tree",
          }))
            game.setAttribute(name, value);
          game.style = "--stacklab-board-height: 200px";
          document.body.prepend(game);
        });
        await played(page, 1);
        const session = await page.context().newCDPSession(page);
        const start = Date.now();
        for (const minute of [1, 5, 10, 15, 20, 25, 30]) {
          await until(() => sleep(1000).then(() => Date.now() - start > 60_000 * minute), Infinity);
          await session.send("HeapProfiler.collectGarbage");
          const sizes = [
            (await session.send("Runtime.getHeapUsage")).usedSize,
            await page.evaluate(() => window.engineBytes()),
          ];
          const [heap, engine] = sizes.map((bytes) => (bytes / 1e6).toFixed(1));
          const step = await page.getByText(/^Step [\d,]+,/).textContent();
          report(
            `Minute ${minute}`,
            `page ${heap} MB, engines ${engine} MB, ${(await stateOf(page)).pieces} pieces watched; ${step}`,
          );
        }
      },
    ),
};

const chosen = process.argv.slice(2);
for (const name of chosen.length > 0 ? chosen : Object.keys(BENCHMARKS).filter((name) => name !== "soak"))
  await BENCHMARKS[name]();
await lab.close();
