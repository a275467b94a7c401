// The site's engine on the page's own thread, for what answers at once: checks, statistics and play by hand.
// Anything that searches or trains belongs in a worker.

import start, * as bindings from "virtual:bindings";
import { engineModule } from "./launch";
import { refusal } from "./words";

/** Usable once `startEngine` has settled, which is before any view is made. Bad input throws its message. */
export const engine = bindings;

export async function startEngine(): Promise<void> {
  const module = await engineModule();
  if (module instanceof ArrayBuffer) {
    throw refusal("This site needs 'wasm-unsafe-eval' in the script-src of its content security policy.");
  }
  await start({ module_or_path: module });
}
