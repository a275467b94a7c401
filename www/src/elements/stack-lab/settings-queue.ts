// Changes of settings, checked by the engine and put in force one at a time. A refused change has no effect.

import { sharedPool } from "../../engine/pool";
import { retrying } from "../../engine/retry";
import { type Understood, understand } from "../../engine/settings";
import type { GameSettings, Settings } from "../../engine/types";
import { TaskQueue } from "../../playback/task-queue";
import type { WatchedGame } from "../../playback/watched-game";
import { areEqual, changed, PROGRESS_KEYS, RECORD_KEYS, removing } from "../../ui/settings";
import {
  applySettings,
  DEFAULT_AGENT,
  removeOldProgress,
  settingsOf,
  TEXT_ATTRIBUTES,
  withoutOldProgress,
} from "../common/attributes";
import type { Proposal } from "../common/goal-picker";
import { needsModernPart } from "../common/parts";
import { checkShow, readShow } from "./show-attribute";

const gameOf = ({ record }: GameSettings) => changed(record, { agent: undefined });

/** Rejects if `show` or any other setting is refused. */
async function understandTag(settings: Settings): Promise<Understood> {
  checkShow(settings);
  return understand(changed(settings, removing(TEXT_ATTRIBUTES)), needsModernPart(readShow(settings).parts));
}

export class SettingsQueue {
  #queue = new TaskQueue();
  /** The reader's changes that have not been tried yet. A slider makes them faster than the engine answers. */
  #waiting: { proposal: Required<Proposal>; done: Promise<void> } | undefined;
  /** The rule set of the last modern game. The research game has none, so it is kept here for the way back. */
  #ruleset: string | undefined;

  constructor(
    private element: Element,
    private game: WatchedGame,
  ) {}

  /** Settles once every change asked for so far is in force, or refused. */
  get settled(): Promise<unknown> {
    return this.#queue.settled;
  }

  /** Puts the attributes in force. A new agent takes over, and any other change to the record starts a new game. */
  followAttributes(): Promise<void> {
    return this.#enqueue(async () => {
      const [given, before] = [settingsOf(this.element), this.game.state?.settings];
      const settings = withoutOldProgress(given, before);
      if (!before || !areEqual(settings, before)) await this.#adopt(settings);
      removeOldProgress(this.element, given, settings);
    });
  }

  /** Starts the game again, with the last accepted settings. */
  restart(): Promise<void> {
    return this.#enqueue(async () => {
      const { state } = this.game;
      if (state) await this.game.adopt(state.settings, state.understanding, state.understanding.record);
    });
  }

  /** Shows exactly the game of a record. If that is `onShow` already, it continues. Restart goes to `start`. */
  open(record: Settings, start: string | undefined, onShow: (record: Settings) => boolean): Promise<void> {
    return this.#enqueue(async () => {
      const whole = await understandTag(record);
      const settings = changed(record, { from: start });
      const understanding = start === record.from ? whole : await understandTag(settings);
      await this.game.adopt(settings, understanding, onShow(whole.record) ? undefined : whole.record);
      applySettings(this.element, settings);
    });
  }

  /** Tries the reader's change, and updates the attributes only if the engine accepts it. */
  propose({ changes = {}, agentKeys = {} }: Proposal): Promise<void> {
    const isSameControl = (waiting: Required<Proposal>) =>
      `${Object.keys(waiting.changes)};${Object.keys(waiting.agentKeys)}` ===
      `${Object.keys(changes)};${Object.keys(agentKeys)}`;
    if (this.#waiting && isSameControl(this.#waiting.proposal)) {
      Object.assign(this.#waiting.proposal, { changes, agentKeys });
      return this.#waiting.done;
    }
    const proposal = { changes, agentKeys };
    const done = this.#enqueue(() => {
      if (this.#waiting?.proposal === proposal) this.#waiting = undefined;
      return this.#try(proposal);
    });
    this.#waiting = { proposal, done };
    return done;
  }

  async #try({ changes, agentKeys }: Required<Proposal>): Promise<void> {
    // An author's `no-clear` would override the new value of `clearing`.
    const outdated = removing("clearing" in changes ? ["no-clear"] : []);
    let settings = changed(this.game.state?.settings ?? settingsOf(this.element), { ...outdated, ...changes });
    if (changes.mode) settings = changed(settings, { ruleset: changes.ruleset ?? this.#ruleset });
    if (Object.keys(agentKeys).length > 0) {
      settings.agent = await sharedPool.call("editSpec", settings.agent ?? DEFAULT_AGENT, agentKeys);
    }
    // The progress belongs to the old game.
    if (Object.keys(changes).some((key) => key !== "agent" && RECORD_KEYS.includes(key))) {
      settings = changed(settings, removing(PROGRESS_KEYS));
    }
    await this.#adopt(settings);
    applySettings(this.element, settings);
  }

  async #adopt(settings: Settings): Promise<void> {
    const code = this.element.querySelector('script[type="text/stacklab" i]')?.textContent ?? undefined;
    const understanding = await understandTag(changed(settings, { code }));
    const before = this.game.state?.understanding;
    const isSameGame = before && areEqual(gameOf(before), gameOf(understanding));
    await this.game.adopt(settings, understanding, isSameGame ? undefined : understanding.record);
  }

  #enqueue(task: () => Promise<void>): Promise<void> {
    return this.#queue.add(async () => {
      await retrying(task);
      const record = this.game.state?.understanding.record;
      if (record?.mode) this.#ruleset = record.ruleset;
    });
  }
}
