// The position that is being set up. It lives in the address, and only what the engine accepts is put there.

import { type Checked, checked } from "../../engine/checked";
import { engine } from "../../engine/local";
import type { Changes, PositionSettings, Settings } from "../../engine/types";
import type { Sayable } from "../../engine/words";
import type { Address } from "../../store/address";
import { inView } from "../../store/view-settings";
import { areEqual, changed, pick, removing } from "../../ui/settings";
import { entering } from "../common/rules";

/** An edit of the board, and how to take it back. */
interface Edit {
  undoing: Changes;
  /** The board after the edit. If a link has loaded another board since, the edit cannot be undone. */
  board: string | undefined;
}

/** The view's settings that are a question to the solver, and no part of the position. */
const SOLVE_KEYS = ["pattern", "lines"];

const ofPosition = (settings: Settings) => changed(settings, removing(SOLVE_KEYS));
const read = (settings: Settings) => checked(() => engine.posePosition(ofPosition(settings)));

export class PositionDraft {
  #reading: (Checked<PositionSettings> & { settings: Settings }) | undefined;
  #edits: Edit[] = [];

  constructor(private address: Address) {}

  /** The position, as the address spells it. */
  get settings(): Settings {
    return ofPosition(this.address.of("positions"));
  }

  /** They are not checked here, since what the solver accepts depends on the position, which may change next. */
  get solveSettings(): Settings {
    return pick(this.address.of("positions"), SOLVE_KEYS);
  }

  /** There is none if the link was refused. */
  get position(): PositionSettings | undefined {
    return this.#read().value;
  }

  get error(): Sayable | undefined {
    return this.#read().error;
  }

  get canUndo(): boolean {
    const last = this.#edits.at(-1);
    return last !== undefined && last.board === this.position?.game.board;
  }

  /** Puts changes in force, or throws why not. */
  change(changes: Changes): void {
    const game = this.position?.game ?? {};
    // A fumen also gives the pieces and maybe the height. They are written out, so that a new board keeps them.
    const spelled = { board: game.board ?? "", opening: game.opening ?? "", held: game.held, rows: game.rows };
    const all = "board" in changes ? { ...spelled, page: undefined, ...changes } : changes;
    engine.posePosition(ofPosition(changed(this.settings, all)));
    this.address.update(inView("positions", all));
  }

  /** Sets the pieces. A fumen quiz sets the held piece too, and is spelled out so that each can then change alone. */
  deal(text: string): void {
    const [{ opening, held }] = engine.plainSettings({ opening: text });
    this.change(opening === text ? { opening } : { board: this.position?.game.board ?? "", opening, held });
  }

  /** Goes to another mode, with the same board and pieces, and the same rule set if that mode has one. */
  enter(mode: string): void {
    const { hidden_state = [], game } = this.position ?? {};
    const idle = mode === "research" ? removing([...hidden_state.map(([{ key }]) => key), "seed", "move"]) : {};
    const ruleset = mode === "research" ? undefined : game?.ruleset;
    this.change({ ...entering(mode), ...idle, ruleset });
  }

  /** Makes a change to the board that can be undone. */
  edit(changes: Settings): void {
    const before = this.position?.game ?? {};
    this.change(changes);
    const after = this.position?.game ?? {};
    const undoing = Object.fromEntries(Object.keys(changes).map((key) => [key, before[key] ?? ""]));
    if (!areEqual(before, after)) this.#edits.push({ undoing, board: after.board });
  }

  undo(): void {
    const last = this.canUndo && this.#edits.pop();
    if (last) this.change(last.undoing);
  }

  /** Takes out of a refused link the settings that are at fault. */
  mend(): void {
    // The mode says how tall a board may be, and only a board gives a page its meaning.
    const { mode, board, ...others } = this.address.of("positions");
    const accepted: Settings = {};
    for (const [key, text] of Object.entries(changed({}, { mode, board, ...others }))) {
      if (read({ ...accepted, [key]: text }).value) accepted[key] = text;
    }
    this.address.update(this.address.opening("positions", accepted));
  }

  #read(): Checked<PositionSettings> {
    const { settings } = this;
    if (!this.#reading || !areEqual(settings, this.#reading.settings)) this.#reading = { settings, ...read(settings) };
    return this.#reading;
  }
}
