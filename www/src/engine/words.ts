// The one place where the engine's messages become text.

import type { Message } from "./types";

/** A message of the engine, or text that is in words already. */
export type Sayable = Message | string;

/** A message in the reader's language. English comes with the message; a translation would go by its code. */
export function words(message: Sayable | null | undefined): string {
  return typeof message === "string" ? message : (message?.text ?? "");
}
