// Keeps the person's game and the address in step. It also keeps the last replaced game, to offer it back.

import { engine } from "../../engine/local";
import { causeOf } from "../../engine/protocol";
import type { Changes, PlaySettings, Settings } from "../../engine/types";
import type { Sayable } from "../../engine/words";
import type { Address } from "../../store/address";
import { areEqual, changed } from "../../ui/settings";
import { CoachedGame, type GameListener } from "./coached-game";

export class LinkedGame {
  game: CoachedGame | undefined;
  /** The last game with moves in it that another has replaced. */
  replaced: CoachedGame | undefined;
  /** Why the address's settings were refused. */
  refusal: Sayable | undefined;
  /** Why a search last gave no answer. */
  failure: Sayable | undefined;
  /** The address's settings, as they were when they were last read or written. */
  #known: Settings | undefined;
  #linkError: Sayable | undefined;
  #isAway = false;
  #listener: GameListener = {
    changed: () => this.onChange(),
    progressed: () => {
      this.failure = undefined;
      this.#write("amend");
    },
    failed: (error) => {
      this.failure = causeOf(error);
      this.onChange();
    },
  };

  constructor(
    private address: Address,
    private handling: () => Settings,
    private onChange: () => void,
  ) {}

  /** Shows the address's game, as a fresh page would. */
  follow(): void {
    if (this.address.view !== "play") return;
    const linked = this.address.of("play");
    const isBack = this.#isAway;
    this.#isAway = false;
    const { error } = this.address;
    // The next move would write over a damaged link, which stays in the address to be mended.
    if (error && JSON.stringify(error) !== JSON.stringify(this.#linkError)) this.game?.rest();
    this.#linkError = error;
    if (error && this.game) return;
    if (this.game && isBack && Object.keys(linked).length === 0) this.dismissRefusal();
    else if (!this.#known || !areEqual(linked, this.#known)) this.#open(linked);
    else if (isBack && !this.refusal) this.configure();
  }

  /** Stops the game while another view shows. */
  leave(): void {
    this.#isAway = true;
    this.game?.rest();
  }

  /** Puts the options and the handling in force. */
  configure(settings = this.game?.settings): void {
    if (settings) this.game?.configure(settings, this.handling());
  }

  /** Makes the reader's change, or throws. A change of setup starts a new game, and so does a race after the end. */
  change(changes: Changes): void {
    if (!this.game) return;
    const { options, setup } = this.game.settings;
    const wanted = changed({ ...options, ...setup }, changes);
    const settings = engine.understandPlay(wanted);
    if (!areEqual(settings.setup, setup)) this.#show(new CoachedGame(wanted, this.#listener));
    else if (changes.race && this.game.hasEnded) this.#begin(settings, this.game.origin);
    else this.configure(settings);
    this.#write("update");
  }

  /** Starts the same setup again, from a snapshot or else from its first piece. */
  restart(from: string | undefined): void {
    if (this.game) this.#begin(this.game.settings, from);
    this.#write("update");
  }

  /** Starts again from where the person began, with fresh pieces. */
  playAgain(): void {
    if (!this.game) return;
    const { settings, origin } = this.game;
    this.#begin({ ...settings, setup: { ...settings.setup, seed: engine.freshSeed() } }, origin);
    this.#write("update");
  }

  /** Brings back the game that was replaced. */
  restore(): void {
    if (this.replaced) this.#show(this.replaced);
    this.#write("update");
  }

  /** Replaces refused or missing settings with the current game, or with a new one. */
  dismissRefusal(): void {
    this.refusal = undefined;
    this.#show(this.game ?? new CoachedGame({}, this.#listener));
    this.#write("amend");
  }

  #begin({ options, setup }: PlaySettings, from: string | undefined): void {
    this.#show(new CoachedGame(changed({ ...options, ...setup }, { from }), this.#listener));
  }

  #open(linked: Settings): void {
    this.#known = linked;
    let opened: CoachedGame;
    try {
      opened = new CoachedGame(linked, this.#listener);
    } catch (error) {
      this.refusal = causeOf(error);
      this.game?.rest();
      return;
    }
    this.refusal = undefined;
    // Prefer a game that is open already. It has more moves than a link holds, and can still set a personal best.
    const kept = [this.game, this.replaced].find((game) => game?.hasMoves && game.isSameAs(opened));
    this.#show(kept ?? opened, opened.settings);
    this.#write("amend");
  }

  #show(game: CoachedGame, settings = game.settings): void {
    const { game: old, replaced } = this;
    if (game === replaced) this.replaced = undefined;
    if (old && old !== game) {
      old.rest();
      if (old.hasMoves) this.replaced = old;
    }
    this.game = game;
    this.failure = undefined;
    this.configure(settings);
    this.onChange();
  }

  /** What the reader changed is an `update`, which Back undoes. What happens in play is an `amend`. */
  #write(how: "update" | "amend"): void {
    if (!this.game || this.refusal || this.address.view !== "play") return;
    this.#known = this.game.linked;
    this.address[how](this.address.opening("play", this.#known));
  }
}
