// Firefox and WebKit, which CI must have. Neither needs a driver: the page reports to the server.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { messagesOf } from "../../www/build/languages.mjs";
import { serveSite } from "../../www/build/serve.mjs";
import { findProgram, HANG_LIMIT, sleep, stacklab, startServer, until } from "./harness.mjs";

const PAGE = `<!doctype html><script src="/stacklab.js"></script>
<stack-lab agent="mcts:iterations=20" seed="42" speed="8" show="all" autoplay></stack-lab>
<stack-lab-duel mode="versus" agent="network" rival="greedy" speed="max"></stack-lab-duel>
<stack-lab-duel rival="reader"></stack-lab-duel>
<stack-lab id="trouble" lang="ja" agent="network" mode="modern" ruleset="tetrio" show="danger seed network sabotage"></stack-lab>
<stack-lab-trainer trainer="network:boards=5000" rows="6" style="position: fixed; inset: 0"></stack-lab-trainer>
<script>
  const code = "function score({ features }) {\\n  return -4 * features.holes - features.landing_height;\\n}";
  async function newer() {
    const [match, fight] = document.querySelectorAll("stack-lab-duel");
    for (let round = 0; round < 10; round++) await match.step();
    await fight.step();
    const failure = await Stacklab.play({ code: code.replace(".holes", ".a.b") }).catch(({ message }) => message);
    return [match.state, fight.record, await Stacklab.play({ code, pieces: 20 }), failure.slice(0, 17)];
  }
  async function newest() {
    const [trouble, trainer] = document.querySelectorAll("#trouble, stack-lab-trainer");
    await trouble.deal("S");
    await trouble.step();
    const finished = new Promise((resolve) => trainer.addEventListener("finish", ({ detail }) => resolve(detail)));
    trainer.play();
    const clip = await trouble.clip({ seconds: 0.2, width: 200 });
    const label = trouble.shadowRoot.querySelector("label").textContent;
    return [trouble.state, label, clip.type, (await finished).run.errors.at(-1)[1]];
  }
  const report = (value) => fetch("/report?" + encodeURIComponent(JSON.stringify(value)));
  addEventListener("error", (event) => report(event.message), true);
  document.querySelector("stack-lab").addEventListener("move", async ({ target }) => {
    const { state } = target;
    if (state.pieces !== 12) return;
    const { board } = await Stacklab.play({ board: "v115@9gF8DeF8DeF8DeF8NeAgH", pieces: 0 });
    report([state, await Stacklab.signature(), board, await newer().catch(String), await newest().catch(String)]);
  });
</script>`;

/** A test that is skipped where its browser is missing, except in CI, where that is a failure. */
function browserTest(name, isInstalled, command) {
  const absence = `${name} is not installed`;
  test(`${name} plays the same game`, { skip: !isInstalled && !process.env.CI && absence }, (t) => {
    assert.ok(isInstalled, absence);
    return assertPlays(t, command);
  });
}

async function assertPlays(t, command) {
  let report;
  const server = await startServer((request, response) => {
    if (!request.url.startsWith("/report?")) return serveSite(request, response);
    report ??= JSON.parse(decodeURIComponent(request.url.slice("/report?".length)));
    response.end();
  });
  const home = mkdtempSync(join(tmpdir(), "stacklab-"));
  const [program, ...args] = command(server.add(PAGE), home);
  const browser = spawn(program, args, { detached: true, stdio: "ignore", env: { ...process.env, HOME: home } });
  t.after(async () => {
    process.kill(-browser.pid);
    server.close();
    await sleep(1000);
    rmSync(home, { recursive: true, force: true, maxRetries: 5 });
  });
  await until(() => report, HANG_LIMIT);
  assert.ok(Array.isArray(report), `the page reported an error: ${report}`);
  const [sabotaged, label, clipType, error] = [report.pop()].flat();
  const trouble = ["--agent", "network", "--mode", "modern", "--ruleset", "tetrio", "--sabotage", "0S", "--pieces", 1];
  assert.deepEqual(sabotaged?.board, stacklab(["play", ...trouble]).board, JSON.stringify(sabotaged));
  assert.deepEqual([label, clipType], [messagesOf("ja").Seed, "image/gif"]);
  const trained = stacklab(["train", "network:boards=5000", "--rows", 6, "--out", join(home, "model")]);
  assert.equal(Math.fround(error), Math.fround(trained.error));
  const [match, fight, ownCode, failure] = [report.pop()].flat();
  assert.deepEqual([match?.agent?.pieces, match?.rival?.pieces], [10, 10], JSON.stringify(match));
  assert.deepEqual(fight, { mode: "versus", rival: "reader", level: "1", seed: "1" });
  const same = "greedy:weights=none,holes=-4,landing_height=-1";
  assert.deepEqual([ownCode, failure], [stacklab(["play", "--agent", same, "--pieces", 20]), "Line 2: TypeError"]);
  assert.deepEqual(report, [
    stacklab(["play", "--agent", "mcts:iterations=20", "--seed", 42, "--pieces", 12]),
    stacklab(["bench"]).signature,
    Array(4).fill("######...."),
  ]);
}

const firefox = findProgram("firefox-esr", "firefox");
browserTest("Firefox", firefox, (address, home) => {
  // A proxy that leads nowhere keeps Firefox's own services off the network. Local addresses bypass it.
  const preferences = {
    "network.proxy.type": 1,
    "network.proxy.socks": "127.0.0.1",
    "network.proxy.socks_port": new URL(address).port * 1,
    "network.proxy.socks_remote_dns": true,
    "network.proxy.failover_direct": false,
    "network.proxy.allow_bypass": false,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
    "datareporting.policy.dataSubmissionEnabled": false,
  };
  writeFileSync(
    join(home, "user.js"),
    Object.entries(preferences)
      .map((pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});\n`)
      .join(""),
  );
  return [firefox, "--headless", "--no-remote", "--profile", home, address];
});

const webkit = readdirSync("/usr/lib")
  .flatMap((folder) =>
    ["webkit2gtk-4.1", "webkit2gtk-4.0", "webkitgtk-6.0"].map((name) => `/usr/lib/${folder}/${name}/MiniBrowser`),
  )
  .find(existsSync);
browserTest("WebKitGTK with Xvfb", webkit && findProgram("xvfb-run"), (address) => [
  "xvfb-run",
  "--auto-servernum",
  webkit,
  address,
]);
