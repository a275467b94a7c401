// Starts a worker in whichever way the host page allows. The wasm is compiled once for all of them.

import wasm from "virtual:wasm";
import worker from "virtual:worker";
import { Channel } from "./channel";
import { ownScript, taggedAddress } from "./own-script";
import { causeOf } from "./protocol";
import { explain, type WorkerFailure } from "./refusals";
import type { Build } from "./types";
import { unpack } from "./unpack";
import { msg, Refusal } from "./words";

/** Nothing can run on this page. The message says what is missing. */
export class Unsupported extends Refusal {}

/** The build that this script carries. */
export const ownBuild: Build = { wasm, worker };

const compiled = new Map<Build, Promise<WebAssembly.Module | ArrayBuffer>>();
const workerUrls = new Map<Build, string>();

/** A compiled engine or, if the page's policy forbids compiling, its bytes for a worker to compile. */
export function engineModule(build = ownBuild): Promise<WebAssembly.Module | ArrayBuffer> {
  const module = compiled.get(build) ?? compile(build);
  compiled.set(build, module);
  return module;
}

async function compile(build: Build): Promise<WebAssembly.Module | ArrayBuffer> {
  if (typeof WebAssembly === "undefined") throw new Unsupported(msg("This game needs WebAssembly."));
  if (typeof Worker === "undefined") throw new Unsupported(msg("This game needs Web Workers."));
  const tooOld = new Unsupported(msg("This game needs WebAssembly with SIMD: Safari 16.4, Firefox 113 or Chrome 111."));
  if (typeof DecompressionStream === "undefined") throw tooOld;
  const bytes = await (build.bytes ?? unpack(build.wasm));
  return WebAssembly.compile(bytes).catch(() => {
    if (!WebAssembly.validate(bytes)) throw tooOld;
    return bytes;
  });
}

/** The author's worker file if there is one. Otherwise a blob, and then a file beside a self-hosted script. */
function candidates({ worker, file }: Build): string[] {
  const beside = (url: string) => new URL(file ?? "", new URL(url, document.baseURI)).href;
  // A bundled module has no script tag of its own, so `data-worker` may be on any script tag.
  const named = ownScript?.dataset.worker ?? document.querySelector<HTMLElement>("script[data-worker]")?.dataset.worker;
  if (named) return [beside(named)];
  const blob = URL.createObjectURL(new Blob([worker], { type: "text/javascript" }));
  const own = taggedAddress && beside(taggedAddress.replace(/(\.m?js)?([?#].*)?$/, "-worker.js"));
  return own?.startsWith(`${location.origin}/`) ? [blob, own] : [blob];
}

/** A worker that a policy blocks fails later, with an event, so only an answer shows that it runs. */
async function start(url: string, wasm: WebAssembly.Module | ArrayBuffer): Promise<Channel> {
  const channel = new Channel(new Worker(url));
  await channel.send({ type: "start", version: VERSION, wasm }).catch((error) => {
    channel.end(causeOf(error));
    throw error;
  });
  return channel;
}

export async function launch(build: Build): Promise<Channel> {
  const wasm = await engineModule(build);
  const proven = workerUrls.get(build);
  if (proven) return start(proven, wasm);
  const refusals: WorkerFailure[] = [];
  for (const url of candidates(build)) {
    try {
      const channel = await start(url, wasm);
      workerUrls.set(build, url);
      return channel;
    } catch (error) {
      refusals.push({ url, error });
    }
  }
  throw new Unsupported(await explain(refusals, wasm instanceof ArrayBuffer));
}
