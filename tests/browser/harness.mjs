// What the browser tests share: a browser, a server for the site and for test pages, and the command line.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buildSync } from "esbuild";
import { chromium } from "playwright-core";
import { serveSite } from "../../www/build/serve.mjs";

export const BROWSER_FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync"];

export function findProgram(...names) {
  return execFileSync("sh", ["-c", `${names.map((name) => `command -v ${name}`).join(" || ")} || true`], {
    encoding: "utf8",
  }).trim();
}

/** The command line, as `cargo test` builds it. */
export const PROGRAM = "target/debug/stacklab";

/** The JSON that the command line prints. */
export function stacklab(args, input) {
  return JSON.parse(execFileSync(PROGRAM, [...args.map(String), "--json"], { input, maxBuffer: 1 << 28 }));
}

export function flags(settings) {
  const flag = ([key, value]) =>
    value === true ? [`--${key}`] : key === "clearing" ? ["--no-clear"] : [`--${key}`, value];
  return Object.entries(settings).flatMap(flag);
}

/** Imports a module of the front end that needs no browser. `virtual` has values for the bundler's modules. */
export function loadSource(path, virtual = {}) {
  const { outputFiles } = buildSync({
    entryPoints: [`www/src/${path}`],
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    external: Object.keys(virtual).map((name) => `virtual:${name}`),
  });
  const asModule = (code) => `data:text/javascript,${encodeURIComponent(code)}`;
  const given = (_, name) => `"${asModule(`export default ${JSON.stringify(virtual[name])}`)}"`;
  return import(asModule(outputFiles[0].text.replace(/"virtual:([\w-]+)"/g, given)));
}

/** How long to wait for work of a fixed size. It only catches hangs, so it allows for a slow, busy machine. */
export const HANG_LIMIT = 300_000;

export const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** Waits until `check` returns something true, and returns that. */
export async function until(check, milliseconds = 30_000) {
  for (const start = Date.now(); ; await sleep(25)) {
    const value = await check();
    if (value) return value;
    assert.ok(Date.now() - start < milliseconds, `timed out waiting for ${check}`);
  }
}

