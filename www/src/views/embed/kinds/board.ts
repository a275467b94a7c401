// The two kinds that are a <stack-lab>: a game, and the picture of its search.

import { html, nothing } from "lit";
import { gameParts } from "../../../elements/common/parts";
import { checkShow, readShow } from "../../../elements/stack-lab/show-attribute";
import type { Settings } from "../../../engine/types";
import { msg, t } from "../../../engine/words";
import { checkbox, fold } from "../../../ui/forms/fields";
import type { Embedding, EmbedKind } from "../embedding";
import { textAttributes, textFold } from "../figure-text";
import { EmbeddedGame } from "../game";
import { showAttribute, showFields } from "../show-fields";
import { emptyFigureWarnings } from "./empty-figures";

const CONTROLS = {
  stats: msg("Lines, score and preview"),
  danger: msg("Danger meter"),
  transport: msg("Play, step and restart"),
  speed: msg("Speed"),
  timeline: msg("Timeline"),
  sabotage: msg("Sabotage tools"),
  goal: msg("Goal picker"),
  agent: msg("Agent picker"),
  c: msg("The C slider"),
  params: msg("Other settings and weights"),
  seed: msg("Seed"),
  rules: msg("Rules"),
  why: msg("Why this move"),
};
const FIGURES = { tree: msg("The search tree"), formula: msg("The UCT formula") };
const USUAL_SEARCH = "stats transport tree c";
/** The controls that are shown directly with the board. */
const STAGE_PARTS = ["stats", "danger", "transport", "speed", "timeline", "sabotage"];

function namesIn(settings: Settings): string[] {
  checkShow(settings);
  const { parts, keys } = readShow(settings);
  return [...parts, ...keys];
}

function board(game: EmbeddedGame, shown: string[], texts: Settings = {}): Omit<Embedding, "form"> {
  const { understanding } = game;
  return {
    tag: "game",
    attributes: game.attributes({ show: showAttribute(shown), ...texts }),
    start: understanding.record,
    parts: gameParts(understanding, shown),
    isShort: shown.every((name) => STAGE_PARTS.includes(name)),
    isPausedElsewhere: game.isPausedElsewhere,
    warnings: [...understanding.warnings, ...emptyFigureWarnings(understanding.agent, shown)],
  };
}

/** `figures` are fields that are not folded away, and `folded` is a further fold. */
function boardForm(
  game: EmbeddedGame,
  shown: string[],
  onShow: (show: string) => void,
  figures: unknown = nothing,
  folded: unknown = nothing,
): unknown {
  return html`${game.agentField()} ${figures} ${game.startFields()}
    <div>${fold(t("What the reader sees"), showFields(CONTROLS, shown, onShow))} ${folded} ${game.folds()}</div>`;
}

export const game: EmbedKind = {
  storedAs: "Game",
  label: msg("kind::Game"),
  summary: msg("The game from the Watch view. Every reader sees the same game."),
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
  storedAs: "Search",
  label: msg("kind::Search"),
  summary: msg("Shows how the AI finds each move: its search tree, its formula or its network."),
  read(choices) {
    const game = new EmbeddedGame(choices);
    const chosen = namesIn({ show: choices.own.search ?? USUAL_SEARCH });
    const isNetwork =
      ["network", "risk"].includes(game.understanding.agent.abilities.drawing) && !chosen.includes("agent");
    const onShow = (search: string) => choices.change({ search });
    const others = chosen.filter((name) => name !== "no-board");
    const toggleBoard = (on: boolean) => onShow(showAttribute(on ? others : [...others, "no-board"]));
    const figures = () => html`<div>
      ${showFields(isNetwork ? { tree: msg("The network's diagram") } : FIGURES, chosen, onShow)}
      ${checkbox("show-board", t("The board"), !chosen.includes("no-board"), toggleBoard)}
    </div>`;
    const form = () => boardForm(game, chosen, onShow, figures(), textFold(choices));
    return { ...board(game, isNetwork ? withNetwork(chosen) : chosen, textAttributes(choices.own)), form };
  },
};
