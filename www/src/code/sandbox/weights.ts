// Sets weights as the code declares them, so that a game plays as it would if they were written in the text.

import { msg } from "../../engine/words";
import { complaint } from "./complaints";

export type Weights = Record<string, number>;

const isObject = (value: unknown): value is object => typeof value === "object" && value !== null;

/** The weights of one run of a script's top level. */
export class Declaration {
  /** As the code has them, before any are set. */
  readonly declared: Weights = {};
  #unset: Set<string>;

  constructor(private given: Weights) {
    this.#unset = new Set(Object.keys(given));
  }

  /** Takes the value that `weights` is about to get, and returns the one that it gets. */
  intercept(value: unknown): unknown {
    if (!isObject(value)) return value;
    // A getter may need `weights`, which does not exist yet.
    for (const [name, { value: number }] of Object.entries(Object.getOwnPropertyDescriptors(value))) {
      if (Number.isFinite(number) && Object.prototype.propertyIsEnumerable.call(value, name))
        this.declared[name] = number;
    }
    if (Object.keys(this.given).length === 0) return value;
    const isFrozen = Object.isFrozen(value);
    const weights = isFrozen ? Object.assign(Array.isArray(value) ? [] : {}, value) : value;
    for (const name of Object.keys(this.given)) {
      if (Object.hasOwn(weights, name)) this.#set(weights, name);
      else this.#await(weights, name);
    }
    return isFrozen ? Object.freeze(weights) : weights;
  }

  /** Called after the top level has run. Handles any weights that were added after `intercept`. */
  finish(weights: unknown): void {
    if (!isObject(weights)) return;
    for (const [name, value] of Object.entries(weights)) {
      if (Number.isFinite(value) && !Object.hasOwn(this.declared, name)) this.declared[name] = value;
    }
    for (const name of this.#unset) this.#set(weights, name);
  }

  #set(weights: object, name: string): void {
    const value = this.given[name];
    // A sealed object takes only the value.
    const isSet =
      Reflect.defineProperty(weights, name, { value, writable: true, enumerable: true, configurable: true }) ||
      Reflect.set(weights, name, value);
    if (!isSet)
      throw complaint(msg("the weight {name} cannot be set, because its object is frozen", { name }), TypeError);
    this.#unset.delete(name);
  }

  /** Sets a weight once the code adds it, as in `weights.holes = -4`, which keeps the order of the names. */
  #await(weights: object, name: string): void {
    const set = () => {
      Reflect.deleteProperty(weights, name);
      this.#set(weights, name);
    };
    Reflect.defineProperty(weights, name, { set, configurable: true });
  }
}
