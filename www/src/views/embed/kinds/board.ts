// The two kinds that are a <stack-lab>: a game, and the picture of its search.

import { html, nothing } from "lit";
import { gameParts } from "../../../elements/common/parts";
import { checkShow, readShow } from "../../../elements/stack-lab/show-attribute";
import type { Settings } from "../../../engine/types";
import { checkbox, fold } from "../../../ui/forms/fields";
import type { Embedding, EmbedKind } from "../embedding";
import { EmbeddedGame } from "../game";
import { showAttribute, showFields } from "../show-fields";
import { emptyFigureWarnings } from "./empty-figures";

const CONTROLS = {
  stats: "Lines, score and preview",
  danger: "Danger meter",
  transport: "Play, step and restart",
  speed: "Speed",
  timeline: "Timeline",
  sabotage: "Tools to make trouble",
  goal: "Goal picker",
  agent: "Agent picker",
  c: "The C slider",
  params: "Other settings and weights",
  seed: "Seed",
  rules: "Rules",
  why: "Why this move",
};
const FIGURES = { tree: "The search tree", formula: "The UCT formula" };
const USUAL_SEARCH = "stats transport tree c";
/** The controls that are shown directly with the board. */
const STAGE_PARTS = ["stats", "danger", "transport", "speed", "timeline", "sabotage"];

function namesIn(settings: Settings): string[] {
  checkShow(settings);
  const { parts, keys } = readShow(settings);
  return [...parts, ...keys];
}

function board(game: EmbeddedGame, shown: string[]): Omit<Embedding, "form"> {
  const { understanding } = game;
  return {
    tag: "game",
    attributes: game.attributes({ show: showAttribute(shown) }),
    start: understanding.record,
    parts: gameParts(understanding, shown),
    isShort: shown.every((name) => STAGE_PARTS.includes(name)),
    isPausedElsewhere: game.isPausedElsewhere,
    warnings: [...understanding.warnings, ...emptyFigureWarnings(understanding.agent, shown)],
  };
}

/** `figures` are fields that are not folded away. */
function boardForm(
  game: EmbeddedGame,
  shown: string[],
  onShow: (show: string) => void,
  figures: unknown = nothing,
): unknown {
  return html`${game.agentField()} ${figures} ${game.startFields()}
    <div>${fold("What the reader sees", showFields(CONTROLS, shown, onShow))} ${game.folds()}</div>`;
}

export const game: EmbedKind = {
  label: "Game",
  summary: "Every reader sees this same game. It is the one in the Watch view.",
  read(choices) {
    const game = new EmbeddedGame(choices);
    const shown = namesIn(choices.own);
    const onShow = (show: string) => choices.change({ show, controls: undefined });
    return { ...board(game, shown), game: game.understanding, form: () => boardForm(game, shown, onShow) };
  },
};

/** A network has no tree, formula or C. With `network` in their place, readers load fewer parts. */
function withNetwork(shown: string[]): string[] {
  return shown.flatMap((name) => (name === "tree" ? "network" : ["formula", "c"].includes(name) ? [] : name));
}

export const search: EmbedKind = {
  label: "Search",
  summary: "How each move of the Watch view's game is found: the tree, the formula, or a network.",
  read(choices) {
    const game = new EmbeddedGame(choices);
    const chosen = namesIn({ show: choices.own.search ?? USUAL_SEARCH });
    const isNetwork =
      ["network", "risk"].includes(game.understanding.agent.abilities.drawing) && !chosen.includes("agent");
    const onShow = (search: string) => choices.change({ search });
    const others = chosen.filter((name) => name !== "no-board");
    const toggleBoard = (on: boolean) => onShow(showAttribute(on ? others : [...others, "no-board"]));
    const figures = () => html`<div>
      ${showFields(isNetwork ? { tree: "The network's diagram" } : FIGURES, chosen, onShow)}
      ${checkbox("show-board", "The board", !chosen.includes("no-board"), toggleBoard)}
    </div>`;
    const form = () => boardForm(game, chosen, onShow, figures());
    return { ...board(game, isNetwork ? withNetwork(chosen) : chosen), form };
  },
};
