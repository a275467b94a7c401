// The messages between the page and a worker. A worker only ever answers, in the order in which it was asked.

import type { Message } from "./types";
import { type Sayable, words } from "./words";

export type Request =
  | { type: "start"; version: string; wasm: WebAssembly.Module | ArrayBuffer }
  | { type: "open"; object: number; name: string; args: unknown[] }
  /** A method of an object that was opened or, without one, a free function. */
  | { type: "call"; object?: number; name: string; args: unknown[] }
  | { type: "close"; object: number };

export type Reply =
  | { id: number; value: unknown }
  /** After a fatal error the engine's state cannot be trusted, and the worker must be replaced. */
  | { id: number; error: string; detail?: Message; fatal: boolean };

/** The code and the arguments of an error, if the engine threw it. */
export function detailOf(error: unknown): Message | undefined {
  return (error as { detail?: Message } | undefined)?.detail;
}

export function withDetail(text: string, detail: Message | undefined): Error {
  return Object.assign(new Error(text), { detail });
}

/** What an error says, in a form that can be kept, and put into words later. */
export function causeOf(error: unknown): Sayable {
  return detailOf(error) ?? (error instanceof Error ? error.message : String(error));
}

export function messageOf(error: unknown): string {
  return words(causeOf(error));
}
