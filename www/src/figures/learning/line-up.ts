// Players side by side, each on its own board.

import { svg } from "lit";
import type { Ending, GameView } from "../../engine/types";
import { type Sayable, t, words } from "../../engine/words";
import { type Scene, SKY, WIDTH } from "../../ui/board/scene";
import { boardShape } from "../board";
import { label, SHORT_HEIGHT, shortened } from "./shapes";

const GAP = 14;
const HEADING = 16;
const FOOTING = 34;
const MAX_BOARD_WIDTH = 190;

export interface PlayerPicture {
  name: Sayable;
  scene: Scene;
  game: GameView | undefined;
}

function progressInWords(ending: Ending | null, count: number): string {
  if (ending === "lost") return t("Lost at piece {count}", { count });
  if (ending === "dug") return t("Done at piece {count}", { count });
  return ending ? t("Ended at piece {count}", { count }) : t("{count|# piece|# pieces}", { count });
}

/** A game's main number, and its progress in pieces. */
export function standing(game: GameView | undefined): [string, string] {
  if (!game) return ["", ""];
  const { state, modern, ending } = game;
  const left = modern?.tally.garbage_left;
  const progress = progressInWords(ending, state.pieces);
  if (!modern) return [t("{count|# line|# lines}", { count: state.lines }), progress];
  if (left !== undefined) return [t("{count|# row|# rows} to dig", { count: left }), progress];
  return [t("{count|# row|# rows} sent", { count: modern.tally.attack }), progress];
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
      ${label(shortened(words(name), slot), middle, top - 5, "middle strong")}
      <g opacity=${game?.ending === "lost" ? 0.45 : 1}>
        ${boardShape(scene, { x: middle - (cell * WIDTH) / 2, y: top + cell * SKY, width: cell * WIDTH })}
      </g>
      ${label(figure, middle, floor + 16, "middle strong")}${label(progress, middle, floor + 30, "middle")}
    </g>`;
  });
}
