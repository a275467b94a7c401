// Which parts a tag needs. A part is a file beside stacklab.js: code, a build of the engine, or a model.
//
// The tags ask here what to load, and the Embed view asks what an author must host. While a game runs, it is the
// engine that says whether it needs `modern` and which model it lacks, so the lists below must cover its answers.

import { isCode } from "../../engine/code";
import type { GameSettings, MatchSettings, Ruleset } from "../../engine/types";

const CODE_PARTS = ["code", "lab"];
const MODELS = ["risk", "attack", "dig", "score", "classic"];
/** A reader can choose any level of the ladder, and the review's coach uses the attack model. */
const READER_PARTS: Record<Ruleset, string[]> = {
  guideline: ["match", "attack"],
  tetrio: ["tetrio-match", "tetrio-attack"],
};
/** Of the solo goals, only attack has a model for each rule set. */
const ATTACK_MODELS: Record<Ruleset, string> = { guideline: "attack", tetrio: "tetrio-attack" };
export const TRAINER_ENGINE = "lab";
export const TRAINER_PARTS = ["trainer", TRAINER_ENGINE];

/** The part that draws `tree`, `formula`, `network` or `risk`. */
export function figurePart(figure: string): string {
  return { network: "hamming", risk: "risk-map" }[figure] ?? "search";
}

/** `shown` has the words of `show`. */
function drawsSearch(shown: string[]): boolean {
  return shown.includes("tree") || shown.includes("formula");
}

/** Only the `modern` engine can draw a search, and ration sabotage. */
export function needsModernPart(shown: string[]): boolean {
  return drawsSearch(shown) || shown.includes("sabotage");
}

/** The engine of a match without code. */
export function matchEngine(hasHuman: boolean): "lab" | "modern" {
  return hasHuman ? "lab" : "modern";
}

/** The parts that a <stack-lab> loads, or that its reader's controls can make it load. */
export function gameParts(game: GameSettings, shown: string[] = []): string[] {
  const hasCode = game.agent.name === "code";
  // Code has an engine of its own, and only the agent picker can replace code.
  const engines = hasCode && !shown.includes("agent") ? [] : byRuleset(engineParts(game, shown), game, shown);
  const figures = figuresOf(game, shown);
  // The risk figure asks the `modern` engine, whichever engine plays.
  if (figures.includes("risk")) engines.push("modern", "risk");
  const hasTools = shown.includes("sabotage");
  // Par and the worst dealer need the risk network, which only the `modern` engine lacks.
  const mayDealWorst = game.rules.randomizer === "worst" || shown.includes("rules");
  const models = engines.includes("modern") && (hasTools || mayDealWorst) ? ["risk"] : [];
  const code = [...(hasCode ? CODE_PARTS : []), ...figures.map(figurePart), ...(hasTools ? ["sabotage"] : [])];
  return [...new Set([...code, ...engines, ...models])];
}

/** The figures that the agent needs, or that any agent needs if the reader can choose another. */
function figuresOf({ agent }: GameSettings, shown: string[]): string[] {
  const asked = [...(drawsSearch(shown) ? ["tree"] : []), ...(shown.includes("network") ? ["network"] : [])];
  const isReached = (drawing: string) => agent.abilities.drawing === drawing || shown.includes("agent");
  return asked.length > 0 ? [...asked, ...["network", "risk"].filter(isReached)] : [];
}

/** Gives `parts` the attack model of the game's rule set, or of each one if the reader can choose. */
function byRuleset(parts: string[], { rules }: GameSettings, shown: string[]): string[] {
  const all = Object.values(ATTACK_MODELS);
  const reached = shown.includes("rules") ? all : ATTACK_MODELS[rules.ruleset];
  return parts.flatMap((part) => (all.includes(part) ? reached : part));
}

function engineParts({ agent }: GameSettings, shown: string[]): string[] {
  if (shown.includes("goal") || (agent.needs_modern_build && shown.includes("agent"))) return ["modern", ...MODELS];
  // "Textbook settings" is among the other settings of MCTS.
  const offersTextbook = shown.includes("params") && (agent.name === "mcts" || shown.includes("agent"));
  // Those settings can also switch MCTS between its networks.
  if (offersTextbook && agent.needs_modern_build) return ["modern", ...MODELS];
  return agent.needs_modern_build || needsModernPart(shown) || offersTextbook ? ["modern", ...agent.models] : [];
}

export function duelParts(sides: readonly GameSettings[]): string[] {
  return ["duel", ...new Set(sides.flatMap((side) => gameParts(side)))];
}

export function matchParts({ agents, specs, has_human, ruleset }: MatchSettings): string[] {
  const engines = specs.some(isCode) ? CODE_PARTS : [matchEngine(has_human)];
  // The `lab` engine has the risk network inside.
  const models = agents.flatMap((agent) => agent.models).filter((name) => name !== "risk" || !engines.includes("lab"));
  return ["duel", "versus", ...new Set([...models, ...engines, ...(has_human ? READER_PARTS[ruleset] : [])])];
}
