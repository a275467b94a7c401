// The npm package, and how the site is published.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import {
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { played, startLab, startServer } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const app = join(lab.folder, "app");
const run = (program, ...args) => execFileSync(program, args, { cwd: app, encoding: "utf8" });
const typeCheck = (...args) =>
  run(resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", ...args);

function write(path, text) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

function lend(name) {
  mkdirSync(dirname(join(app, "node_modules", name)), { recursive: true });
  symlinkSync(resolve("node_modules", name), join(app, "node_modules", name));
}

/** Packs this checkout, which runs its real build as an install from git does, and installs the result. */
function packAndInstall() {
  const npm = ["--offline", "--no-audit", "--cache", join(lab.folder, "cache")];
  execFileSync("npm", ["pack", "--pack-destination", lab.folder, ...npm], { stdio: "pipe" });
  write(join(app, "package.json"), "{}");
  run("npm", "install", ...npm, join(lab.folder, `stacklab-${manifest.version}.tgz`));
}

const startedAt = Date.now();
packAndInstall();

/** The files of the parts in the manual's table. */
function documentedParts() {
  const [, section] = readFileSync("docs/embedding.md", "utf8").match(/^## Parts$(.*?)^## /ms);
  const cells = section.match(/^\| `.*?\|/gm).join("");
  return cells.match(/[\w-]+/g).map((name) => `stacklab-${manifest.version}-${name}.js`);
}

test("packing builds the package, which holds the parts that the manual lists", () => {
  const dist = join(app, "node_modules/stacklab/dist");
  assert.ok(statSync("dist/stacklab.js").mtimeMs >= startedAt, "npm ran the build");
  const parts = documentedParts().sort();
  const workers = ["stacklab-tbp.js", "stacklab-worker.js", `stacklab-${manifest.version}-worker.js`];
  const scripts = ["stacklab-all.js", "stacklab.d.ts", "stacklab.js", "stacklab.mjs"];
  assert.deepEqual(readdirSync(dist).sort(), [...parts, ...workers, ...scripts].sort());
  const chunks = readFileSync(join(dist, "stacklab.mjs"), "utf8").match(/(?<=import\("\.\/)[^"]+/g);
  assert.deepEqual(chunks.sort(), parts, "a bundler finds each of them");
  assert.match(manifest.scripts.prepare, /^node /, "Windows runs no shell script");
});

test("the build installs its packages without running `prepare`, which would start the build again", () => {
  const project = join(lab.folder, "project");
  const prepare = `node --eval "require('fs').writeFileSync('prepared', '')"`;
  write(join(project, "tool/package.json"), JSON.stringify({ name: "tool", version: "1.0.0" }));
  write(
    join(project, "package.json"),
    JSON.stringify({ scripts: { prepare }, devDependencies: { tool: "file:tool" } }),
  );
  execFileSync("npm", ["install", "--package-lock-only", "--ignore-scripts", "--offline"], { cwd: project });
  execFileSync(process.execPath, [resolve("www/build/tools.mjs")], { cwd: project, stdio: "pipe" });
  assert.deepEqual(
    [existsSync(join(project, "node_modules/tool")), existsSync(join(project, "prepared"))],
    [true, false],
  );
});

test("the package and the crate have one version", () => {
  assert.ok(readFileSync("Cargo.toml", "utf8").includes(`\nversion = "${manifest.version}"`));
});

test("it imports on a server, also after lit or beside an imitation of a document", () => {
  lend("lit");
  const play = `const { Stacklab } = await import("stacklab"); await Stacklab.play().catch(console.log)`;
  for (const first of ["", `await import("lit")`, `await import("lit"); globalThis.document = {}`]) {
    assert.match(run("node", "--input-type=module", "--eval", `${first}; ${play}`), /only in a browser/);
  }
});

test("it type-checks, and plays in a Vite app that loads a part only when asked", async (t) => {
  write(
    join(app, "main.mts"),
    `import { Stacklab } from "stacklab";
    const game = document.createElement("stack-lab");
    game.addEventListener("move", ({ detail }) => detail.cells.length);
    game.addEventListener("record", ({ detail }) => game.ended || detail.seed === game.record?.seed);
    document.body.append(game);
    game.play();
    Stacklab.play({ agent: "greedy", pieces: 9 }).then(({ pieces }) => { document.title = pieces.toFixed(); });
    export const stepped = (): Promise<boolean> => game.step();
    // @ts-expect-error The types know the options.
    export const wrong = () => Stacklab.play({ rows: "many" });`,
  );
  typeCheck("main.mts");
  const worker = `<script data-worker="/stacklab-worker.js"></script>`;
  write(join(app, "index.html"), `<!doctype html>${worker}<script type="module" src="./main.mts"></script>`);
  for (const name of ["stacklab-worker.js", `stacklab-${manifest.version}-formats.js`]) {
    cpSync(join(app, "node_modules/stacklab/dist", name), join(app, "public", name));
  }
  await build({ root: app, logLevel: "error", build: { assetsDir: "" } });

  for (const isStrict of [false, true]) {
    const requests = [];
    const server = await startServer(({ url }, response) => {
      if (url === "/favicon.ico") return response.end();
      requests.push(url);
      const file = readFileSync(join(app, "dist", basename(url)), "utf8");
      response.setHeader("content-type", url.endsWith(".js") ? "text/javascript" : "text/html");
      if (isStrict) response.setHeader("content-security-policy", "default-src 'self' 'wasm-unsafe-eval'");
      response.end(isStrict ? file : file.replace(worker, ""));
    });
    t.after(server.close);
    const page = await lab.open(t, `${server.origin}/index.html`);
    await played(page, 2);
    await page.waitForFunction(() => document.title === "9");
    assert.ok(!requests.some((url) => url.includes("formats")));
    const { board } = await page.evaluate(() => Stacklab.play({ board: "v115@9gF8DeF8DeF8DeF8NeAgH", pieces: 0 }));
    assert.equal(board.length, 4);
    assert.equal(requests.includes("/stacklab-worker.js"), isStrict);
    await page.close();
  }
});

test("the tag type-checks in React's TSX", () => {
  lend("@types/react");
  write(
    join(app, "post.tsx"),
    `import "stacklab";
    export const game = (
      <stack-lab key="a" agent="uct" seed="7" rows="10" preview={2} hold="on" speed="max" show="c why" autoplay loop>
        <a href="/"><img align="left" alt="A game" width="160" height="26" src="data:," /></a>
        <svg width="1" height="470" display="block"></svg>
      </stack-lab>
    );
    export const run = <stack-lab-trainer trainer="genetic" budget={2000000} rows="10" at="5" autoplay />;
    // @ts-expect-error The types know the attributes.
    export const wrong = <stack-lab theme="sepia" />;`,
  );
  typeCheck("--jsx", "react-jsx", "post.tsx");
});

test("a published site is one build, beside the files that old posts load", () => {
  const site = join(lab.folder, "site");
  write(join(site, "CNAME"), "domain");
  const publish = (text, version, ...others) => {
    const built = join(lab.folder, text);
    const names = [`stacklab-${version}.js`, `stacklab-${version}-modern.js`, "stacklab.js", "index.html", ...others];
    for (const name of names) write(join(built, name), text);
    return spawnSync(resolve(".github/add-to-site.sh"), [built, site], { encoding: "utf8" });
  };
  const withText = (text) => readdirSync(site).filter((name) => readFileSync(join(site, name), "utf8") === text);
  assert.equal(publish("first", "0.1.0", "site-gone.js").status, 0);
  assert.equal(publish("first", "0.1.0").status, 0, "the same build can be published again");

  const { status, stdout } = publish("changed", "0.1.0");
  assert.deepEqual([status, withText("changed"), withText("first").length], [1, [], 5]);
  assert.match(stdout, /::error::.*Raise the version/);

  assert.equal(publish("next", "0.1.1").status, 0);
  assert.deepEqual(withText("first").sort(), ["stacklab-0.1.0-modern.js", "stacklab-0.1.0.js"]);
  assert.deepEqual([withText("next").length, withText("domain")], [4, ["CNAME"]]);
});
