// Tells a page's author why no worker would start, and what to change.

import { NOT_LOADED } from "./channel";
import { causeOf, detailOf } from "./protocol";
import type { Message } from "./types";
import { msg } from "./words";

/** A worker's script, and how it failed. */
export interface WorkerFailure {
  url: string;
  error: unknown;
}

/** What the page's policy has blocked. Nothing else tells a blocked file from a missing one. */
const blocked = new Set<string>();
addEventListener("securitypolicyviolation", (event) => blocked.add(event.blockedURI));

const WASM = msg("'wasm-unsafe-eval' to script-src");
const advice = (missing: Message) =>
  msg("This page's content security policy stops the game. Add {missing}.", { missing });

/** `failures` are in the order in which they were tried. `isWasmBlocked` is about the page, not its workers. */
export async function explain(failures: WorkerFailure[], isWasmBlocked: boolean): Promise<Message> {
  // A violation is reported in a task of its own.
  await new Promise((resolve) => setTimeout(resolve));
  // Such a worker ran, but has a policy too: the page's, or the one that was sent with its file.
  if (failures.some(({ error }) => detailOf(error)?.code === "wasm_blocked")) return advice(WASM);
  const { url, error } = failures.at(-1) as WorkerFailure;
  const cause = causeOf(error);
  const allow = (source: string) => {
    const worker = msg("{source} to worker-src", { source });
    return isWasmBlocked ? msg("{wasm}, and {worker}", { wasm: WASM, worker }) : worker;
  };
  const hasTriedBlob = failures.length > 1;
  if (blocked.has("trusted-types-sink"))
    return msg("This page's content security policy stops the game: {cause}", { cause });
  if (url.startsWith("blob:") || (hasTriedBlob && blocked.has(url))) return advice(allow("blob:"));
  if (blocked.has(url)) return advice(allow(url));
  if (cause !== NOT_LOADED)
    return msg("Stacklab {version} cannot use the worker file {url}: {cause}.", { version: VERSION, url, cause });
  if (!hasTriedBlob) return msg("The worker file {url} is missing.", { url });
  return msg("The worker file {url} is missing. Host it, or in the content security policy add {missing}.", {
    url,
    missing: allow("blob:"),
  });
}
