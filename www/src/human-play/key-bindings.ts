// Which key does what.
//
// A key is bound by its place on the keyboard, and named by what is printed on it. Where the browser does not say what
// that is, the name is the one on a US keyboard, and the key that types that name has the job.

import type { Action, Settings } from "../engine/types";

/** What a key does to the piece. */
export type Input = Action | "flip";
export type Command = Input | "hint" | "undo" | "pause" | "restart";

export const COMMANDS: Record<Command, { label: string; code: string }> = {
  left: { label: "Left", code: "ArrowLeft" },
  right: { label: "Right", code: "ArrowRight" },
  softDrop: { label: "Soft drop", code: "ArrowDown" },
  hardDrop: { label: "Hard drop", code: "Space" },
  clockwise: { label: "Turn right", code: "ArrowUp" },
  anticlockwise: { label: "Turn left", code: "KeyZ" },
  flip: { label: "Turn 180°", code: "KeyA" },
  hold: { label: "Hold", code: "KeyC" },
  hint: { label: "Hint", code: "KeyH" },
  undo: { label: "Undo", code: "KeyU" },
  pause: { label: "Pause", code: "KeyP" },
  restart: { label: "New game", code: "KeyR" },
};
export const COMMAND_NAMES = Object.keys(COMMANDS) as Command[];

/** The commands that do not steer the piece. */
const GAME_COMMANDS: Command[] = ["hint", "undo", "pause", "restart"];
/** The guideline's second keys. Each works unless it has been given another job. */
const SECOND_KEYS: { command: Input; name: string; codes: string[] }[] = [
  { command: "clockwise", name: "X", codes: ["KeyX"] },
  { command: "anticlockwise", name: "Ctrl", codes: ["ControlLeft", "ControlRight"] },
  { command: "hold", name: "Shift", codes: ["ShiftLeft", "ShiftRight"] },
];

/** The code of a command whose key has another job. */
const UNBOUND = "none";
const ARROWS: Settings = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };
const MODIFIERS = { Control: "ctrlKey", Alt: "altKey", Meta: "metaKey" } as const;

type Codes = Record<Command, string>;

const usualCodes = () => Object.fromEntries(COMMAND_NAMES.map((name) => [name, COMMANDS[name].code])) as Codes;

/** What is printed on a key that types `key`, if it types one visible character. */
function printed(key: string | undefined): string | undefined {
  if (key?.trim().length !== 1) return undefined;
  return key.toUpperCase().length === 1 ? key.toUpperCase() : key;
}

export class KeyBindings {
  /** What is printed on the keys, by their codes, if the browser says. */
  layout: ReadonlyMap<string, string> = new Map();
  #codes = usualCodes();
  /** What keys typed when they were bound, by their codes. */
  #labels: Settings = {};

  /**
   * What a key does in the game, unless it is meant for the browser. A modifier that has a job may still be down from
   * it when the next key steers the piece. Any other key that comes with Ctrl, Alt or Meta is a shortcut.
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

  keyName(command: Command): string {
    const code = this.#codes[command];
    const byCode = code.replace(/^(Key|Digit)/, "").replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, "$2 $1");
    return ARROWS[code] ?? this.#labels[code] ?? printed(this.layout.get(code)) ?? byCode;
  }

  bind(command: Command, { code, key }: KeyboardEvent): void {
    // The number pad types what other keys do.
    const label = code.startsWith("Numpad") ? undefined : printed(key);
    // A key has one job, so the command that had it gets this one's old key.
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

  /** The list of keys must hold on any layout, so what a key types comes before a place whose name is a guess. */
  #boundTo({ code, key }: KeyboardEvent): Command | undefined {
    const typed = printed(key);
    const byPlace = this.#commandAt(code);
    const isNameGuessed = /^Key/.test(code) && !this.#labels[code] && !this.layout.has(code);
    if (byPlace && !isNameGuessed) return byPlace;
    // A letter that is not in the list may steer, as hands expect, but must not end a game or take back a move.
    const isUnlisted = byPlace && GAME_COMMANDS.includes(byPlace) && /^[A-Z]$/.test(typed ?? "");
    return this.#commandNamed(typed) ?? (isUnlisted ? undefined : byPlace);
  }

  #hasJob(modifier: string): boolean {
    const codes = [...Object.values(this.#codes), ...SECOND_KEYS.flatMap(({ codes }) => codes)];
    return codes.some((code) => code.startsWith(modifier));
  }
}
