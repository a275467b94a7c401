// The site's engine is a file of its own. As text inside site.js it would be a third larger, and the first piece late.

import name from "virtual:engine-file";
import { loadPart } from "../engine/files";
import { ownAddress } from "../engine/own-script";
import { inflate, unpack } from "../engine/unpack";

async function fetchEngine(): Promise<ArrayBuffer> {
  const response = await fetch(new URL(name, ownAddress));
  if (!response.ok) throw new Error(`${name} is missing`);
  return inflate(response);
}

/** A page on file:// cannot fetch a file, so it takes the same engine from the script that tags load. */
export function engineBytes(): Promise<ArrayBuffer> {
  return fetchEngine().catch(async () => unpack((await loadPart("lab")).wasm));
}
