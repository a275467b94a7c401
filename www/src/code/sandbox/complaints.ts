// Errors that are thrown into the code, which may catch them.
//
// They are ordinary errors, and their messages are kept apart. So the code can neither change a message nor forge one.

import type { Message } from "../../engine/types";
import { msg, words } from "../../engine/words";

const messages = new WeakMap<object, Message>();

export function complaint(cause: Message, Kind: ErrorConstructor | TypeErrorConstructor = Error): Error {
  const error = new Kind(words(cause));
  messages.set(error, msg("code::{name}: {cause}", { name: error.name, cause }));
  return error;
}

/** What the page can translate, if this is a complaint and it still reads as `text`. */
export function complaintIn(error: unknown, text: string): Message | undefined {
  const message = messages.get(error as object);
  return message && words(message) === text ? message : undefined;
}
