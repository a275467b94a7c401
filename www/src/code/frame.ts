// Starts a worker for some scripts, inside a frame that has an origin of its own and may not use the network.

import engineText from "virtual:sandbox";
import { Channel, SILENT } from "../engine/channel";
import { Unsupported } from "../engine/launch";
import { ownScript } from "../engine/own-script";
import type { Script } from "../engine/types";
import { msg, type Sayable, t } from "../engine/words";
import type { Fault, SandboxReply, ScriptPlace } from "./protocol";
import { CodeError, type Syntax } from "./syntax";

/** The limit in seconds for one slice of work, and so for one move. */
const PATIENCE = 4;
/** A blocked frame gives no error, so a frame that is silent for this long counts as blocked. */
const BLOCKED_MS = 5000;
const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'wasm-unsafe-eval'; worker-src blob:";
/** The frame starts the worker and hands it the port. It replies with "", or with why the worker did not run. */
const RELAY = `onmessage = ({ data, ports: [port, status] }) => {
  onmessage = null;
  status.postMessage("");
  try {
    const worker = new Worker(URL.createObjectURL(new Blob([data], { type: "text/javascript" })));
    worker.onerror = (event) => status.postMessage(event.message || "blocked");
    worker.postMessage(0, [port]);
  } catch {
    status.postMessage("blocked");
  }
}`;
const FORBIDDEN = msg(
  "This page's content security policy stops the agent's code, which runs in a sandboxed frame. The policy must allow inline scripts (or the script's nonce), 'wasm-unsafe-eval' and blob: workers. If you cannot change the policy, use the iframe snippet.",
);
/** The parameter of a `TopLevel`. */
const DECLARE = "__declareWeights";
const DEFINITIONS = ["score", "choose", "tune", "weights"]
  .map((name) => `${name}: typeof ${name} === "undefined" ? undefined : ${name}`)
  .join();

export interface ParsedScript extends Script {
  syntax: Syntax;
}

export interface Listener {
  logged(lines: Sayable[]): void;
  failed(error: CodeError): void;
}

/** The worker's text, and where each script stands in it. */
function assemble(scripts: ParsedScript[]): [text: string, places: ScriptPlace[]] {
  let text = `((SCRIPTS) => {${engineText}\n})([`;
  let firstLine = text.split("\n").length;
  const places = scripts.map(({ source, syntax }) => {
    const body = syntax.withWeightsThrough(DECLARE);
    text += `function (${DECLARE}) {${body}\n;return {${DEFINITIONS}, variables: () => [${syntax.variables}]}},\n`;
    const place = { source, firstLine, lastLine: firstLine + syntax.lines - 1 };
    firstLine = place.lastLine + 2;
    return place;
  });
  return [`${text}]);`, places];
}

function newFrame(): HTMLIFrameElement {
  const frame = Object.assign(document.createElement("iframe"), { hidden: true, title: t("Stacklab's sandbox") });
  frame.sandbox.add("allow-scripts");
  frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}">
    <script nonce="${ownScript?.nonce ?? ""}">${RELAY}</script>`;
  return frame;
}

class SandboxChannel extends Channel {
  #hasLoaded = false;

  constructor(
    port: MessagePort,
    close: () => void,
    private scripts: ParsedScript[],
    private listener: Listener,
  ) {
    // This listener runs before the channel's own, so it can end the channel first.
    port.addEventListener("message", ({ data }: MessageEvent<SandboxReply>) => {
      if (data.logs.length > 0) listener.logged(data.logs);
      if (data.fault) this.#fail(this.#errorOf(data.fault));
    });
    super(Object.assign(port, { terminate: close }) as unknown as Worker);
  }

  async load(wasm: ArrayBuffer, places: ScriptPlace[]): Promise<void> {
    await this.send({ type: "start", version: VERSION, wasm });
    this.#hasLoaded = true;
    this.patience = PATIENCE;
    await this.send({ type: "call", name: "loadScripts", args: [places] });
  }

  override end(reason: Sayable): void {
    const isStuck = reason === SILENT && this.#hasLoaded;
    const stuck = msg(
      "The code was stopped after {seconds} seconds on one move or step. Look for a loop that never ends.",
      { seconds: PATIENCE },
    );
    if (isStuck && !this.death) this.#fail(new CodeError(stuck));
    else super.end(reason);
  }

  #errorOf({ script, message, line, resultOf }: Fault): CodeError {
    const { name, syntax } = this.scripts[script] as ParsedScript;
    const owner = this.scripts.length > 1 ? name : undefined;
    return new CodeError(message, line ?? (resultOf && syntax.resultLine(resultOf)), owner);
  }

  #fail(error: CodeError): void {
    if (this.death) return;
    this.death = error;
    super.end(error.message);
    this.listener.failed(error);
  }
}

export async function launchSandbox(wasm: ArrayBuffer, scripts: ParsedScript[], listener: Listener): Promise<Channel> {
  const [text, places] = assemble(scripts);
  const [work, status] = [new MessageChannel(), new MessageChannel()];
  let frame: HTMLIFrameElement;
  try {
    frame = newFrame();
  } catch {
    throw new Unsupported(FORBIDDEN);
  }
  const channel = new SandboxChannel(work.port1, () => frame.remove(), scripts, listener);
  let silence: ReturnType<typeof setTimeout> | undefined;
  const refuse = (error: Error) => {
    channel.death ??= error;
    channel.end(error.message);
  };
  frame.onload = () => {
    frame.contentWindow?.postMessage(text, "*", [work.port2, status.port2]);
    silence = setTimeout(() => refuse(new Unsupported(FORBIDDEN)), BLOCKED_MS);
  };
  status.port1.onmessage = ({ data: problem }: MessageEvent<string>) => {
    clearTimeout(silence);
    if (problem) refuse(problem === "blocked" ? new Unsupported(FORBIDDEN) : new CodeError(problem));
  };
  document.documentElement.append(frame);
  try {
    await channel.load(wasm, places);
  } catch (error) {
    refuse(/unsafe-eval|by CSP/.test(`${error}`) ? new Unsupported(FORBIDDEN) : (error as Error));
    throw channel.death;
  }
  return channel;
}
