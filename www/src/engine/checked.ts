import { causeOf } from "./protocol";
import type { Sayable } from "./words";

/** The result of a call, or the message of the error that it threw. */
export interface Checked<T> {
  value?: T;
  error?: Sayable;
}

export function checked<T>(call: () => T): Checked<T> {
  try {
    return { value: call() };
  } catch (error) {
    return { error: causeOf(error) };
  }
}
