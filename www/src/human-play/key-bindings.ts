// Which key does what.
//
// A key is bound by its position on the keyboard, and named by its label. If the browser does not give the labels,
// the names are those of a US keyboard, and the key that types such a name gets the command.

import type { Action, Message, Settings } from "../engine/types";
import { msg, t } from "../engine/words";

export type Command = Action | "hint" | "undo" | "pause" | "restart";

export const COMMANDS: Record<Command, { label: Message; code: string }> = {
  left: { label: msg("key::Left"), code: "ArrowLeft" },
  right: { label: msg("key::Right"), code: "ArrowRight" },
  softDrop: { label: msg("Soft drop"), code: "ArrowDown" },
  hardDrop: { label: msg("Hard drop"), code: "Space" },
  clockwise: { label: msg("Turn right"), code: "ArrowUp" },
  anticlockwise: { label: msg("Turn left"), code: "KeyZ" },
  flip: { label: msg("Turn 180°"), code: "KeyA" },
  hold: { label: msg("Hold"), code: "KeyC" },
  hint: { label: msg("Hint"), code: "KeyH" },
  undo: { label: msg("Undo"), code: "KeyU" },
  pause: { label: msg("Pause"), code: "KeyP" },
  restart: { label: msg("New game"), code: "KeyR" },
};
export const COMMAND_NAMES = Object.keys(COMMANDS) as Command[];

/** The keys that do something for as long as they are down. */
export const LASTING_ACTIONS: Action[] = ["hold", "clockwise", "anticlockwise", "flip", "left", "right", "softDrop"];

/** The commands that do not steer the piece. */
const GAME_COMMANDS: Command[] = ["hint", "undo", "pause", "restart"];
/** The Tetris guideline's alternative keys. Each works unless it is bound to another command. */
const SECOND_KEYS: { command: Action; name: string; codes: string[] }[] = [
  { command: "clockwise", name: "X", codes: ["KeyX"] },
  { command: "anticlockwise", name: "Ctrl", codes: ["ControlLeft", "ControlRight"] },
  { command: "hold", name: "Shift", codes: ["ShiftLeft", "ShiftRight"] },
];

/** Stands for the key of a command that has none. */
const UNBOUND = "none";
const ARROWS: Settings = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };
const MODIFIERS = { Control: "ctrlKey", Alt: "altKey", Meta: "metaKey" } as const;
const MODIFIER_CODE = /^(Shift|Control|Alt|Meta)(Left|Right)$/;
/** What browsers give as the `keyCode` of a key that an input method has taken. */
const INPUT_METHOD_KEY = 229;

type Codes = Record<Command, string>;

const usualCodes = () => Object.fromEntries(COMMAND_NAMES.map((name) => [name, COMMANDS[name].code])) as Codes;

/** The label of a key that types `key`, if that is one visible character. */
function printed(key: string | undefined): string | undefined {
  if (key?.trim().length !== 1) return undefined;
  return key.toUpperCase().length === 1 ? key.toUpperCase() : key;
}

