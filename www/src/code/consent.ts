// Shows code that came in a link or a file, and lets it run only after a click.

import type { Script } from "../engine/types";

export type ConsentWords = Record<"title" | "reason" | "note" | "yes" | "no", string>;

/** consent-words.ts has these. */
interface Wording {
  consentWords(name: string, hasCrashed: boolean): Promise<ConsentWords>;
  notRun(name: string): Error;
}

/** A page that takes its settings from links sets this. An author's own page does not, and runs code unasked. */
export interface Consenting {
  stacklabConsent?(script: Script, wording: Wording): Promise<void>;
}

/** www/page.css has the styles. */
function element(name: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function ask(source: string, { title, reason, note, yes, no }: ConsentWords): Promise<boolean> {
  // A form would do, but a frame without `allow-forms` submits none.
  const button = (label: string, className = "") =>
    Object.assign(element("button", label), { className, onclick: () => dialog.close(className) });
  const text = Object.assign(element("pre", source), { tabIndex: 0, translate: false });
  const buttons = element("div", button(yes, "primary"), button(no));
  const dialog = element("dialog", element("strong", reason), note, text, buttons) as HTMLDialogElement;
  dialog.setAttribute("aria-label", title);
  document.body.append(dialog);
  // Showing it as a modal would take the focus from the page around a frame, even one that is not yet on screen.
  if (parent === window) dialog.showModal();
  else dialog.open = true;
  // Leaving with the Back button counts as a refusal.
  const leave = () => dialog.close();
  addEventListener("hashchange", leave);
  return new Promise((resolve) => {
    dialog.onclose = () => {
      removeEventListener("hashchange", leave);
      dialog.remove();
      resolve(dialog.returnValue === "primary");
    };
  });
}

/**
 * From now on, code runs only if the reader agrees, or if it `isTrusted` and has not crashed the page. `trust` is told
 * of all code that is about to run.
 */
export function askBeforeRunning(
  isTrusted: (source: string) => boolean,
  trust: (source: string) => void,
  hasCrashed?: (source: string) => Promise<boolean>,
): void {
  const answers = new Map<string, Promise<boolean>>();
  // A refusal lasts until the next link.
  addEventListener("hashchange", () => answers.clear());
  (globalThis as Consenting).stacklabConsent = async ({ name, source }, { consentWords, notRun }) => {
    const isSuspect = (await hasCrashed?.(source)) ?? false;
    if (isSuspect || !isTrusted(source)) {
      answers.set(source, answers.get(source) ?? consentWords(name, isSuspect).then((words) => ask(source, words)));
      if (!(await answers.get(source))) throw notRun(name);
    }
    trust(source);
  };
}
