// The file that holds all of the user's work: each stored text, under its key.

import { refusal } from "../../engine/words";

const FORMAT = "stacklab-backup";
const FORMAT_VERSION = 1;
const KEY_PREFIX = "stacklab.";

/** The language, consent to run code, and the lists of running code and of copied figures, belong to one browser and to no backup. */
export function isWork(key: string): boolean {
  return key.startsWith(KEY_PREFIX) && !/^stacklab\.(trusted|running|figure|language)(\.|$)/.test(key);
}

export function writeBackup(entries: Map<string, string>): string {
  const work = [...entries].filter(([key]) => isWork(key)).sort(([a], [b]) => (a < b ? -1 : 1));
  return JSON.stringify({ format: FORMAT, version: FORMAT_VERSION, entries: Object.fromEntries(work) }, null, 1);
}

function parse(text: string): Record<string, unknown> {
  if (text.trim() === "") throw refusal("This file is empty.");
  try {
    return JSON.parse(text) ?? {};
  } catch {
    throw refusal("This file is not JSON, or it is cut off. Choose a file made by “Export everything”.");
  }
}

/** The entries of a backup. Throws the reason if the file is not one. */
export function readBackup(text: string): Map<string, string> {
  const { format, version, entries } = parse(text);
  if (format === "stacklab" || format === "stacklab-network") {
    throw refusal("This file holds one run or set of weights. Import it in the Train view.");
  }
  if (format !== FORMAT) throw refusal("This file was not made by “Export everything”.");
  if (version !== FORMAT_VERSION) {
    const given = JSON.stringify(version ?? null).slice(0, 20);
    throw refusal("This file has version {given}, and this page reads version {known}.", {
      given,
      known: FORMAT_VERSION,
    });
  }
  if (typeof entries !== "object" || !entries || Array.isArray(entries)) {
    throw refusal("This file is damaged: it has no entries.");
  }
  for (const [key, value] of Object.entries(entries)) {
    const entry = JSON.stringify(key.slice(0, 60));
    if (!key.startsWith(KEY_PREFIX))
      throw refusal("This file is damaged: the entry {entry} does not belong to Stacklab.", { entry });
    if (typeof value !== "string") throw refusal("This file is damaged: the entry {entry} is not a text.", { entry });
  }
  return new Map(Object.entries(entries).filter(([key]) => isWork(key)));
}
