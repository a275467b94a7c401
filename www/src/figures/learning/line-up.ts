// Players side by side, each on its own board.

import { svg } from "lit";
import type { GameView } from "../../engine/types";
import { type Scene, SKY, WIDTH } from "../../ui/board/scene";
import { counted, whole } from "../../ui/format";
import { boardShape } from "../board";
import { label, SHORT_HEIGHT, shortened } from "./shapes";

const GAP = 14;
const HEADING = 16;
const FOOTING = 34;
const MAX_BOARD_WIDTH = 190;
const ENDINGS = { lost: "Lost after", "out-of-pieces": "Stopped after", dug: "Dug out in" };

export interface PlayerPicture {
  name: string;
  scene: Scene;
  game: GameView | undefined;
}

/** A game's main number, and its progress in pieces. */
export function standing(game: GameView | undefined): [string, string] {
  if (!game) return ["", ""];
  const { state, modern, ending } = game;
  const left = modern?.tally.garbage_left;
  const modernFigure = modern && (left === undefined ? `${whole(modern.tally.attack)} sent` : `${whole(left)} to dig`);
  const progress = ending ? `${ENDINGS[ending]} ${whole(state.pieces)}` : counted(state.pieces, "piece");
  return [modernFigure ?? counted(state.lines, "line"), progress];
}

export function lineUp(players: PlayerPicture[], width: number): unknown {
  const slot = Math.min(MAX_BOARD_WIDTH + GAP, (width + GAP) / players.length);
  return players.map(({ name, scene, game }, index) => {
    const middle = width / 2 + (index - (players.length - 1) / 2) * slot;
    const cell = Math.min((slot - GAP) / WIDTH, (SHORT_HEIGHT - HEADING - FOOTING) / (scene.rows + SKY));
    const top = (SHORT_HEIGHT - FOOTING - HEADING - cell * (scene.rows + SKY)) / 2 + HEADING;
    const floor = top + cell * (scene.rows + SKY);
    const [figure, progress] = standing(game);
    return svg`<g class="contestant">
      ${label(shortened(name, slot), middle, top - 5, "middle strong")}
      <g opacity=${game?.ending === "lost" ? 0.45 : 1}>
        ${boardShape(scene, { x: middle - (cell * WIDTH) / 2, y: top + cell * SKY, width: cell * WIDTH })}
      </g>
      ${label(figure, middle, floor + 16, "middle strong")}${label(progress, middle, floor + 30, "middle")}
    </g>`;
  });
}
