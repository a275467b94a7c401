// Starts a worker in whichever way the host page allows. The wasm is compiled once for all of them.

import packed from "virtual:wasm";
import source from "virtual:worker";
import { Channel } from "./channel";
import { messageOf } from "./protocol";

/** Nothing can run on this page. The message says what is missing. */
export class Unsupported extends Error {}

// Only set while the script first runs.
const script = document.currentScript instanceof HTMLScriptElement ? document.currentScript : undefined;

let compiled: Promise<WebAssembly.Module | ArrayBuffer> | undefined;
let workerUrls: string[] | undefined;

/** The compiled engine or, if the page's policy forbids compiling, its bytes for a worker to compile. */
export function engineModule(): Promise<WebAssembly.Module | ArrayBuffer> {
  compiled ??= compile();
  return compiled;
}

async function compile(): Promise<WebAssembly.Module | ArrayBuffer> {
  if (typeof WebAssembly === "undefined") throw new Unsupported("This game needs WebAssembly.");
  if (typeof Worker === "undefined") throw new Unsupported("This game needs Web Workers.");
  const tooOld = new Unsupported("This game needs WebAssembly with SIMD: Safari 16.4, Firefox 113 or Chrome 103.");
  if (typeof DecompressionStream === "undefined") throw tooOld;
  const text = atob(packed);
  const deflated = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) deflated[index] = text.charCodeAt(index);
  const stream = new Response(deflated).body?.pipeThrough(new DecompressionStream("deflate"));
  const bytes = await new Response(stream).arrayBuffer();
  return WebAssembly.compile(bytes).catch(() => {
    if (!WebAssembly.validate(bytes)) throw tooOld;
    return bytes;
  });
}

/** The author's worker file if there is one. Otherwise a blob, and then a file beside a self-hosted script. */
function candidates(): string[] {
  if (script?.dataset.worker) return [script.dataset.worker];
  const blob = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
  const isSelfHosted = script?.src.startsWith(`${location.origin}/`);
  return script && isSelfHosted ? [blob, script.src.replace(/(\.js)?([?#].*)?$/, "-worker.js")] : [blob];
}

export async function launch(): Promise<Channel> {
  const wasm = await engineModule();
  workerUrls ??= candidates();
  let cause = "";
  for (const url of workerUrls) {
    let channel: Channel | undefined;
    try {
      // A worker that a policy blocks fails later, with an event, so only an answer shows that it runs.
      channel = new Channel(url);
      await channel.send({ type: "start", version: VERSION, wasm });
      workerUrls = [url];
      return channel;
    } catch (error) {
      cause = messageOf(error);
      channel?.end(cause);
    }
  }
  if (script?.dataset.worker) throw new Unsupported(`The worker file ${script.dataset.worker} failed: ${cause}.`);
  const missing =
    wasm instanceof ArrayBuffer ? "script-src 'wasm-unsafe-eval' and worker-src blob:" : "worker-src blob:";
  throw new Unsupported(
    `This page's content security policy stops the game. Add ${missing} to it, or host stacklab-worker.js.`,
  );
}
