// The entry of a sandbox's worker: an engine like any other's, and the scripts that it calls on.

import { installSandbox } from "virtual:bindings";
import { detailOf, messageOf, type Reply, type Request } from "../../engine/protocol";
import { answer, functions } from "../../engine/serve";
import type { SandboxReply, ScriptPlace, TopLevel } from "../protocol";
import { lockDown } from "./lockdown";
import { limitedConsole, takeLogs } from "./log";
import { hardenMoves } from "./moves";
import { Tuner } from "./own-tuner";
import { Program, realm } from "./program";
import { Scope } from "./scope";
import { ScriptPlayer } from "./script-player";

/** ../frame.ts wraps this script in a function that takes them, so that they cannot see into it. */
declare const SCRIPTS: TopLevel[];

/** No script runs before this. */
function loadScripts(places: ScriptPlace[]): void {
  const programs = new Map<string, Program>();
  const instantiate = (source: string, weights: [string, number][]) =>
    new ScriptPlayer(programs.get(source) as Program, weights);
  installSandbox({ instantiate });
  const now = performance.now.bind(performance);
  Math.random = () => realm.random();
  lockDown({ console: limitedConsole, performance: { now } }, places.map(({ source }) => source).join("\n"));
  hardenMoves();
  for (const [index, place] of places.entries()) {
    programs.set(place.source, new Program(index, place, SCRIPTS[index] as TopLevel));
  }
  const [first] = [...programs.values()] as [Program];
  Object.assign(functions, { declarations: () => first.declarations, OwnTuner: Tuner.bind(undefined, first) });
}

/** Waits for a reply whose value is a promise. Only the code's own tuner gives one. */
async function settled(reply: Reply): Promise<Reply> {
  try {
    return "value" in reply ? { id: reply.id, value: await reply.value } : reply;
  } catch (error) {
    return { id: reply.id, error: messageOf(error), detail: detailOf(error), fatal: false };
  }
}

Object.assign(functions, { loadScripts });

// The page's requests come by a port that no script can reach.
self.onmessage = ({ ports: [port] }) => {
  if (!port) return;
  port.onmessage = async ({ data }: MessageEvent<Request & { id: number }>) => {
    if (realm.fault) return;
    const answered = answer(data);
    // A script's pending promises run next, and must not see the other script's globals.
    if (SCRIPTS.length > 1) Scope.putAway();
    const reply: SandboxReply = { ...(await settled(answered)), fault: realm.fault, logs: takeLogs() };
    port.postMessage(reply);
  };
};
