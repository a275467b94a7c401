// Tells a page's author why no worker would start, and what to change.

import { NOT_LOADED } from "./channel";
import { detailOf, messageOf } from "./protocol";

/** A worker's script, and how it failed. */
export interface Refusal {
  url: string;
  error: unknown;
}

/** What the page's policy has blocked. Nothing else tells a blocked file from a missing one. */
const blocked = new Set<string>();
addEventListener("securitypolicyviolation", (event) => blocked.add(event.blockedURI));

const WASM = "'wasm-unsafe-eval' to script-src";
const advice = (missing: string) => `This page's content security policy stops the game. Add ${missing}.`;

/** `refusals` are in the order in which they were tried. `isWasmBlocked` is about the page, not its workers. */
export async function explain(refusals: Refusal[], isWasmBlocked: boolean): Promise<string> {
  // A violation is reported in a task of its own.
  await new Promise((resolve) => setTimeout(resolve));
  // Such a worker ran, but has a policy too: the page's, or the one that was sent with its file.
  if (refusals.some(({ error }) => detailOf(error)?.code === "wasm_blocked")) return advice(WASM);
  const { url, error } = refusals.at(-1) as Refusal;
  const cause = messageOf(error);
  const allow = (source: string) => `${isWasmBlocked ? `${WASM}, and ` : ""}${source} to worker-src`;
  const hasTriedBlob = refusals.length > 1;
  if (blocked.has("trusted-types-sink")) return `This page's content security policy stops the game: ${cause}`;
  if (url.startsWith("blob:") || (hasTriedBlob && blocked.has(url))) return advice(allow("blob:"));
  if (blocked.has(url)) return advice(allow(url));
  if (cause !== NOT_LOADED) return `Stacklab ${VERSION} cannot use the worker file ${url}: ${cause}.`;
  const otherwise = hasTriedBlob ? ` Host it, or in the content security policy add ${allow("blob:")}.` : "";
  return `The worker file ${url} is missing.${otherwise}`;
}
