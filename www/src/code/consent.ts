// Shows code that came in a link or a file, and lets it run only after a click.

import type { Script } from "../engine/types";

/** A page that takes its settings from links sets this. An author's own page does not, and runs code unasked. */
export interface Consenting {
  stacklabConsent?(script: Script): Promise<void>;
}

export const SANDBOX_NOTE = "It runs in a sandbox, away from this page, your saved work and the network.";

/** www/page.css has the styles. */
function element(name: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(name);
  made.append(...children);
  return made;
}

function ask({ name, source }: Script, hasCrashed: boolean): Promise<boolean> {
  // A form would do, but a frame without `allow-forms` submits none.
  const button = (label: string, className = "") =>
    Object.assign(element("button", label), { className, onclick: () => dialog.close(label) });
  const text = Object.assign(element("pre", source), { tabIndex: 0 });
  const buttons = element("div", button("Run this code", "primary"), button("Don't run it"));
  const reason = hasCrashed
    ? `The page crashed while “${name}” was running`
    : `“${name}” is code from a link or a file`;
  const heading = element("strong", reason);

  const dialog = element("dialog", heading, SANDBOX_NOTE, text, buttons) as HTMLDialogElement;
  dialog.setAttribute("aria-label", "Run this code?");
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
      resolve(dialog.returnValue === "Run this code");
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
  (globalThis as Consenting).stacklabConsent = async (script) => {
    const { name, source } = script;
    const isSuspect = (await hasCrashed?.(source)) ?? false;
    if (isSuspect || !isTrusted(source)) {
      answers.set(source, answers.get(source) ?? ask(script, isSuspect));
      if (!(await answers.get(source))) throw new Error(`“${name}” was not run. Reload the page to be asked again.`);
    }
    trust(source);
  };
}
