// The title of a frame or a page that holds one tag. Screen readers announce it, so it says what the figure shows.

import catalog from "virtual:catalog";
import trainers from "virtual:trainers";
import type { Settings } from "../../engine/types";
import { agentName } from "./attributes";
import type { TagName } from "./tags";

const word = (text = "") => text.trim().toLowerCase();

function titleIn(table: { name: string; title: string }[], spec: string | undefined): string | undefined {
  return table.find(({ name }) => name === agentName(spec))?.title;
}

/** The catalog has no title for an agent in JavaScript. */
const agentTitle = (spec: string | undefined) => titleIn(catalog.agents, spec) ?? "An AI";

function gameTitle({ agent, show, controls }: Settings): string {
  const name = agentTitle(agent);
  const parts = word(show ?? controls).split(/[\s,+]+/);
  const drawing = catalog.abilities[agentName(agent)]?.drawing ?? "none";
  const asks = (...figures: string[]) => figures.some((figure) => parts.includes(figure));
  if (drawing === "network" && asks("network", "tree", "formula")) return `${name} plays Tetris, with its layers`;
  if (drawing === "risk" && asks("network", "tree", "formula")) return `${name} plays Tetris, and shows what it fears`;
  if (drawing !== "none" && asks("tree")) return `${name} plays Tetris, with its search tree`;
  if (drawing === "uct" && asks("formula")) return `${name} plays Tetris, with its UCT formula`;
  if (asks("sabotage")) return `${name} plays Tetris, and you can make trouble`;
  return asks("why", "all") ? `${name} plays Tetris, and explains each move` : `${name} plays Tetris`;
}

function duelTitle(settings: Settings): string {
  if (word(settings.rival) === "reader") return "Play a Tetris match against an AI";
  const isMatch = word(settings.mode) === "versus";
  const agent = settings["agent-name"] || agentTitle(settings.agent ?? (isMatch ? "beam" : undefined));
  const rival = settings["rival-name"] || agentTitle(settings.rival ?? (isMatch ? "network" : "greedy"));
  return isMatch ? `A Tetris match: ${agent} against ${rival}` : `A Tetris duel: ${agent} against ${rival}`;
}

function trainerTitle({ trainer }: Settings): string {
  const method = titleIn(trainers, trainer);
  return method ? `${method} trains a Tetris AI` : "A Tetris AI in training";
}

export function figureTitle(tag: TagName, settings: Settings): string {
  const title = { game: gameTitle, duel: duelTitle, trainer: trainerTitle }[tag](settings);
  return word(settings.ruleset) === "tetrio" ? `${title} (TETR.IO's rules)` : title;
}
