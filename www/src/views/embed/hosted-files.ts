// The files that an author can host: the script, and those that it may look for beside itself.

import { loadScript, partFile } from "../../engine/files";
import type { Understanding } from "../../engine/types";

export const SCRIPT_FILE = `stacklab-${VERSION}.js`;
export const WORKER_FILE = `stacklab-${VERSION}-worker.js`;
export const FORMATS_FILE = partFile("formats");
const MODELS = ["risk", "attack", "dig", "score", "classic"];

/** The parts that a board loads for its game and for what it shows, or for what its reader can choose. */
export function partsOf(understanding: Understanding, shown: string[] = []): string[] {
  const isCode = understanding.agent.name === "code";
  // Only the agent picker takes the reader away from code, which has an engine of its own.
  const engines = isCode && !shown.includes("agent") ? [] : engineParts(understanding, shown);
  return [...(isCode ? ["code", "lab"] : []), ...figureParts(understanding, shown), ...engines];
}

const drawsSearch = (shown: string[]) => shown.includes("tree") || shown.includes("formula");

function figureParts({ agent }: Understanding, shown: string[]): string[] {
  const mayBeHamming = agent.name === "hamming" || shown.includes("agent");
  const drawsNetwork = shown.includes("network") || (drawsSearch(shown) && mayBeHamming);
  return [...(drawsSearch(shown) ? ["search"] : []), ...(drawsNetwork ? ["hamming"] : [])];
}

function engineParts({ ruleset, goal, agent }: Understanding, shown: string[]): string[] {
  const isResearch = ruleset.mode === "research";
  const plans = !isResearch || goal !== "survive" || agent.name === "beam";
  if (shown.includes("goal") || (plans && shown.includes("agent"))) return ["modern", ...MODELS];
  const isMcts = agent.name === "mcts";
  // "Textbook settings" is among the other settings of MCTS.
  const offersTextbook = shown.includes("params") && (isMcts || shown.includes("agent"));
  const models = !isResearch ? [goal] : goal === "score" ? ["risk", "classic"] : ["risk"];
  return plans || drawsSearch(shown) || offersTextbook || (isMcts && agent.is_textbook) ? ["modern", ...models] : [];
}

/** A page on file:// can load a script but not fetch one, so one script holds the text of them all. */
export async function textOf(file: string): Promise<string> {
  const page = globalThis as { stacklabSources?: Record<string, string> };
  if (!page.stacklabSources) await loadScript("stacklab-source.js").catch(() => {});
  const text = page.stacklabSources?.[file];
  if (text === undefined) throw new Error(`${file} could not be loaded from this site. Reload the page and try again.`);
  return text;
}
