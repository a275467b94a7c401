// Keeps a control's error beside that control.

import { type ChildPart, html, nothing } from "lit";
import { AsyncDirective, directive } from "lit/async-directive.js";
import { useLanguageOf } from "../../engine/language";
import { causeOf } from "../../engine/protocol";
import { type Sayable, words } from "../../engine/words";

/** Runs an action that may throw or reject, and answers whether it worked. */
export type Attempt = (action: () => unknown) => Promise<boolean>;
type Content = (attempt: Attempt, note: unknown) => unknown;

export function errorNote(message: Sayable | undefined): unknown {
  return message ? html`<p class="error" role="alert">${words(message)}</p>` : nothing;
}

/** Notices about settings that were accepted but have no effect. */
export function warningNotes(warnings: Sayable[]): unknown {
  return warnings.map((warning) => html`<p class="notice" role="status">${words(warning)}</p>`);
}

class Guarded extends AsyncDirective {
  #subject = "";
  #content: Content = () => nothing;
  #error: Sayable | undefined;

  /** The control's place in the page, which gives it its language. */
  #part: ChildPart | undefined;

  override update(part: ChildPart, props: [string, Content]): unknown {
    this.#part = part;
    return this.render(...props);
  }

  render(subject: string, content: Content): unknown {
    if (subject !== this.#subject) this.#error = undefined;
    this.#subject = subject;
    this.#content = content;
    return content(this.#attempt, errorNote(this.#error));
  }

  #attempt: Attempt = async (action) => {
    // Clearing the note redraws the control with its old value, so the action must have read the new one by then.
    const outcome = (async () => action())();
    this.#show(undefined);
    try {
      await outcome;
      return true;
    } catch (error) {
      this.#show(causeOf(error));
      return false;
    }
  };

  #show(error: Sayable | undefined): void {
    if (error === this.#error) return;
    this.#error = error;
    const parent = this.#part?.startNode?.parentElement;
    if (parent?.isConnected) useLanguageOf(parent);
    if (this.isConnected) this.setValue(this.render(this.#subject, this.#content));
  }
}

/**
 * Draws `content` with a way to attempt actions, and the note of the last one's error. The note goes when `subject`
 * changes, so that should name the control and its value.
 */
export const guarded = directive(Guarded);
