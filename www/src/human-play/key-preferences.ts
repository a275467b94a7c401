// The player's keys and handling, kept in this browser.

import params from "virtual:handling";
import { causeOf } from "../engine/protocol";
import type { Param, Settings } from "../engine/types";
import { msg, type Sayable } from "../engine/words";
import type { Storage } from "../ui/storage";
import { type Command, KeyBindings } from "./key-bindings";

const STORAGE_KEY = "stacklab.keys";
const FORMAT_VERSION = 1;

export const HANDLING_PARAMS = params.filter(({ key }) => key !== "level");

/** Only Chromium tells a page what is printed on the keys. */
type Keyboard = { getLayoutMap(): Promise<ReadonlyMap<string, string>> };

export class KeyPreferences {
  readonly keys = new KeyBindings();
  /** The repeat delay and interval, the soft drop's speed, and initial rotation and hold. Stored as `repeat`. */
  handling: Settings = {};
  /** Warnings that the keys could not be read or stored. */
  warnings: Sayable[] = [];
  /** What storage held when it was last read or written. */
  #stored: string | undefined;

  /** `check` throws or rejects if the engine refuses a setting. */
  constructor(
    private storage: Storage,
    private check: (handling: Settings) => unknown,
    private onChange: () => void,
  ) {
    this.reload();
    const adopt = (layout: ReadonlyMap<string, string>) => {
      this.keys.layout = layout;
      onChange();
    };
    // A frame may be refused the layout.
    (navigator as { keyboard?: Keyboard }).keyboard?.getLayoutMap().then(adopt, () => {});
  }

  /** Reads what another view or tab has stored since. */
  reload(): void {
    const stored = this.storage.read(STORAGE_KEY).get("");
    if (stored === undefined || stored === this.#stored) return;
    this.#stored = stored;
    try {
      this.#load(stored);
    } catch {
      this.warnings.push(msg("Your stored keys could not be read, so the game uses the default keys."));
    }
  }

  bind(command: Command, event: KeyboardEvent): void {
    this.keys.bind(command, event);
    this.#save();
  }

  /** Rejects if the engine refuses the value. */
  async setHandling(key: string, text: string): Promise<void> {
    await this.check({ [key]: text });
    this.handling = { ...this.handling, [key]: text.trim() };
    this.#save();
  }

  reset(): void {
    this.keys.reset();
    this.handling = {};
    this.#save();
  }

  #load(stored: string): void {
    const { version, codes, labels, repeat } = JSON.parse(stored);
    if (version !== FORMAT_VERSION) throw new Error("another version");
    this.handling = {};
    this.keys.restore(codes, labels);
    for (const param of HANDLING_PARAMS) {
      if (typeof repeat[param.key] === "string") this.#restoreHandling(param, repeat[param.key]);
    }
  }

  async #restoreHandling({ key, label, default: usual }: Param, text: string): Promise<void> {
    // This is asynchronous so that `onChange` is never called before the constructor has returned.
    const check = async () => this.check({ [key]: text });
    try {
      await check();
      this.handling = { ...this.handling, [key]: text };
    } catch (error) {
      // The label is the engine's, and is translated when the warning is shown.
      const facts = { label: { code: "declared", args: { text: label }, text: label }, usual, cause: causeOf(error) };
      this.warnings.push(msg('Your stored setting "{label}" is not valid, so it is now {usual}: {cause}', facts));
    }
    this.onChange();
  }

  #save(): void {
    const contents = { version: FORMAT_VERSION, ...this.keys.stored, repeat: this.handling };
    const text = JSON.stringify(contents);
    const isStored = this.storage.write(STORAGE_KEY, text);
    if (isStored) this.#stored = text;
    this.warnings = isStored
      ? []
      : [msg("This browser would not store your keys. They will be reset when you close the page.")];
    this.onChange();
  }
}
