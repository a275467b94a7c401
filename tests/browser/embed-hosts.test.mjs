// Where the script, its worker and its parts can start, and what they say where they cannot.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { basename, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { serveSite } from "../../www/build/serve.mjs";
import { played, startLab, startServer, stateOf } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const FORMATS = `stacklab-${version}-formats.js`;
const GAME = `<stack-lab agent="greedy" seed="42" speed="60" board="XXXX.XXXXX" autoplay></stack-lab>`;
const FUMEN = `<stack-lab agent="greedy" board="v115@9gF8DeF8DeF8DeF8NeAgH"></stack-lab>`;
const SCRIPT = `<script src="stacklab.js" defer></script>`;
const NAMING_WORKER = `<script src="stacklab.js" data-worker="lib/stacklab-worker.js" defer></script>`;
const WITH_WASM = "default-src 'self' 'wasm-unsafe-eval'";
const policy = (text) => ({ "content-security-policy": text });

async function assertShowsFumen(page) {
  await page.locator(".board-text", { hasText: "######...." }).first().waitFor({ state: "attached" });
  assert.deepEqual((await stateOf(page)).board, Array(4).fill("######...."));
}

/** Opens a page of a host that sends its policy with every file. `files` replaces some, or has null for none. */
async function openHosted(t, body, policyText, files = {}) {
  const host = await startServer((request, response) => {
    response.setHeader("content-security-policy", policyText);
    const file = files[basename(request.url)];
    if (file === undefined) return serveSite(request, response);
    response.writeHead(file === null ? 404 : 200, { "content-type": "text/javascript" }).end(file);
  });
  t.after(host.close);
  return lab.open(t, host.add(`<!doctype html>${body}`, policy(policyText)));
}

test("it plays from another origin with one request, even if served as octet-stream", async (t) => {
  const requests = [];
  const other = await startServer((request, response) => {
    requests.push(request.url);
    response.writeHead(200, { "content-type": "application/octet-stream" }).end(readFileSync(`dist${request.url}`));
  });
  t.after(other.close);
  const script = `${other.origin}/stacklab.js`;
  const page = await lab.open(t, lab.host(GAME.replace("autoplay", `autoplay show="all"`), { script }));
  await played(page, 5);
  assert.ok(page.workers().length > 0);
  assert.deepEqual(requests, ["/stacklab.js"]);
  const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
  assert.deepEqual(
    loaded.filter((name) => !name.endsWith(".svg")),
    [script],
  );

  await assertShowsFumen(await lab.open(t, lab.host(FUMEN + FUMEN, { script })));
  assert.deepEqual(requests, ["/stacklab.js", "/stacklab.js", `/${FORMATS}`], "two fumens load one part");
});

test("it plays from a file, under a sub-path, in a sandboxed frame, and when loaded twice", async (t) => {
  for (const address of [
    pathToFileURL(resolve("dist/index.html")).href,
    pathToFileURL(resolve("dist/mcts.html")).href,
    "some/sub/path/",
    lab.host(`<script src="/stacklab.js"></script>${GAME}`),
  ]) {
    const page = await lab.open(t, address);
    await played(page, 2);
    await page.close();
  }
  const page = await lab.open(t, sandboxed(GAME));
  await played(page.frameLocator("iframe"), 5);
});

function sandboxed(body) {
  return lab.server.add(`<iframe sandbox="allow-scripts" src="${lab.host(body)}" height="600"></iframe>`);
}

test("a part loads from a file, in a sandboxed frame, and under a policy", async (t) => {
  const frame = pathToFileURL(resolve("dist/embed.html")).href;
  await assertShowsFumen(await lab.open(t, `${frame}#autoplay=off&board=v115@9gF8DeF8DeF8DeF8NeAgH`));
  await assertShowsFumen((await lab.open(t, sandboxed(FUMEN))).frameLocator("iframe"));
  await assertShowsFumen(await openHosted(t, SCRIPT + FUMEN, WITH_WASM));
  await assertShowsFumen(await openHosted(t, NAMING_WORKER + FUMEN, WITH_WASM));
  const withNonce = SCRIPT.replace("defer", `nonce="abc" defer`);
  const strict = "script-src 'nonce-abc' 'wasm-unsafe-eval'; worker-src blob:";
  await assertShowsFumen(await openHosted(t, withNonce + FUMEN, strict));
});

