// Links of version 1, which were made before the modern networks changed their moves.
//
// A match between two agents has no recorded moves, so its agents get their first networks back. Any other link opens
// as it is, with a note if its agent has changed. A link is read before there is an engine, and embed.html has none of
// its own, so this goes by the text of a spec. A test checks that the engine's `has_changed` agrees.

import type { Settings } from "../engine/types";
import { msg } from "../engine/words";
import { settingsIn } from "./view-settings";

export const CHANGED_AI = msg("The AI has changed since this link was made, so it may go on with other moves.");

/** Any other key of `mcts` is a weight or a preset, with which it has no network unless it asks for one. */
const MCTS_KEYS = ["c", "iterations", "candidates", "replies", "goal", "model"];
/** These say how far a game has come and how it is shown, and not which game it is. */
const PASSING = /(^|\.)(from|moves|sabotage|at|autoplay|speed|loop|theme|show)$/;
/** A game changes these by itself when it goes on to the next one. */
const NEXT_GAME = /(^|\.)(seed|level)$/;

export interface OpenedLink {
  settings: Settings;
  /** Whether an agent would now go on differently. */
  hasChanged: boolean;
}

const word = (text = "") => text.trim().toLowerCase();
const isModern = ({ mode }: Settings) => ["modern", "cheese"].includes(word(mode));

function parse(spec: string): [name: string, pairs: string[]] {
  const [name, ...rest] = spec.split(":");
  return [word(name), rest.join(":").split(",").filter(word)];
}

/** Whether an agent goes by a value network outside the research game. */
export function hasValueNetwork(spec: string): boolean {
  const [name, pairs] = parse(spec);
  if (name !== "mcts") return name === "beam" || name === "network";
  const keys: Settings = Object.fromEntries(pairs.map((pair) => pair.split("=").map(word)));
  return keys.evaluator ? keys.evaluator === "network" : Object.keys(keys).every((key) => MCTS_KEYS.includes(key));
}

function withFirstModel(spec: string): string {
  if (!hasValueNetwork(spec)) return spec;
  const [name, pairs] = parse(spec);
  return `${name}:${[...pairs.filter((pair) => word(pair.split("=")[0]) !== "model"), "model=first"]}`;
}

/** `levelAgents` has the spec of each level of the ladder. The defaults here are those of version 1. */
function openMatch(match: Settings, levelAgents: string[]): OpenedLink {
  const { agent = "beam", rival = "network", level } = match;
  if (word(rival) === "reader") {
    const opponent = level ? levelAgents[Number(level) - 1] : match.agent;
    return { settings: match, hasChanged: hasValueNetwork(opponent ?? "") };
  }
  if (word(match.ruleset) === "tetrio") return { settings: match, hasChanged: false };
  return { settings: { ...match, agent: withFirstModel(agent), rival: withFirstModel(rival) }, hasChanged: false };
}

function hasChangedGame(game: Settings, rival = ""): boolean {
  return isModern(game) && [game.agent ?? "mcts", rival].some(hasValueNetwork);
}

/** An old link to embed.html. */
export function openOldFrame(link: Settings, levelAgents: string[]): OpenedLink {
  const tag = word(link.tag);
  const isMatch = tag === "duel" && (word(link.mode) === "versus" || word(link.rival) === "reader");
  if (isMatch) return openMatch(link, levelAgents);
  return { settings: link, hasChanged: tag !== "trainer" && hasChangedGame(link, link.rival) };
}

function hasChangedView(link: Settings, shown: string): boolean {
  const { agent = "mcts" } = link;
  const [play, compare] = [settingsIn(link, "play"), settingsIn(link, "compare")];
  switch (shown) {
    case "watch":
    case "game":
    case "search":
      return hasChangedGame(link);
    case "duel":
      return hasChangedGame(link, link["embed.rival"] ?? (agent === "greedy" ? "mcts" : "greedy"));
    case "positions":
      return hasChangedGame({ ...settingsIn(link, "positions"), agent });
    case "play":
      return word(play.race) === "on" && hasChangedGame(play);
    case "compare":
      return (
        (isModern(compare) || word(compare.goal) === "versus") &&
        (compare.agents ?? "mcts").split(";").some(hasValueNetwork)
      );
    default:
      return false;
  }
}

/** An old link to the site. */
export function openOldLink(link: Settings, levelAgents: string[]): OpenedLink {
  const view = word(link.view ?? "watch");
  const shown = view === "embed" ? word(link["embed.kind"] ?? "game") : view;
  const given = settingsIn(link, "versus");
  const match = openMatch(given, levelAgents);
  // A link may carry a match beside the view that it shows.
  const hasMatch = shown === "versus" || Object.keys(given).length > 0;
  const own = Object.entries(hasMatch ? match.settings : {}).map(([key, value]) => [`versus.${key}`, value]);
  return {
    settings: { ...link, ...Object.fromEntries(own) },
    hasChanged: shown === "versus" ? match.hasChanged : hasChangedView(link, shown),
  };
}

/** Whether `after` is another game. Unless the visitor chose it, it may be the same one in the engine's spelling. */
export function isOtherGame(before: Settings, after: Settings, isChosen: boolean): boolean {
  const counts = (key: string) => (isChosen ? !PASSING.test(key) : key in before && NEXT_GAME.test(key));
  return Object.keys({ ...before, ...after }).some((key) => counts(key) && before[key] !== after[key]);
}
