// What a worker does: it holds the engine's objects and runs their methods.

import * as bindings from "./exports";
import { detailOf, messageOf, type Reply, type Request, withDetail } from "./protocol";

type Methods = Record<string, (...args: unknown[]) => unknown>;
type Classes = Record<string, new (...args: unknown[]) => Methods>;

const objects = new Map<number, Methods>();
export const functions = { ...bindings } as unknown as Methods;

function start(wasm: WebAssembly.Module | ArrayBuffer) {
  try {
    return bindings.initSync({ module: wasm instanceof ArrayBuffer ? new WebAssembly.Module(wasm) : wasm });
  } catch (error) {
    // The page has validated the wasm, so only a content security policy can refuse it.
    if (!(error instanceof WebAssembly.CompileError || error instanceof EvalError)) throw error;
    throw withDetail(error.message, { code: "wasm_blocked", args: {}, text: error.message });
  }
}

function handle(request: Request): unknown {
  switch (request.type) {
    case "start": {
      if (request.version !== VERSION) throw new Error(`the worker file is of version ${VERSION}`);
      const { memory } = start(request.wasm);
      functions.memoryBytes = () => memory.buffer.byteLength;
      return;
    }
    case "open": {
      const Class = (functions as unknown as Classes)[request.name];
      if (!Class) throw new Error(`the engine has no ${request.name}`);
      objects.set(request.object, new Class(...request.args));
      return;
    }
    case "call": {
      const target = request.object === undefined ? functions : objects.get(request.object);
      const method = target?.[request.name];
      if (!method) throw new Error(`nothing is open for ${request.name}`);
      return method.apply(target, request.args);
    }
    case "close":
      objects.get(request.object)?.free?.();
      objects.delete(request.object);
      return;
  }
}

export function answer(request: Request & { id: number }): Reply {
  const { id } = request;
  try {
    return { id, value: handle(request) };
  } catch (error) {
    return { id, error: messageOf(error), detail: detailOf(error), fatal: error instanceof WebAssembly.RuntimeError };
  }
}
