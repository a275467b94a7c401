// What the build makes, and where it can run. None of this needs a browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { version } from "../../www/build/scripts.mjs";
import { gzipped } from "../../www/build/sizes.mjs";

const part = (name) => `stacklab-${version}-${name}.js`;

function assertWithin(budget, ...files) {
  const bytes = files.reduce((sum, file) => sum + gzipped(readFileSync(`dist/${file}`)), 0);
  assert.ok(bytes <= budget, `${files.join(" + ")} is ${bytes} bytes gzipped, and the budget is ${budget}`);
}

test("stacklab.js is within 225 KB gzipped, and a modern game within 600 KB", () => {
  assertWithin(225_000, "stacklab.js");
  for (const model of ["attack", "dig", "score"]) assertWithin(600_000, "stacklab.js", part("modern"), part(model));
});
