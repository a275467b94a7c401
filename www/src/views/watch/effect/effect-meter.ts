// Notices a change of the watched agent, and has its effect measured while the game is in sight.

import type { ReactiveElement } from "lit";
import type { StackLab } from "../../../elements/stack-lab/stack-lab";
import { loadCode } from "../../../engine/files";
import { LatestRequest } from "../../../engine/latest-request";
import type { Settings } from "../../../engine/types";
import { msg, type Sayable } from "../../../engine/words";
import { Presence } from "../../../playback/presence";
import { SliderGestures } from "../../../store/slider-gestures";
import { sleep } from "../../../ui/motion";
import { areEqual, pick, RULE_KEYS } from "../../../ui/settings";
import type { AgentChange, measureChange } from "./part";

/** A setting is measured once it has stood for this long, so the values that a slider passes are not. */
const REST_MS = 400;

interface Setting {
  agent: string;
  rules: Settings;
}

export class EffectMeter {
  /** What is known of the last change. It is empty if there is none to speak of. */
  sentence: Sayable = "";
  #presence: Presence | undefined;
  #gestures = new SliderGestures();
  /** The use of a slider that made the present setting, if one did. */
  #gesture: object | undefined;
  #setting: Setting | undefined;
  #previous: Setting | undefined;
  /** The change whose measurement has not ended. */
  #change: AgentChange | undefined;
  #request = new LatestRequest();

  /** Follows the <stack-lab> in `view`, and redraws the view when the sentence changes. */
  constructor(private view: ReactiveElement) {
    view.addController({ hostUpdated: () => this.#attach() });
  }

  #attach(): void {
    const game = this.view.querySelector<StackLab>("stack-lab");
    if (!game || this.#presence) return;
    this.#presence = new Presence(game, () => this.#measure());
    game.addController({ hostUpdated: () => this.#follow(game) });
    game.addEventListener("change", () => this.#takeChange(game));
  }

  /** Drops the sentence when the agent or the rules change, even if a link or Back changed them. */
  #follow({ record, agent }: StackLab): void {
    if (!record) return;
    const rules = pick(record, RULE_KEYS);
    if (agent === this.#setting?.agent && areEqual(rules, this.#setting.rules)) return;
    const gesture = this.#gestures.current;
    if (!gesture || gesture !== this.#gesture) this.#previous = this.#setting;
    this.#gesture = gesture;
    this.#setting = { agent, rules };
    this.#change = undefined;
    this.#request.renew();
    this.#say("");
  }

  #takeChange(game: StackLab): void {
    this.#follow(game);
    const [before, after] = [this.#previous, this.#setting];
    const isTaken = this.#change || this.sentence;
    if (isTaken || !before || !after || before.agent === after.agent || !areEqual(before.rules, after.rules)) return;
    this.#change = { agents: [before.agent, after.agent], rules: after.rules };
    this.#measure();
  }

  /** Stops any measurement, and starts the one that is due. Games that were finished are not played again. */
  async #measure(): Promise<void> {
    const signal = this.#request.renew();
    const change = this.#change;
    if (!change || !this.#presence?.isVisible) return;
    await sleep(REST_MS);
    if (signal.aborted) return;
    this.#say(this.sentence || msg("Testing the new setting against the previous one…"));
    try {
      const part = await loadCode<{ measureChange: typeof measureChange }>("site-effect.js");
      await part.measureChange(change, (sentence) => this.#say(sentence), signal);
    } catch {
      if (!signal.aborted) this.#say(msg("This change could not be tested here. Use the Compare tab."));
    }
    if (!signal.aborted) this.#change = undefined;
  }

  #say(sentence: Sayable): void {
    if (sentence !== this.sentence) this.view.requestUpdate();
    this.sentence = sentence;
  }
}
