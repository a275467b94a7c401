// The Versus view shows a match to watch or one to fight. The last of each kind is kept, for when the user switches back.

import { checked } from "../engine/checked";
import { engine } from "../engine/local";
import type { Settings } from "../engine/types";
import { areEqual } from "../ui/settings";
import type { Address } from "./address";

/** Whether the Versus view's settings put the visitor in the match. */
export const isFight = ({ rival }: Settings): boolean => rival?.trim().toLowerCase() === "reader";

export class LastMatches {
  /** The settings of the last match between two AIs. */
  watched: Settings = {};
  #fought: Settings | undefined;
  /** Finding this out replays the match, so it is done once, and only when asked for. */
  #isUnfinished: boolean | undefined;
  #nextSeed = engine.freshSeed();

  constructor(address: Address) {
    const note = () => this.#note(address.of("versus"));
    address.addEventListener("change", note);
    note();
  }

  /** The settings of the visitor's unfinished match, or else of a new one. */
  get fight(): Settings {
    const fought = this.#fought;
    this.#isUnfinished ??= Boolean(fought?.moves && checked(() => engine.understandMatch(fought)).value?.is_open);
    return fought && this.#isUnfinished ? fought : { rival: "reader", seed: this.#nextSeed };
  }

  #note(settings: Settings): void {
    if (!isFight(settings)) this.watched = settings;
    else if (!areEqual(settings, this.#fought ?? {})) {
      this.#fought = settings;
      this.#isUnfinished = undefined;
    }
    if (settings.seed === this.#nextSeed) this.#nextSeed = engine.freshSeed();
  }
}
