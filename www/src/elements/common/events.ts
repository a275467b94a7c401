// The events and warnings that every tag gives its host page.

import { languageOf, loadLanguage, useLanguageOf } from "../../engine/language";
import { messageOf } from "../../engine/protocol";
import type { GameView, Report } from "../../engine/types";
import { type Sayable, words } from "../../engine/words";

/** An `error` event has a `message`, like an `ErrorEvent`. It must not bubble, or the page's `onerror` would get it. */
export function emit(tag: Element, type: string, detail: object): void {
  const event = new CustomEvent(type, { detail, bubbles: type !== "error" });
  tag.dispatchEvent(type === "error" ? Object.assign(event, detail) : event);
}

/** What an error says in a tag's language, as far as that has loaded. */
export function messageFor(tag: Element, error: unknown): string {
  useLanguageOf(tag);
  return messageOf(error);
}

/** Fires `error` once the tag's language has loaded, unless the message is on show already. Returns the message. */
export function reportError(tag: Element, error: unknown, onShow?: Sayable): string {
  const message = messageFor(tag, error);
  const fire = async (loading: unknown) => {
    if (loading) await loading;
    emit(tag, "error", { message: messageFor(tag, error) });
  };
  if (message !== words(onShow)) fire(loadLanguage(languageOf(tag)));
  return message;
}

/** A tag's `state`. The board is a copy, so that a script cannot change the one on show. */
export function reportOf(game: GameView | undefined): Report {
  const { pieces = 0, lines = 0, score = 0, over = false, board = [] } = game?.state ?? {};
  return { pieces, lines, score, over, board: [...board] };
}

/** No language has the context `en`, so the key itself is the text. */
const inEnglish = (warning: Sayable) =>
  typeof warning === "string" ? warning : warning.text || words({ ...warning, code: `en::${warning.code}` });

/** Writes each warning to the console once, in English. */
export class WarningLog {
  #written = new Set<string>();

  write(warnings: Sayable[]): void {
    for (const warning of warnings.map(inEnglish)) {
      if (!this.#written.has(warning)) console.warn(`Stacklab: ${warning}`);
      this.#written.add(warning);
    }
  }
}
