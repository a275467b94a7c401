// The events and warnings that every tag gives its host page.

import { messageOf } from "../../engine/protocol";
import type { GameView, Report } from "../../engine/types";
import { type Sayable, words } from "../../engine/words";

/** An `error` event has a `message`, like an `ErrorEvent`. It must not bubble, or the page's `onerror` would get it. */
export function emit(tag: Element, type: string, detail: object): void {
  const event = new CustomEvent(type, { detail, bubbles: type !== "error" });
  tag.dispatchEvent(type === "error" ? Object.assign(event, detail) : event);
}

/** Fires `error`, unless the message is the one that is on show already. Returns the message. */
export function reportError(tag: Element, error: unknown, onShow?: string): string {
  const message = messageOf(error);
  if (message !== onShow) emit(tag, "error", { message });
  return message;
}

/** A tag's `state`. The board is a copy, so that a script cannot change the one on show. */
export function reportOf(game: GameView | undefined): Report {
  const { pieces = 0, lines = 0, score = 0, over = false, board = [] } = game?.state ?? {};
  return { pieces, lines, score, over, board: [...board] };
}

/** Writes each warning to the console once. */
export class WarningLog {
  #written = new Set<string>();

  write(warnings: Sayable[]): void {
    for (const warning of warnings.map(words)) {
      if (!this.#written.has(warning)) console.warn(`Stacklab: ${warning}`);
      this.#written.add(warning);
    }
  }
}