/** Whether an input method has the key. The first key of a word, and in Safari the last, has only the code. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === INPUT_METHOD_KEY;
}

export class KeyBindings {
  /** What is printed on the keys, by their codes, if the browser says. */
  layout: ReadonlyMap<string, string> = new Map();
  #codes = usualCodes();
  /** What keys typed when they were bound, by their codes. */
  #labels: Settings = {};

  /**
   * The command of a key, or undefined for a browser shortcut. Any key with Ctrl, Alt or Meta is a shortcut, except a
   * steering key pressed while a modifier that is itself a game key is still down.
   */
  commandFor(event: KeyboardEvent, isSteering: boolean): Command | undefined {
    const { code, key, type } = event;
    const bound = this.#boundTo(event);
    const second = SECOND_KEYS.find(({ name, codes }) => codes.includes(code) || name === printed(key));
    const command = bound ?? second?.command;
    if (!command || type === "keyup") return command;
    // Shift and Ctrl begin shortcuts too, so they do not end a pause.
    if (!bound && !isSteering && /^(Shift|Control)/.test(code)) return undefined;
    const steers = isSteering && !GAME_COMMANDS.includes(command);
    const isShortcut = Object.entries(MODIFIERS).some(
      ([modifier, flag]) => event[flag] && !code.startsWith(modifier) && !(steers && this.#hasJob(modifier)),
    );
    return isShortcut ? undefined : command;
  }

  /** The name of a command's second key, if it has one that is free. */
  secondKeyName(command: Command): string | undefined {
    const second = SECOND_KEYS.find((key) => key.command === command);
    const isTaken = second?.codes.some((code) => this.#commandAt(code)) || this.#commandNamed(second?.name);
    return isTaken ? undefined : second?.name;
  }

  isBound(command: Command): boolean {
    return this.#codes[command] !== UNBOUND;
  }

  /** The name of a command's key, for the reader. */
  keyLabel(command: Command): string {
    if (!this.isBound(command)) return t("key::none");
    const code = this.#codes[command];
    const [, key, side] = MODIFIER_CODE.exec(code) ?? [];
    if (side) return side === "Left" ? t("key::Left {key}", { key }) : t("key::Right {key}", { key });
    return code === "Space" ? t("key::Space") : this.keyName(command);
  }

  /** The name by which a typed character is matched. It is the same in every language. */
  keyName(command: Command): string {
    const code = this.#codes[command];
    const byCode = code.replace(/^(Key|Digit)/, "");
    return ARROWS[code] ?? this.#labels[code] ?? printed(this.layout.get(code)) ?? byCode;
  }

  bind(command: Command, { code, key }: KeyboardEvent): void {
    // Keys of the number pad type the same characters as other keys, so they get no label.
    const label = code.startsWith("Numpad") ? undefined : printed(key);
    // A key has one command, so the command that had this key gets the old key in exchange.
    const other = this.#commandAt(code) ?? this.#commandNamed(label);
    if (other) this.#codes[other] = this.#codes[command];
    this.#codes[command] = code;
    if (label) this.#labels[code] = label;
    for (const name of COMMAND_NAMES) if (name !== command && this.keyName(name) === label) this.#codes[name] = UNBOUND;
  }

  reset(): void {
    this.#codes = usualCodes();
    this.#labels = {};
  }

  /** What `restore` takes. */
  get stored(): { codes: Codes; labels: Settings } {
    return { codes: this.#codes, labels: this.#labels };
  }

  restore(codes: Record<string, unknown>, labels: Record<string, unknown> = {}): void {
    for (const name of COMMAND_NAMES) {
      if (typeof codes[name] === "string") this.#codes[name] = codes[name];
      else if (Object.values(codes).includes(this.#codes[name])) this.#codes[name] = UNBOUND;
    }
    for (const code of Object.values(this.#codes))
      if (typeof labels[code] === "string") this.#labels[code] = labels[code];
  }

  #commandAt(code: string): Command | undefined {
    return COMMAND_NAMES.find((name) => this.#codes[name] === code);
  }

  #commandNamed(label: string | undefined): Command | undefined {
    return COMMAND_NAMES.find((name) => this.keyName(name) === label);
  }

  /** The key names on screen must be true on any layout, so the typed character wins over a guessed position. */
  #boundTo({ code, key }: KeyboardEvent): Command | undefined {
    const typed = printed(key);
    const byPlace = this.#commandAt(code);
    const isNameGuessed = /^Key/.test(code) && !this.#labels[code] && !this.layout.has(code);
    if (byPlace && !isNameGuessed) return byPlace;
    // A key matched only by its position may steer, but must not restart the game or undo a move.
    const isUnlisted = byPlace && GAME_COMMANDS.includes(byPlace) && /^[A-Z]$/.test(typed ?? "");
    return this.#commandNamed(typed) ?? (isUnlisted ? undefined : byPlace);
  }

  #hasJob(modifier: string): boolean {
    const codes = [...Object.values(this.#codes), ...SECOND_KEYS.flatMap(({ codes }) => codes)];
    return codes.some((code) => code.startsWith(modifier));
  }
}