/** Serves the site on a free port of this machine, and any pages that are added to `pages`. */
export async function startServer(fallback = serveSite) {
  const pages = new Map();
  const server = createServer((request, response) => {
    const page = pages.get(request.url);
    if (!page) return fallback(request, response);
    response.writeHead(200, { "content-type": "text/html; charset=utf-8", ...page.headers }).end(page.body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const add = (body, headers = {}) => {
    const path = `/page-${pages.size}.html`;
    pages.set(path, { body, headers });
    return origin + path;
  };
  const close = () => server.close().closeAllConnections();
  return { origin, add, close };
}

export async function startLab() {
  const executablePath =
    process.env.CHROMIUM || findProgram("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome");
  const [server, browser] = await Promise.all([
    startServer(),
    chromium.launch({ executablePath, args: BROWSER_FLAGS }),
  ]);
  const folder = mkdtempSync(join(tmpdir(), "stacklab-"));

  /** Opens an address, or a path of the site. The test fails if the page throws. */
  async function open(test, address, { init, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, ...options });
    const errors = [];
    context.on("weberror", (error) => errors.push(error.error().stack));
    test.after(async () => {
      await context.close();
      assert.deepEqual(errors, []);
    });
    for (const script of [init ?? []].flat()) await context.addInitScript(script);
    const page = await context.newPage();
    await page.goto(address.includes("://") ? address : `${server.origin}/${address}`);
    return page;
  }

  /** The address of a page that loads the script and holds `body`. */
  function host(body, { script = "/stacklab.js", attributes = "", headers } = {}) {
    const head = `<!doctype html><html lang="en"><title>Host</title><link rel="icon" href="/icon.svg">`;
    return server.add(`${head}<script src="${script}" ${attributes} defer></script><main>${body}</main>`, headers);
  }

  async function close() {
    await browser.close();
    server.close();
    rmSync(folder, { recursive: true });
  }
  return { server, browser, folder, open, host, close };
}

const element = (page, index = 0) => page.locator("stack-lab").nth(index);

export const stateOf = (page, index) => element(page, index).evaluate((game) => game.state);

export const played = (page, pieces, index) => until(async () => (await stateOf(page, index)).pieces >= pieces);

export const step = (page, count) =>
  element(page).evaluate((game, count) => Promise.all(Array.from({ length: count }, () => game.step())), count);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

/** Everywhere that the navigation leads: the view, its tab, and its section within that tab. */
export const PLACES = {
  Watch: ["watch", "Watch", "One AI"],
  Versus: ["versus", "Watch", "Two AIs"],
  Play: ["play", "Play", "Solo"],
  Fight: ["versus", "Play", "Against the AI"],
  Learn: ["learn", "Learn"],
  Train: ["train", "Lab", "Train"],
  Code: ["code", "Lab", "Code"],
  Compare: ["compare", "Lab", "Compare"],
  Positions: ["positions", "Lab", "Positions"],
  Embed: ["embed", "Embed"],
};

/** Goes to one of `PLACES` by the navigation, in as few clicks as a visitor needs, and waits for its view. */
export async function visit(page, place) {
  const [view, tab, section] = PLACES[place];
  const link = (row, name) => page.getByRole("navigation", { name: row }).getByRole("link", { name, exact: true });
  const isCurrent = async (link) => (await link.getAttribute("aria-current")) === "page";
  const [tabLink, sectionLink] = [link("Site", tab), link("Sections", section)];
  if (section && (await isCurrent(tabLink))) await sectionLink.click();
  else {
    await tabLink.click();
    if (section && !(await isCurrent(sectionLink))) await sectionLink.click();
  }
  await page.locator(`stack-${view} h1`).waitFor();
}

export async function type(page, label, text) {
  const input = page.getByLabel(label, { exact: true }).first();
  await input.fill(String(text));
  await input.press("Tab");
}

/** Types the spec of the agent that has this label, after opening the fold that holds its box. */
export async function typeSpec(page, label, text) {
  const fold = page.locator(".spec-fold", { has: specBox(page, label) });
  if ((await fold.getAttribute("open")) === null) await fold.locator("summary").click();
  await type(page, `${label}, as text`, text);
}

export const specBox = (page, label) => page.getByLabel(`${label}, as text`, { exact: true });

/** Opens the why panel, which the Watch view folds while it draws a tree. */
export async function unfoldWhy(page) {
  const panel = page.locator("details.why");
  if ((await panel.getAttribute("open")) === null) await panel.locator("> summary").click();
  return page;
}

export async function downloaded(page, button) {
  const [download] = await Promise.all([page.waitForEvent("download", { timeout: HANG_LIMIT }), press(page, button)]);
  return download.path();
}

/** Saves a figure through its menu, and returns the file's path. `type` is "SVG" or "PNG". */
export async function savedFigure(page, title, type) {
  await page.getByLabel(`Save: ${title}`, { exact: true }).first().click();
  return downloaded(page, `Save as ${type}: ${title}`);
}

/** An init script that lists the page's workers in `window.workers`, and counts compiles and requests. */
export function spyOnWorkers() {
  Object.assign(window, { workers: [], compiles: 0, calls: {} });
  /** The size of the engine's memory, over all workers that live. */
  window.engineBytes = async () => {
    const ask = (worker) =>
      new Promise((resolve) => {
        worker.addEventListener("message", ({ data }) => data.id === -1 && resolve(data.value));
        worker.postMessage({ id: -1, type: "call", name: "memoryBytes", args: [] });
      });
    return (await Promise.all(window.workers.filter(({ ended }) => !ended).map(ask))).reduce((a, b) => a + b, 0);
  };
  const compile = WebAssembly.compile;
  WebAssembly.compile = (bytes) => {
    window.compiles++;
    return compile(bytes);
  };
  window.Worker = class extends Worker {
    constructor(url) {
      super(url);
      window.workers.push(this);
    }

    terminate() {
      this.ended = true;
      super.terminate();
    }

    postMessage(message, ...transfer) {
      window.calls[message.name] = (window.calls[message.name] ?? 0) + 1;
      super.postMessage(message, ...transfer);
    }
  };
}
