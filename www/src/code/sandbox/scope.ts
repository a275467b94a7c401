// What one run of a script keeps outside its own variables: globals, and what it adds to the built-ins.
//
// A worker has one global object for all its games, so each game's globals are put there only when its turn comes.

import { msg } from "../../engine/words";
import { complaint } from "./complaints";

const { defineProperty, deleteProperty, getOwnPropertyDescriptor, ownKeys } = Reflect;

export class Scope {
  /** The scope whose code is running. There is none while the engine runs. */
  static running: Scope | undefined;
  /** The scope whose globals are in place. They stay there for as long as they can, since a change slows the code. */
  static #resident: Scope | undefined;
  static #builtIn = new Set<PropertyKey>();

  /** What the code has added to the built-ins, by member; see built-ins.ts. */
  readonly additions = new Map<object, PropertyDescriptor>();
  #globals = new Map<PropertyKey, PropertyDescriptor>();

  /** Records the current globals as the built-in ones. */
  static noteBuiltIns(): void {
    Scope.#builtIn = new Set(ownKeys(globalThis));
  }

  static leave(): void {
    Scope.running = undefined;
  }

  /** Removes the last scope's globals from the global object. */
  static putAway(): void {
    if (Scope.#resident) Scope.#replaceResident(undefined);
  }

  /** Leaves the globals that `next` will overwrite. Returns the name of one that could not be removed. */
  static #replaceResident(next: Scope | undefined): PropertyKey | undefined {
    const globals = Scope.#ownGlobals();
    if (Scope.#resident) Scope.#resident.#globals = globals;
    Scope.#resident = next;
    const overwritten = next ? next.#globals : undefined;
    const isRemoved = ([name, { configurable }]: [PropertyKey, PropertyDescriptor]) =>
      overwritten?.has(name) ? configurable : deleteProperty(globalThis, name);
    return [...globals].filter((global) => !isRemoved(global))[0]?.[0];
  }

  static #ownGlobals(): Map<PropertyKey, PropertyDescriptor> {
    const names = ownKeys(globalThis).filter((name) => !Scope.#builtIn.has(name));
    return new Map(names.map((name) => [name, getOwnPropertyDescriptor(globalThis, name) as PropertyDescriptor]));
  }

  /** Every value that this scope holds. It must be the last scope that ran. */
  get values(): unknown[] {
    return [...Scope.#ownGlobals().values(), ...this.additions.values()].map(({ value }) => value);
  }

  enter(): void {
    Scope.running = this;
    if (Scope.#resident === this) return;
    const stuck = Scope.#replaceResident(this);
    if (stuck) {
      const name = String(stuck);
      throw complaint(
        msg("the global {name} must be configurable, because each game needs its own copy", { name }),
        TypeError,
      );
    }
    for (const [name, descriptor] of this.#globals) defineProperty(globalThis, name, descriptor);
    this.#globals.clear();
  }

  run<T>(code: () => T): T {
    try {
      this.enter();
      return code();
    } finally {
      Scope.leave();
    }
  }
}
