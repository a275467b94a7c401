// The storyboard of one game: a <stack-lab>, or what a person has played.

import { type Understood, understand } from "../../engine/settings";
import type { GameView } from "../../engine/types";
import { t } from "../../engine/words";
import { authorText } from "../../figures/author-text";
import { type GameScene, gameLayout, gamePicture } from "../../figures/game";
import { DEFAULT_SPEED } from "../../playback/playback";
import { count } from "../../ui/format";
import { achievement } from "../stack-lab/layout";
import { readShow } from "../stack-lab/show-attribute";
import { networkFigure, riskFigure, searchFigures } from "./game-figures";
import { GameTrack, pastTurns, piecesOf } from "./game-track";
import { closeAfter, firstStep, MAX_SPEED, type Storyboard, type Take } from "./storyboard";
import type { GameSubject, PlayedSubject } from "./subject";

const HEIGHT = 440;
const GAP = 16;
const MAX_CELL = 24;
/** The width of a figure beside the board, and of one that stands alone. */
const FIGURE_WIDTH = { beside: 470, alone: 720 };
const SECOND_FIGURE_HEIGHT = 270;
/** A record has no times, so a person's moves are shown at this many a second. */
const PLAYED_SPEED = 2;

function statsOf(game: GameView | undefined, { goal }: Understood, hasDanger = false): [string, string][] {
  if (!game) return [];
  const { state, modern, danger } = game;
  const stats: [string, string][] = [
    [t("Lines"), count(state.lines)],
    achievement(state, modern?.tally, goal),
    [t("Pieces"), count(state.pieces)],
  ];
  return hasDanger && !modern ? [...stats, [t("Danger"), `${Math.round(100 * danger)}`]] : stats;
}

/** The size of a board's picture, at most as high as a figure. */
function boardSize(scene: GameScene): { width: number; height: number } {
  const { width, height } = gameLayout(scene);
  const cell = Math.min(MAX_CELL, HEIGHT / height);
  return { width: cell * width, height: cell * height };
}

export async function gameStoryboard(tag: HTMLElement, { state }: GameSubject, take: Take): Promise<Storyboard> {
  const { understanding, turn } = state;
  const speed = Math.min(MAX_SPEED, understanding.speed ?? DEFAULT_SPEED);
  const wanted = firstStep(piecesOf(turn), 0, speed, Boolean(turn.game.ending), take.start);
  const track = new GameTrack(await pastTurns(state, wanted), speed, take, understanding);
  const first = Math.max(wanted, piecesOf(track.turn));

  const { parts, figures: asked } = readShow(state.settings);
  // A view's own layout may fold a figure away.
  const onScreen = asked.filter((name) => tag.shadowRoot?.querySelector(`[part=${name}]`));
  const [main, second] = onScreen.length > 0 ? onScreen : asked;
  const hasBoard = !main || !parts.includes("no-board");
  const stats = (game?: GameView) => statsOf(game, understanding, parts.includes("danger"));
  take.useLanguage();
  const board = boardSize({ rows: turn.game.rules.rows, board: [], game: turn.game, stats: stats(turn.game) });
  const left = hasBoard ? board.width + GAP : 0;
  const width = main ? left + FIGURE_WIDTH[hasBoard ? "beside" : "alone"] : board.width;
  const height = main ? HEIGHT : board.height;
  const boxes = {
    ...(main && { [main]: { x: left, y: 0, width: width - left, height } }),
    ...(second && { [second]: { x: 0, y: height + GAP, width, height: SECOND_FIGURE_HEIGHT } }),
  };
  const lettering = (name: string, title: string, caption: string) => ({
    title: authorText(tag, "title", title, name === main),
    caption: authorText(tag, "caption", caption, name === main),
  });
  const setup = { track, understanding, speed, boxes, take, lettering };
  const figuresOf = { network: networkFigure, risk: riskFigure }[main ?? ""] ?? searchFigures;
  const figures = main && figuresOf(setup, take.seconds === 0);
  return {
    size: [width, second ? height + GAP + SECOND_FIGURE_HEIGHT : height],
    styles: figures ? figures.styles : "",
    part: main,
    async panelsAt(seconds) {
      const position = first + seconds * speed;
      const scene = await track.sceneAt(position);
      const { panels = [], overlay = {} } = figures ? await figures.at(seconds, position) : {};
      take.useLanguage();
      const content = gamePicture({
        ...scene,
        ghosts: scene.ghosts ?? overlay.ghosts,
        heat: overlay.heat,
        stats: stats(scene.game),
      });
      return hasBoard ? [{ box: { x: 0, y: 0, ...board }, content }, ...panels] : panels;
    },
  };
}

export async function playedStoryboard({ record }: PlayedSubject, take: Take): Promise<Storyboard> {
  const understanding = await understand(record);
  const watch = understanding.pool.open("Watch", understanding.record);
  closeAfter(take, watch);
  const turn = await watch.call("view");
  const wanted = firstStep(piecesOf(turn), 0, PLAYED_SPEED, true, take.start);
  const track = new GameTrack(await pastTurns({ watch, turn }, wanted), PLAYED_SPEED, take);
  const first = Math.max(wanted, piecesOf(track.turn));
  const withStats = (scene: GameScene) => {
    take.useLanguage();
    return { ...scene, stats: statsOf(scene.game, understanding) };
  };
  const board = boardSize(withStats(await track.sceneAt(first)));
  return {
    size: [board.width, board.height],
    styles: "",
    async panelsAt(seconds) {
      const scene = await track.sceneAt(first + seconds * PLAYED_SPEED);
      return [{ box: { x: 0, y: 0, ...board }, content: gamePicture(withStats(scene)) }];
    },
  };
}
