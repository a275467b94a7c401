import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { after, test } from "node:test";
import { build } from "vite";
import { played, startLab, startServer } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const run = (program, ...args) => execFileSync(program, args, { cwd: lab.folder, encoding: "utf8" });
const [{ filename, version }] = JSON.parse(
  execFileSync("npm", ["pack", "--ignore-scripts", "--json", "--pack-destination", lab.folder]),
);
mkdirSync(join(lab.folder, "node_modules/stacklab"), { recursive: true });
run("tar", "-xzf", filename, "-C", "node_modules/stacklab", "--strip-components=1");

writeFileSync(
  join(lab.folder, "main.mts"),
  `import { Stacklab } from "stacklab";
  const game = document.createElement("stack-lab");
  game.addEventListener("move", ({ detail }) => detail.cells.length);
  document.body.append(game);
  game.play();
  Stacklab.play({ agent: "greedy", pieces: 9 }).then(({ pieces }) => { document.title = pieces.toFixed(); });
  // @ts-expect-error The types know the options.
  export const wrong = () => Stacklab.play({ rows: "many" });`,
);

test("the package and the crate have one version", () => {
  assert.ok(readFileSync("Cargo.toml", "utf8").includes(`\nversion = "${version}"`));
});

test("it imports on a server", () => {
  const script = `import { Stacklab } from "stacklab"; await Stacklab.play().catch((error) => console.log(error.message))`;
  assert.match(run("node", "--input-type=module", "--eval", script), /only in a browser/);
});

test("it type-checks and plays in a Vite app", async (t) => {
  run(resolve("node_modules/.bin/tsc"), "--noEmit", "--strict", "--module", "nodenext", "main.mts");
  writeFileSync(join(lab.folder, "index.html"), `<!doctype html><script type="module" src="./main.mts"></script>`);
  await build({ root: lab.folder, logLevel: "error", build: { assetsDir: "" } });
  const app = await startServer((request, response) => {
    if (request.url === "/favicon.ico") return response.end();
    response.setHeader("content-type", request.url.endsWith(".js") ? "text/javascript" : "text/html");
    response.end(readFileSync(join(lab.folder, "dist", basename(request.url))));
  });
  t.after(app.close);
  const page = await lab.open(t, `${app.origin}/index.html`);
  await played(page, 2);
  await page.waitForFunction(() => document.title === "9");
});
