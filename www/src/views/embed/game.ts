// The Watch view's game, which a board, a search and a duel all show: its attributes and its controls.

import { html, nothing } from "lit";
import { DEFAULT_AGENT } from "../../elements/common/attributes";
import { goalKeys, goalOf, goalPicker, type Proposal } from "../../elements/common/goal-picker";
import { engine } from "../../engine/local";
import type { Changes, GameSettings, Settings } from "../../engine/types";
import { t } from "../../engine/words";
import { speedSlider } from "../../playback/controls";
import { DEFAULT_SPEED } from "../../playback/playback";
import { ownPlayers } from "../../store/site";
import { rulesFold, seedField, startField } from "../../ui/forms/game-form";
import { specOf } from "../../ui/player-name";
import { changed, PROGRESS_KEYS, pick, RECORD_KEYS, RULE_KEYS, removing } from "../../ui/settings";
import { agentInput } from "../common/agent-input";
import type { EmbedChoices } from "./embedding";
import { asSwitch, isPausedElsewhere, playbackAttributes, playbackFold, switchField } from "./playback";

export class EmbeddedGame {
  /** Its record is in the engine's own spelling, so that a fumen has become plain rows. */
  readonly understanding: GameSettings;
  #playback: Changes;

  /** Throws if the choices are refused. */
  constructor(private choices: EmbedChoices) {
    const { watched, own } = choices;
    this.understanding = engine.understand(pick(watched, [...RECORD_KEYS, "speed"]));
    this.#playback = { ...playbackAttributes(choices, watched.autoplay), loop: asSwitch(own.loop ?? "on") };
  }

  get agent(): string {
    return this.understanding.record.agent ?? DEFAULT_AGENT;
  }

  get isPausedElsewhere(): boolean {
    return isPausedElsewhere(this.choices, this.choices.watched.autoplay);
  }

  /** The attributes of a tag that plays it. `more` are that tag's own. */
  attributes(more: Changes): Settings {
    const { record, speed } = this.understanding;
    return changed(record, { speed: speed === Infinity ? "max" : speed?.toString(), ...more, ...this.#playback });
  }

  agentField(): unknown {
    const { understanding } = this;
    // A spec that names a goal keeps it. Any other takes the goal that is chosen.
    const choose = (agent: string) => {
      const player = ownPlayers(this.choices.site).find((player) => specOf(player) === agent);
      const game = player?.gameFor?.(understanding.rules);
      if (game) return this.#propose({ changes: { ...removing(RULE_KEYS), agent, ...game } });
      const keepsGoal = goalOf(understanding) === "score" && !/goal\s*=/i.test(agent);
      this.#propose({ changes: { agent }, agentKeys: keepsGoal ? goalKeys("score", agent) : {} });
    };
    return html`${goalPicker(understanding, (proposal) => this.#propose(proposal))}
      ${agentInput(this.choices.site, "embed-agent", t("Agent"), this.agent, choose, understanding.rules.mode)}`;
  }

  #propose({ changes, agentKeys = {} }: Proposal): void {
    const spec = changes?.agent ?? this.agent;
    const rules = changes?.mode ? { ruleset: this.choices.site.address.ruleset } : {};
    this.#change({
      ...changes,
      ...rules,
      agent: Object.keys(agentKeys).length > 0 ? engine.editSpec(spec, agentKeys) : spec,
    });
  }

  /** The seed, and where the game starts if not at its beginning. */
  startFields(): unknown {
    const { record } = this.understanding;
    return html`${seedField("embed", record.seed ?? "1", (seed) => this.#change({ seed }), engine.freshSeed)}
      ${this.#firstTurnField()} ${startField(record, this.#change)}`;
  }

  folds(): unknown {
    const { choices } = this;
    const { rules, speed } = this.understanding;
    const fields = html`${speedSlider(speed ?? DEFAULT_SPEED, (speed) => choices.change({}, { speed }))}
      ${switchField(choices, "loop", t("After a loss, start a new game with the next seed"), this.#playback.loop !== undefined)}`;
    return html`${rulesFold("embed", rules, this.#change)} ${playbackFold(choices, this.#playback, fields)}`;
  }

  #firstTurnField(): unknown {
    const { pieces } = this.understanding;
    if (pieces === 0) return nothing;
    return html`<div class="field">
      <span>${t("Starts at piece {number}", { number: pieces + 1 })}</span>
      <button @click=${() => this.#change({ sabotage: this.understanding.record.sabotage })}>${t("Start at piece 1")}</button>
    </div>`;
  }

  /** The progress belongs to one game, so every change except a new agent removes it. */
  #change = (changes: Changes): void => {
    const { record } = this.understanding;
    const isSameGame = Object.keys(changes).every((key) => key === "agent");
    const start = isSameGame ? record : changed(record, removing(PROGRESS_KEYS));
    this.choices.change({}, { ...removing(RECORD_KEYS), ...engine.understand(changed(start, changes)).record });
  };
}
