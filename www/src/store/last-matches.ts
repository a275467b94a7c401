// The Versus view shows a match to watch or one to fight. The last of each kind is kept, for when the user switches back.

import { checked } from "../engine/checked";
import { engine } from "../engine/local";
import type { Settings } from "../engine/types";
import { areEqual, changed } from "../ui/settings";
import type { Address } from "./address";

/** Whether the Versus view's settings put the visitor in the match. */
export const isFight = ({ rival }: Settings): boolean => rival?.trim().toLowerCase() === "reader";

const rulesetOf = ({ ruleset = "guideline" }: Settings) => ruleset.trim().toLowerCase();

export class LastMatches {
  #watched: Settings = {};
  /** The last match of either kind. The next one is played by its rules. */
  #last: Settings | undefined;
  /** The last fight of each rule set. Finding out if it is unfinished replays it, so that is done once, when asked. */
  #fights = new Map<string, { settings: Settings; isUnfinished?: boolean }>();
  #nextSeed = engine.freshSeed();

  constructor(private address: Address) {
    const note = () => this.#note(address.of("versus"));
    address.addEventListener("change", note);
    note();
  }

  /** The settings of the last match between two AIs. If the rule set has changed since, it starts again. */
  get watched(): Settings {
    const rules = this.#rules;
    const isSame = rulesetOf(rules) === rulesetOf(this.#watched);
    return isSame ? this.#watched : changed(this.#watched, { ruleset: rules.ruleset, at: undefined });
  }

  /** The settings of the visitor's unfinished match, or else of a new one. */
  get fight(): Settings {
    const rules = this.#rules;
    return this.unfinishedFight(rulesetOf(rules)) ?? { ...rules, rival: "reader", seed: this.#nextSeed };
  }

  unfinishedFight(ruleset: string): Settings | undefined {
    const fight = this.#fights.get(ruleset);
    if (!fight?.settings.moves) return undefined;
    fight.isUnfinished ??= Boolean(checked(() => engine.understandMatch(fight.settings)).value?.is_open);
    return fight.isUnfinished ? fight.settings : undefined;
  }

  get #rules(): Settings {
    return changed({}, { ruleset: (this.#last ?? this.address).ruleset });
  }

  #note(settings: Settings): void {
    const ruleset = rulesetOf(settings);
    if (Object.keys(settings).length > 0) this.#last = settings;
    if (!isFight(settings)) this.#watched = settings;
    else if (!areEqual(settings, this.#fights.get(ruleset)?.settings ?? {})) this.#fights.set(ruleset, { settings });
    if (settings.seed === this.#nextSeed) this.#nextSeed = engine.freshSeed();
  }
}
