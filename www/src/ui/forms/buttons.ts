// Buttons. If a button's action fails, the error is shown beside it.

import { html } from "lit";
import { refusal } from "../../engine/words";
import { guarded } from "./guarded";

export interface ButtonOptions {
  isPrimary?: boolean;
  /** The button stays focusable, so that one which is disabled by its own click does not drop the focus. */
  isDisabled?: boolean;
  /** People press it several times on purpose, so it takes every click. See `ignoreSecondClicks`. */
  repeats?: boolean;
}

/**
 * Makes a double click act once on every button and link within `root`, but for those marked `data-repeats`.
 * After the first click a button may do the opposite, or another one may have come under the pointer.
 */
export function ignoreSecondClicks(root: HTMLElement): void {
  const ignore = (event: MouseEvent) => {
    const isSingleUse = (node: EventTarget) => node instanceof Element && node.matches("a,button:not([data-repeats])");
    if (event.detail < 2 || !event.composedPath().some(isSingleUse)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  // The second `mousedown` would move the focus away from where the first click put it.
  for (const type of ["mousedown", "click"] as const) root.addEventListener(type, ignore, { capture: true });
}

/** `act` may throw or reject. Keep one button, and change its label, where one action takes another's place. */
export function actionButton(label: string, act: () => unknown, options: ButtonOptions = {}): unknown {
  const { isPrimary = false, isDisabled = false, repeats } = options;
  return guarded("", (attempt, note) => {
    const click = () => isDisabled || attempt(act);
    return html`<button class=${isPrimary ? "primary" : ""} aria-disabled=${isDisabled} ?data-repeats=${repeats}
        @click=${click}>
        ${label}
      </button>
      ${note}`;
  });
}

/** One of a group of buttons, of which one is in force. */
export function choiceButton(label: string, isChosen: boolean, choose: () => unknown): unknown {
  return html`<button class=${isChosen ? "primary" : ""} aria-pressed=${isChosen}
    @click=${() => isChosen || choose()}>${label}</button>`;
}

/** A button that opens files. With `multiple` false, it opens one. */
export function filesButton(label: string, open: (files: File[]) => unknown, multiple = true): unknown {
  const browse = (event: Event) => ((event.currentTarget as Element).nextElementSibling as HTMLElement).click();
  return guarded("", (attempt, note) => {
    const choose = (event: Event) => {
      const input = event.target as HTMLInputElement;
      const files = [...(input.files ?? [])];
      if (files.length > 0) attempt(() => open(files));
      input.value = "";
    };
    return html`<button @click=${browse}>${label}</button>
      <input type="file" hidden ?multiple=${multiple} @change=${choose} />${note}`;
  });
}

/** A button that opens one file of at most `limit` bytes. */
export function fileButton(label: string, limit: number, open: (file: File) => unknown): unknown {
  const check = async (file: File) => {
    if (file.size > limit)
      throw refusal("{file} is larger than the limit of {limit} bytes.", { file: file.name, limit: `${limit}` });
    await open(file);
  };
  return filesButton(label, (files) => Promise.all(files.map(check)), false);
}
