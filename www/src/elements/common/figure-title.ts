// The title of a frame or a page that holds one tag. Screen readers announce it, so it says what the figure shows.

import catalog from "virtual:catalog";
import trainers from "virtual:trainers";
import type { Settings } from "../../engine/types";
import { declared, t } from "../../engine/words";
import { agentName } from "./attributes";
import type { TagName } from "./tags";

const word = (text = "") => text.trim().toLowerCase();

function titleIn(table: { name: string; title: string }[], spec: string | undefined): string | undefined {
  const title = table.find(({ name }) => name === agentName(spec))?.title;
  return title && declared(title);
}

/** The catalog has no title for an agent in JavaScript. */
const agentTitle = (spec: string | undefined) => titleIn(catalog.agents, spec) ?? t("An AI");

function gameTitle({ agent, show, controls }: Settings): string {
  const name = agentTitle(agent);
  const parts = word(show ?? controls).split(/[\s,+]+/);
  const drawing = catalog.abilities[agentName(agent)]?.drawing ?? "none";
  const asks = (...figures: string[]) => figures.some((figure) => parts.includes(figure));
  if (drawing === "network" && asks("network", "tree", "formula"))
    return t("{name} plays Tetris, with its layers", { name });
  if (drawing === "risk" && asks("network", "tree", "formula"))
    return t("{name} plays Tetris, and shows what it fears", { name });
  if (drawing !== "none" && asks("tree")) return t("{name} plays Tetris, with its search tree", { name });
  if (drawing === "uct" && asks("formula")) return t("{name} plays Tetris, with its UCT formula", { name });
  if (asks("sabotage")) return t("{name} plays Tetris, and you can sabotage it", { name });
  return asks("why", "all")
    ? t("{name} plays Tetris, and explains each move", { name })
    : t("{name} plays Tetris", { name });
}

function duelTitle(settings: Settings): string {
  if (word(settings.rival) === "reader") return t("Play a Tetris match against an AI");
  const isMatch = word(settings.mode) === "versus";
  const agent = settings["agent-name"] || agentTitle(settings.agent ?? (isMatch ? "beam" : undefined));
  const rival = settings["rival-name"] || agentTitle(settings.rival ?? (isMatch ? "network" : "greedy"));
  return isMatch
    ? t("A Tetris match: {agent} against {rival}", { agent, rival })
    : t("A Tetris duel: {agent} against {rival}", { agent, rival });
}

function trainerTitle({ trainer }: Settings): string {
  const method = titleIn(trainers, trainer);
  return method ? t("{method} trains a Tetris AI", { method }) : t("A Tetris AI in training");
}

export function figureTitle(tag: TagName, settings: Settings): string {
  const title = { game: gameTitle, duel: duelTitle, trainer: trainerTitle }[tag](settings);
  return word(settings.ruleset) === "tetrio" ? t("{title} (TETR.IO's rules)", { title }) : title;
}
