// Removes the browser's APIs from a worker, and freezes the JavaScript built-ins that remain.
//
// The frame's policy forbids the network. This file keeps the code away from the engine in the same worker, which
// knows the seed, and from the other games in that worker.

import { prepareBuiltIns } from "./built-ins";
import { Scope } from "./scope";

const KEPT = `globalThis undefined NaN Infinity isNaN isFinite parseInt parseFloat encodeURI encodeURIComponent
  decodeURI decodeURIComponent escape unescape atob btoa structuredClone queueMicrotask Object Function Array Number
  Boolean String Symbol BigInt Math JSON Date Temporal Intl RegExp Promise Reflect Proxy Iterator Map Set WeakMap WeakSet
  WeakRef FinalizationRegistry DisposableStack AsyncDisposableStack Error AggregateError EvalError RangeError
  ReferenceError SuppressedError SyntaxError TypeError URIError ArrayBuffer Atomics DataView Int8Array Uint8Array
  Uint8ClampedArray Int16Array Uint16Array Int32Array Uint32Array Float16Array Float32Array Float64Array BigInt64Array
  BigUint64Array TextEncoder TextDecoder WebAssembly`.split(/\s+/);

/** Every object that can be reached from `roots`. */
function reachable(roots: unknown[]): object[] {
  const seen = new Set(roots);
  const isObject = (value: unknown): value is object => Object(value) === value && value !== globalThis;
  for (const value of seen) {
    if (!isObject(value)) continue;
    seen.add(Object.getPrototypeOf(value));
    for (const key of Reflect.ownKeys(value)) {
      const { value: member, get, set } = Object.getOwnPropertyDescriptor(value, key) ?? {};
      seen.add(member).add(get).add(set);
    }
  }
  return [...seen].filter(isObject);
}

/** Freezes every object that can be reached from `roots`. */
export function harden(...roots: unknown[]): void {
  for (const value of reachable(roots)) Object.freeze(value);
}

/** Values whose prototypes cannot be reached from any global. Older browsers lack some. */
function hiddenKinds(): unknown[] {
  const segments = Intl.Segmenter && new Intl.Segmenter().segment("");
  const iterators = [[], "", new Map(), new Set(), segments].map((iterable) => iterable?.[Symbol.iterator]());
  const { Iterator } = globalThis as { Iterator?: { from(source: object): { drop(count: number): unknown } } };
  const wrapped = Iterator?.from({ next() {} });
  const functions = [function* () {}, async () => {}, async function* () {}];
  return [...iterators, ...functions, segments, "".matchAll(/./g), wrapped, wrapped?.drop(0)];
}

/** `added` are the globals that take the place of the browser's own, and `source` is all the code that will run. */
export function lockDown(added: Record<string, unknown>, source: string): void {
  const globals: Record<string, unknown> = { ...added };
  for (const name of KEPT) if (name in globalThis) globals[name] = Reflect.get(globalThis, name);
  for (let scope = globalThis; scope !== Object.prototype; scope = Object.getPrototypeOf(scope)) {
    for (const name of Object.getOwnPropertyNames(scope)) if (!KEPT.includes(name)) Reflect.deleteProperty(scope, name);
    if (scope !== globalThis) Reflect.preventExtensions(scope);
  }
  for (const [name, value] of Object.entries(globals)) {
    Reflect.defineProperty(globalThis, name, { value, writable: false, configurable: false });
  }
  Scope.noteBuiltIns();
  // An accessor hides the value that it stands for, so the values are listed first.
  const builtIns = reachable([...Object.values(globals), ...hiddenKinds()]);
  prepareBuiltIns(globals, source);
  harden(...builtIns);
}
