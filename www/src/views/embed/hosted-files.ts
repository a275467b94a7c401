// The files that an author can host: the script, and those that it may look for beside itself.

import { FULL_SCREEN_PART } from "../../elements/common/full-screen-names";
import { loadScript, partFile } from "../../engine/files";

export const SCRIPT_FILE = `stacklab-${VERSION}.js`;
export const WORKER_FILE = `stacklab-${VERSION}-worker.js`;
export const FORMATS_FILE = partFile("formats");
export const FULL_SCREEN_FILE = partFile(FULL_SCREEN_PART);

/** A page on file:// can load a script but not fetch one, so one script holds the text of them all. */
export async function textOf(file: string): Promise<string> {
  const page = globalThis as { stacklabSources?: Record<string, string> };
  if (!page.stacklabSources) await loadScript("stacklab-source.js").catch(() => {});
  const text = page.stacklabSources?.[file];
  if (text === undefined) throw new Error(`${file} could not be loaded from this site. Reload the page and try again.`);
  return text;
}