test("a part loads from beside the script when an optimiser leaves no currentScript", async (t) => {
  const requests = [];
  const other = await startServer(({ url }, response) => {
    requests.push(url);
    const file = readFileSync(`dist/${basename(url).replace("renamed", "stacklab")}`);
    response.writeHead(200, { "content-type": "text/javascript", "access-control-allow-origin": "*" }).end(file);
  });
  t.after(other.close);
  const folder = `${other.origin}/lib`;
  const runLater = (address) => `<script>fetch(${address}).then((file) => file.text()).then(eval)</script>`;
  for (const script of [
    `<script type="module" src="${folder}/renamed.js"></script>`,
    `<script type="later" src="${folder}/stacklab.js"></script>${runLater("document.scripts[0].src")}`,
    `<script data-lazy-src="${folder}/stacklab-${version}.js"></script>${runLater("document.scripts[0].dataset.lazySrc")}`,
  ]) {
    const page = await lab.open(t, lab.server.add(`<!doctype html>${script}${FUMEN}`));
    await assertShowsFumen(page);
    assert.equal(requests.splice(0).at(-1), `/lib/${FORMATS}`, script);
    await page.close();
  }
});

test("a missing part is named, and is loaded once it is there", async (t) => {
  const files = { [FORMATS]: null };
  const page = await openHosted(t, SCRIPT + FUMEN, WITH_WASM, files);
  await page.getByRole("alert").getByText(`${FORMATS} is missing`).waitFor();
  delete files[FORMATS];
  await page.locator("stack-lab").evaluate((game) => game.setAttribute("seed", "2"));
  await assertShowsFumen(page);
});

test("it plays under each content security policy that the manual offers", async (t) => {
  const game = GAME.replace("autoplay", `autoplay show="all"`);
  const inModule = `<script type="module" src="stacklab.mjs" data-worker="stacklab-worker.js"></script>`;
  for (const open of [
    () => lab.open(t, lab.host(game, { headers: policy("default-src 'self'") })),
    () => openHosted(t, SCRIPT + game, `${WITH_WASM}; worker-src blob:`, { "stacklab-worker.js": null }),
    () => openHosted(t, SCRIPT + game, WITH_WASM),
    () => openHosted(t, NAMING_WORKER + game, WITH_WASM),
    () => openHosted(t, inModule + game, WITH_WASM),
  ]) {
    const page = await open();
    await played(page, 5);
    assert.ok((await page.locator("canvas").boundingBox()).height > 300, "its styles apply");
    await page.close();
  }
});

test("where it cannot play, it shows a still picture and names the cause", async (t) => {
  const missing = { "stacklab-worker.js": null };
  const older = { "stacklab-worker.js": readFileSync("dist/stacklab-worker.js", "utf8").replaceAll(version, "0.0.9") };
  for (const [message, script, policyText, files] of [
    [/Add 'wasm-unsafe-eval' to script-src\.$/, SCRIPT, "default-src 'self'"],
    [/Add 'wasm-unsafe-eval' to script-src\.$/, NAMING_WORKER, "default-src 'self'"],
    [/Add 'wasm-unsafe-eval' to script-src\.$/, SCRIPT, "script-src 'self'; worker-src blob:"],
    [/Add blob: to worker-src\.$/, SCRIPT, `${WITH_WASM}; worker-src 'none'`],
    [
      /Add 'wasm-unsafe-eval' to script-src, and blob: to worker-src\.$/,
      SCRIPT,
      "worker-src 'none'; script-src 'self'",
    ],
    [/Add http\S+\/lib\/stacklab-worker\.js to worker-src\.$/, NAMING_WORKER, `${WITH_WASM}; worker-src blob:`],
    [/\/stacklab-worker\.js is missing\. Host it, or .* add blob: to worker-src\.$/, SCRIPT, WITH_WASM, missing],
    [/\/lib\/stacklab-worker\.js is missing\.$/, NAMING_WORKER, WITH_WASM, missing],
    [/^Stacklab [\d.]+ cannot use .*\/stacklab-worker\.js: .* of version 0\.0\.9\.$/, SCRIPT, WITH_WASM, older],
    [/policy stops the game: .*TrustedScriptURL/, SCRIPT, "require-trusted-types-for 'script'"],
  ]) {
    const page = await openHosted(t, script + GAME, policyText, files);
    assert.match(await page.getByRole("alert").textContent(), message);
    assert.match(await page.locator(".board-text").textContent(), /TTT/);
    await page.close();
  }
  const page = await lab.open(t, lab.host(GAME), { init: () => delete globalThis.WebAssembly });
  await page.getByRole("alert").getByText("needs WebAssembly").waitFor();
});

test("an old browser is told the versions that the script is built for", async (t) => {
  const page = await lab.open(t, lab.host(GAME), { init: () => delete globalThis.DecompressionStream });
  const message = await page.getByRole("alert").textContent();
  const [, targets] = readFileSync("www/build/scripts.mjs", "utf8").match(/const target = (\[.*\])/);
  for (const text of [message, readFileSync("README.md", "utf8"), readFileSync("docs/embedding.md", "utf8")]) {
    const named = text.match(/(Safari|Firefox|Chrome) \d+(\.\d)?/g).map((name) => name.toLowerCase().replace(" ", ""));
    assert.deepEqual(new Set(named), new Set(JSON.parse(targets)));
  }
});
