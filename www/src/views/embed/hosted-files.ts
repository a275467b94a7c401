// The files that an author can host: the script, those that it may look for beside itself, and both joined into one.

import { FULL_SCREEN_PART } from "../../elements/common/full-screen-names";
import { loadScript, partFile } from "../../engine/files";
import { joinedScript } from "../../engine/joined-script";
import { refusal } from "../../engine/words";

export const SCRIPT_FILE = `stacklab-${VERSION}.js`;
export const WORKER_FILE = `stacklab-${VERSION}-worker.js`;
export const FORMATS_FILE = partFile("formats");
export const FULL_SCREEN_FILE = partFile(FULL_SCREEN_PART);
/** Every download has this name, so a snippet that was pasted earlier loads the newest one. */
export const JOINED_FILE = "stacklab-figures.js";

/** Whether this copy of the site runs on the user's own device, where no reader can reach it. */
export const isLocal = () => ["", "localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

/** A page on file:// can load a script but not fetch one, so one script holds the text of them all. */
async function sources(): Promise<Record<string, string>> {
  const page = globalThis as { stacklabSources?: Record<string, string> };
  if (!page.stacklabSources) await loadScript("stacklab-source.js").catch(() => {});
  if (!page.stacklabSources)
    throw refusal("The script could not be loaded from this site. Reload the page and try again.");
  return page.stacklabSources;
}

export async function textOf(file: string): Promise<string> {
  const text = (await sources())[file];
  if (text === undefined)
    throw refusal("{file} could not be loaded from this site. Reload the page and try again.", { file });
  return text;
}

/** A figure that was chosen in an earlier version lacks `risk` beside its planner's model, and must still play. */
function withRisk(parts: string[]): string[] {
  const plans = parts.includes("modern") && ["attack", "dig", "score", "match"].some((name) => parts.includes(name));
  return plans ? [...parts, "risk"] : parts;
}

/** One script with these parts inside. Names that this version does not have, from an earlier visit, are left out. */
export async function scriptWith(parts: string[]): Promise<string> {
  const texts = await sources();
  const wanted = [...new Set([...withRisk(parts).map(partFile), FULL_SCREEN_FILE])].filter(
    (file) => file !== WORKER_FILE,
  );
  return joinedScript(
    VERSION,
    await textOf(SCRIPT_FILE),
    wanted.flatMap((file) => texts[file] ?? []),
  );
}
