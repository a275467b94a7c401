// The messages between the page and a worker. A worker only ever answers, in the order in which it was asked.

export type Request =
  | { type: "start"; version: string; wasm: WebAssembly.Module | ArrayBuffer }
  | { type: "open"; object: number; name: string; args: unknown[] }
  /** A method of an object that was opened or, without one, a free function. */
  | { type: "call"; object?: number; name: string; args: unknown[] }
  | { type: "close"; object: number };

export type Reply =
  | { id: number; value: unknown }
  /** After a fatal error the engine's state cannot be trusted, and the worker must be replaced. */
  | { id: number; error: string; fatal: boolean };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
