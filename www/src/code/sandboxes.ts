// The workers for each script, or for the two of a match.

import { partPool } from "../engine/parts";
import { Pool } from "../engine/pool";
import { retrying } from "../engine/retry";
import { unpack } from "../engine/unpack";
import { msg, type Sayable, words } from "../engine/words";
import type { Consenting } from "./consent";
import { consentWords, notRun } from "./consent-words";
import { launchSandbox, type ParsedScript } from "./frame";
import { ENTRIES } from "./protocol";
import { CodeError, Syntax } from "./syntax";

/** It fires `log` and `fault`. Unless a listener prevents that, logs go on to the page's console. */
export const reports = new EventTarget();
export type CodeReport = CustomEvent<{ source: string; lines?: Sayable[]; error?: CodeError }>;

/** A pool is reused while anything refers to it, since a game that moved to a new pool would restart its code. */
const pools = new Map<string, WeakRef<Pool>>();
/** Code that the page's own author gave. It runs without asking. */
const authored = new Set<string>();
let wasm: Promise<ArrayBuffer> | undefined;

async function newPool(scripts: ParsedScript[]): Promise<Pool> {
  const { size, build } = await partPool("lab");
  const report = (type: string, detail: object) =>
    reports.dispatchEvent(
      new CustomEvent(type, { detail: { source: scripts[0]?.source, ...detail }, cancelable: true }),
    );
  const listener = {
    logged: (lines: Sayable[]) => report("log", { lines }) && console.log(lines.map(words).join("\n")),
    failed: (error: CodeError) => scripts.length === 1 && report("fault", { error }),
  };
  wasm ??= build.bytes ?? unpack(build.wasm);
  const bytes = await wasm;
  return new Pool(size, { ...build, launch: () => launchSandbox(bytes, scripts, listener) });
}

/** Rejects if a script is empty or has a syntax error, or if the reader refuses to run it. */
export async function sandboxFor(specs: string[]): Promise<Pool> {
  const engine = await partPool("lab");
  const given = await Promise.all(specs.map((spec) => retrying(() => engine.call("unpackCode", spec))));
  const distinct = [...new Map(given.map((script) => [script.source, script])).values()];
  // Nobody is asked about code that could not run anyway.
  const scripts = distinct.map(({ name, source }) => {
    const owner = distinct.length > 1 ? name : undefined;
    const syntax = new Syntax(source, owner);
    if (syntax.isEmpty)
      throw new CodeError(msg("The code is empty. It must define {score} or {choose}.", ENTRIES), undefined, owner);
    return { name, source, syntax };
  });
  for (const { name, source } of scripts) {
    if (!authored.has(source))
      await (globalThis as Consenting).stacklabConsent?.({ name, source }, { consentWords, notRun });
  }
  const key = JSON.stringify(scripts.map(({ source }) => source));
  const found = pools.get(key)?.deref() ?? (await newPool(scripts));
  // Another call may have made one meanwhile.
  const pool = pools.get(key)?.deref() ?? found;
  pools.set(key, new WeakRef(pool));
  for (const [old, kept] of pools) if (!kept.deref()) pools.delete(old);
  return pool;
}

/** The spec of code that an author gives as it is. */
export async function specOf(source: string): Promise<string> {
  const engine = await partPool("lab");
  const spec = await retrying(() => engine.call("packCode", "", source));
  authored.add(source);
  return spec;
}
