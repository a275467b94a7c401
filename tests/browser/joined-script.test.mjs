// Scripts that hold their parts: stacklab-all.js, and several downloads on one page.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { after, test } from "node:test";
import { createContext, runInContext } from "node:vm";
import { version } from "../../www/build/scripts.mjs";
import { loadSource, sleep, startLab, startServer, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const { joinedScript } = await loadSource("engine/joined-script.ts");
const built = (file) => readFileSync(`dist/${file}`, "utf8");
const partText = (name) => built(`stacklab-${version}-${name}.js`);
const download = (...parts) => joinedScript(version, built("stacklab.js"), parts.map(partText));

const TREE = `<stack-lab agent="mcts:iterations=20" show="tree"></stack-lab>`;
const DUEL = `<stack-lab-duel agent="greedy" rival="random"></stack-lab-duel>`;
const RUN = `<stack-lab-trainer trainer="genetic:generations=1,population=4,games=1,cap=20,test_games=2,test_cap=20"
  autoplay></stack-lab-trainer>`;

/** Opens a page that loads `scripts`, the later ones slowly, from a host that has nothing else. */
async function openWith(t, scripts, body) {
  const others = [];
  const host = await startServer(async ({ url }, response) => {
    if (!scripts[url]) others.push(url);
    if (Object.keys(scripts).indexOf(url) > 0) await sleep(300);
    response.writeHead(scripts[url] ? 200 : 404, { "content-type": "text/javascript" }).end(scripts[url]);
  });
  t.after(host.close);
  const tags = Object.keys(scripts).map((src) => `<script src="${src}" defer></script>`);
  const address = host.add(`<!doctype html><link rel="icon" href="data:,">${tags.join("")}${body}`);
  const page = await lab.open(t, address, { viewport: { width: 800, height: 2400 } });
  await page.locator("[part=tree] .sheet svg").first().waitFor();
  assert.equal(await page.locator("stack-lab-duel").evaluate((duel) => duel.step()), true);
  return { page, others };
}

test("stacklab-all.js registers every part, and is harmless on a server", () => {
  const server = createContext({});
  runInContext(built("stacklab-all.js"), server);
  const isPart = (file) => file.startsWith(`stacklab-${version}-`) && !file.endsWith("-worker.js");
  assert.deepEqual(Object.keys(server.stacklabParts).sort(), readdirSync("dist").filter(isPart).sort());
});

test("stacklab-all.js shows every tag with no further request", async (t) => {
  const { page, others } = await openWith(t, { "/stacklab-all.js": built("stacklab-all.js") }, TREE + DUEL + RUN);
  await until(() => page.locator("stack-lab-trainer").evaluate(({ file }) => file?.run.verdict));
  const { pieces } = await page.evaluate(() => Stacklab.play({ mode: "cheese", agent: "network", pieces: 2 }));
  assert.deepEqual([pieces, others], [2, []]);
});

test("two downloads on one page share their parts, whatever their names", async (t) => {
  const scripts = { "/tree.js": download("search", "modern", "risk"), "/duel.js": download("duel") };
  const { others } = await openWith(t, scripts, TREE + DUEL);
  assert.deepEqual(others, []);
});

test("a download of an older version gives way to a newer one that comes after it", async (t) => {
  const older = download("search", "modern", "risk").replaceAll(version, "0.0.9");
  const newer = download("search", "modern", "risk", "duel");
  const scripts = { "/2025/stacklab-figures.js": older, "/stacklab-figures.js": newer };
  const { page, others } = await openWith(t, scripts, TREE + DUEL);
  assert.deepEqual([await page.evaluate(() => Stacklab.version), others], [version, []]);
});

test("among versions, the newest runs, unless only an older one has every part", () => {
  const chosen = (...downloads) => {
    const scripts = downloads.map((_, index) => ({ src: `/${index}/stacklab-figures.js` }));
    const page = createContext({ ran: [], document: { scripts }, addEventListener() {} });
    for (const [index, [version, ...parts]] of downloads.entries()) {
      const texts = parts.map((part) => `(globalThis.stacklabParts??={})["stacklab-${version}-${part}.js"]={};`);
      page.document.currentScript = scripts[index];
      runInContext(joinedScript(version, `ran.push("${version}")`, texts), page);
    }
    return page.ran;
  };
  assert.deepEqual(chosen(["0.10.0", "duel"], ["0.9.0", "duel"]), ["0.10.0"]);
  assert.deepEqual(chosen(["0.10.0", "duel"], ["0.9.0", "duel", "search"]), ["0.9.0"]);
  assert.deepEqual(chosen(["0.9.0", "duel"], ["0.10.0", "search"]), ["0.10.0"]);
});
