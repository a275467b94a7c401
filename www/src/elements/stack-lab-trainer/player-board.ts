// One board in a figure of a run. It plays game after game, and its player can be replaced at any time.

import { partPool } from "../../engine/parts";
import { causeOf } from "../../engine/protocol";
import { retrying } from "../../engine/retry";
import type { Settings } from "../../engine/types";
import type { Sayable } from "../../engine/words";
import type { PlayerPicture } from "../../figures/learning/line-up";
import { WatchedGame } from "../../playback/watched-game";
import { turnScene } from "../../ui/board/scene";
import { Delay } from "../../ui/motion";
import { TRAINER_ENGINE } from "../common/parts";

/** Pieces a second. */
export const SPEED = "8";
/** How long a game that has ended stays on show. */
export const REST_MS = 1500;
const USUAL_ROWS = 20;

export interface LineupPlayer {
  name: Sayable;
  spec: string;
  rules: Settings;
  /** A new player continues the current game if this value is unchanged. */
  game: string;
}

export class PlayerBoard {
  failure: Sayable | undefined;
  /** The player that is asked for, and the one whose game is on show. */
  #wanted: LineupPlayer | undefined;
  #current: LineupPlayer | undefined;
  #isLoading = false;
  #loop = new Delay();
  #game = new WatchedGame({
    changed: () => this.#changed(),
    failed: (error) => this.#fail(error),
  });
  #isPlaying = false;

  constructor(private onChange: () => void) {}

  get picture(): PlayerPicture {
    const { name = "", rules = {} } = this.#current ?? this.#wanted ?? {};
    const [fall] = this.#game.falls;
    const game = this.#game.state?.turn.game;
    const rows = game?.rules.rows ?? Number(rules.rows ?? USUAL_ROWS);

    const ghosts = fall
      ? [{ piece: fall.landing.piece, cells: fall.landing.cells, isPlanned: true, emphasised: true }]
      : [];
    return { name, game, scene: { ...turnScene(game, rows), ghosts } };
  }

  /** The spec of the agent in play. */
  get agent(): string | undefined {
    return this.#game.state?.turn.agent;
  }

  set isPlaying(isPlaying: boolean) {
    this.#isPlaying = isPlaying;
    this.#game.isRunning = isPlaying;
    this.#planNextGame();
  }

  offer(player: LineupPlayer): void {
    if (JSON.stringify(player) === JSON.stringify(this.#wanted)) return;
    this.#wanted = player;
    this.#load();
  }

  close(): void {
    this.isPlaying = false;
    this.#wanted = undefined;
    this.#current = undefined;
    this.#game.close();
  }

  /** Loads the player that was offered last. With a `seed`, a new game begins. */
  async #load(seed?: string): Promise<void> {
    const player = this.#wanted;
    if (this.#isLoading || !player) return;
    this.#isLoading = true;
    try {
      const goesOn = seed === undefined && player.game === this.#current?.game;
      const settings = { ...player.rules, agent: player.spec, speed: SPEED, seed: seed ?? "1" };
      const pool = await partPool(TRAINER_ENGINE);
      const understood = { ...(await retrying(() => pool.call("understand", settings))), pool };
      const before = this.#game.state?.understanding;
      // When the player changes within a game, the next game still gets the next seed.
      const understanding = goesOn && before ? { ...understood, next_seed: before.next_seed } : understood;
      if (!this.#wanted) return;
      await this.#game.adopt(settings, understanding, goesOn ? undefined : understanding.record);
      this.#current = this.#wanted && player;
      this.failure = undefined;
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#isLoading = false;
    }
    this.#changed();
    if (this.#wanted !== player) this.#load();
  }

  #planNextGame(): void {
    const { state } = this.#game;
    this.#loop.follow(this.#isPlaying && this.#game.hasEnded, REST_MS, () => {
      // `#load` does nothing while another player is loading, so the timer must be able to start again.
      this.#loop.cancel();
      this.#load(state?.understanding.next_seed);
    });
  }

  #changed(): void {
    this.#planNextGame();
    this.onChange();
  }

  #fail(error: unknown): void {
    this.failure = causeOf(error);
    this.onChange();
  }
}
