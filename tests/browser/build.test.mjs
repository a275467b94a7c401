// What the build makes, and where it can run. None of this needs a browser.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import path from "node:path";
import { test } from "node:test";
import { borrower, bundle, version } from "../../www/build/scripts.mjs";
import { gzipped } from "../../www/build/sizes.mjs";

const part = (name) => `stacklab-${version}-${name}.js`;

function assertWithin(budget, ...files) {
  const bytes = files.reduce((sum, file) => sum + gzipped(readFileSync(`dist/${file}`)), 0);
  assert.ok(bytes <= budget, `${files.join(" + ")} is ${bytes} bytes gzipped, and the budget is ${budget}`);
}

test("stacklab.js is within 225 KB gzipped, and a modern game within 600 KB", () => {
  assertWithin(225_000, "stacklab.js");
  for (const model of ["attack", "tetrio-attack", "dig", "score"]) {
    assertWithin(600_000, "stacklab.js", part("modern"), part("risk"), part(model));
  }
});

test("a part borrows the script's modules where paths have backslashes, as on Windows", async (t) => {
  const { relative, sep } = path;
  const usePaths = (members) => {
    Object.assign(path, members);
    syncBuiltinESMExports();
  };
  usePaths({ relative: path.win32.relative, sep: path.win32.sep });
  t.after(() => usePaths({ relative, sep }));
  assert.ok((await bundle("elements/common/link", {})).modules.includes("elements/common/link"));
  const borrowed = new Set();
  await borrower("elements/common/lazy-tag", {}, (name) => name.startsWith("engine/"), borrowed);
  assert.ok(borrowed.has("engine/files"));
});

/** Features that are easy to reach for, and that the bundler cannot rewrite for the browsers that it is built for. */
const TOO_NEW = {
  ".css": /:has\(|light-dark\(|@scope|@starting-style|\bsubgrid\b|:state\(|\b(rgb|hsl|oklch)\(from\b/,
  ".ts":
    /:has\(|\.(toSorted|toReversed|toSpliced|groupBy|withResolvers|fromAsync|canParse|showPopover|isWellFormed|toBase64)\(|AbortSignal\.any|\.(role|aria[A-Z]\w+) =/,
};

test("the page uses no known feature that Safari 16.4, Firefox 113 or Chrome 111 lacks", () => {
  const uses = readdirSync("www", { recursive: true }).flatMap((file) => {
    const pattern = TOO_NEW[path.extname(file)];
    const [use] = (pattern && readFileSync(`www/${file}`, "utf8").match(pattern)) ?? [];
    return use ? `${file}: ${use}` : [];
  });
  assert.deepEqual(uses, []);
});
