// What a host page loads, in gzipped bytes. The build prints it, and tests/browser/build.test.mjs holds the budgets.

import { gzipSync } from "node:zlib";

const kilobytes = (bytes) => `${(bytes / 1000).toFixed(1)} KB`;
export const gzipped = (contents) => gzipSync(contents).length;

/** `shares` holds the gzipped bytes of each thing that makes it up. */
function report(what, shares) {
  const total = Object.values(shares).reduce((sum, bytes) => sum + bytes);
  const spent = Object.entries(shares).map(([name, bytes]) => `${name} ${kilobytes(bytes)}`);
  console.log(`${what}: ${kilobytes(total)} gzipped (${spent.join(", ")})`);
}

export function reportEmbed({ code, wasm }, model) {
  const weights = gzipped(model);
  const packed = gzipped(wasm);
  const shares = { "network weights": weights, engine: packed - weights, "element and worker": gzipped(code) - packed };
  report("stacklab.js", shares);
}

export function reportModern(files) {
  const shares = Object.fromEntries(Object.entries(files).map(([name, code]) => [name, gzipped(code)]));
  report('mode="modern"', shares);
}
