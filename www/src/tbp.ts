// stacklab-tbp.js: a Web Worker that speaks the Tetris Bot Protocol. `?agent=SPEC` in its address says who plays,
// and `ruleset=NAME` by which rules.

import { initSync, installModel, TbpBot } from "virtual:bindings";
import models from "virtual:models";
import wasm from "virtual:wasm";
import { messageOf } from "./engine/protocol";
import { unpack } from "./engine/unpack";

/** A worker made from a blob has no query, so the fragment works too. */
const settings = new URLSearchParams(location.search.slice(1) || location.hash.slice(1));

async function startBot(): Promise<TbpBot | undefined> {
  try {
    initSync({ module: await WebAssembly.compile(await unpack(wasm)) });
    for (const model of models) installModel("", new Uint8Array(await unpack(model)));
    const bot = new TbpBot(settings.get("agent"), settings.get("ruleset"));
    postMessage(JSON.parse(bot.info()));
    return bot;
  } catch (error) {
    postMessage({ type: "error", reason: messageOf(error) });
    return undefined;
  }
}

const started = startBot();

// Messages that come before the engine is ready wait their turn.
self.onmessage = async ({ data }) => {
  const bot = await started;
  if (data?.type === "quit") return close();
  try {
    const answer = bot?.handle(JSON.stringify(data ?? null) ?? "");
    if (answer) postMessage(JSON.parse(answer));
  } catch (error) {
    console.warn(`Stacklab refused a message: ${messageOf(error)}`);
  }
};
