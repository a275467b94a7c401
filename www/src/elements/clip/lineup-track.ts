// The games of a run's `champion` or `members` figure, in a clip.

import type { Pool } from "../../engine/pool";
import type { PlayerPicture } from "../../figures/learning/line-up";
import { type LineupPlayer, REST_MS, SPEED } from "../stack-lab-trainer/player-board";
import type { PlayerLineup } from "../stack-lab-trainer/player-boards";
import { GameTrack } from "./game-track";
import type { Take } from "./storyboard";

const speed = Number(SPEED);

interface Board {
  player: LineupPlayer;
  track: GameTrack;
  since: number;
  nextSeed: string;
}

export class LineupTrack {
  #boards: Board[] = [];
  #shown: { lineup: PlayerLineup; since: number } | undefined;

  constructor(
    private pool: Pool,
    private take: Take,
  ) {}

  /** `offered` replaces the lineup on show, once that has stayed for long enough. */
  async at(seconds: number, offered: PlayerLineup): Promise<{ lineup: PlayerLineup; pictures: PlayerPicture[] }> {
    if (!this.#shown || 1000 * (seconds - this.#shown.since) >= (offered.staysMs ?? 0)) {
      this.#shown = { lineup: offered, since: seconds };
    }
    const { lineup } = this.#shown;
    const pictures = lineup.players.map(async (player, index) => {
      const board = await this.#follow(this.#boards[index], player, seconds);
      this.#boards[index] = board;
      const scene = await board.track.sceneAt((seconds - board.since) * speed);
      return { name: player.name, scene, game: scene.game };
    });
    return { lineup, pictures: await Promise.all(pictures) };
  }

  /** A new player continues the game, unless it asks for another. A game that has ended is followed by the next. */
  async #follow(board: Board | undefined, player: LineupPlayer, seconds: number): Promise<Board> {
    const goesOn = board?.player.game === player.game;
    if (board && goesOn) {
      const { ending, state } = board.track.turn.game;
      if (player.spec !== board.player.spec) await board.track.setAgent(player.spec);
      if (!ending || seconds - board.since < state.pieces / speed + REST_MS / 1000) return { ...board, player };
    }
    board?.track.close();
    const { pool, take } = this;
    const settings = { ...player.rules, agent: player.spec, seed: board && goesOn ? board.nextSeed : "1" };
    const understanding = { ...(await pool.call("understand", settings)), pool };
    const watch = pool.open("Watch", understanding.record);
    const turn = await watch.call("view").finally(() => watch.close());
    const track = new GameTrack([turn], speed, take, understanding);
    return { player, track, since: seconds, nextSeed: understanding.next_seed };
  }
}
