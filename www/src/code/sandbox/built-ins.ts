// Lets ordinary code work on built-ins that are frozen.
//
// Freezing does two things that plain JavaScript does not. An object cannot be given a member that its frozen
// prototype has, as in `Foo.prototype.toString = …`. And nothing can be added, as in `Array.prototype.sum = …`.
// A getter and setter fix both. They are slower than a value, so they are added only where the code's text needs them.

import { msg } from "../../engine/words";
import { warn } from "./log";
import { Scope } from "./scope";

const NAME = String.raw`[A-Za-z_$][\w$]*`;
const ASSIGNED = String.raw`\s*(?:\?\?|\|\|)?=(?![=>])`;
/** `.name =`, `["name"] =` and `[Symbol.name] =`. */
const MEMBER_ASSIGNMENT = new RegExp(String.raw`[."'](${NAME})(?:["']?\])?${ASSIGNED}`, "g");
const HOLDER = String.raw`(?<holder>${NAME}(?:\.prototype)?)`;
const BUILT_IN_CHANGES = [
  new RegExp(String.raw`(?:^|[^\w$.])${HOLDER}\.(?<name>${NAME})${ASSIGNED}`, "g"),
  new RegExp(String.raw`Object\.defineProperty\(\s*${HOLDER}\s*,\s*["'](?<name>${NAME})`, "g"),
];
/** Nothing of the engine's depends on these, so code may replace what they have. */
const REPLACEABLE = ["Math", "console"];
/** The browser would pass the engine's own functions to this hook. */
const FORBIDDEN = "prepareStackTrace";

const { defineProperty } = Object;

/** Assigns as JavaScript would if the prototype were not frozen. */
function assign(target: object, key: PropertyKey, value: unknown): void {
  const fresh = Object.hasOwn(target, key) ? {} : { writable: true, enumerable: true, configurable: true };
  Reflect.defineProperty(target, key, { ...fresh, value });
}

/** Keeps a member as it is, and lets objects that inherit it have their own. */
function makeOverridable(holder: object, label: string, key: PropertyKey): void {
  const { value, writable, configurable } = Object.getOwnPropertyDescriptor(holder, key) ?? {};
  if (!writable || !configurable) return;
  defineProperty(holder, key, {
    get: () => value,
    set(replacement) {
      if (this === holder)
        warn(msg("{name} is built in, and cannot be replaced.", { name: `${label}.${String(key)}` }));
      else assign(this, key, replacement);
    },
  });
}

/** Gives a member a value of its own in each scope, which the engine and other games do not see. */
function makeScoped(holder: object, key: string): object {
  const member = { value: Reflect.get(holder, key) };
  const current = (): PropertyDescriptor => Scope.running?.additions.get(member) ?? member;
  defineProperty(holder, key, {
    get() {
      const { get, value } = current();
      return get ? get.call(this) : value;
    },
    set(value) {
      const { set } = current();
      if (set) set.call(this, value);
      else if (this === holder) Scope.running?.additions.set(member, { value });
      else assign(this, key, value);
    },
  });
  return member;
}

/** Each global and its prototype, by name, such as `Array.prototype`. */
function holdersIn(globals: Record<string, unknown>): Map<string, object> {
  const all = Object.entries(globals).flatMap(([name, value]): [string, unknown][] => [
    [name, value],
    [`${name}.prototype`, Object(value).prototype],
  ]);
  all.push(["TypedArray.prototype", Object.getPrototypeOf(Int8Array.prototype)]);
  return new Map(all.filter(([, value]) => Object(value) === value && value !== globalThis) as [string, object][]);
}

/** Prepares the built-ins for this text, before they are frozen. */
export function prepareBuiltIns(globals: Record<string, unknown>, source: string): void {
  const holders = holdersIn(globals);
  const scoped = new Map<object, Map<PropertyKey, object>>();
  Object.defineProperty = (target, key, descriptor) => {
    const member = scoped.get(target as object)?.get(key);
    if (member) Scope.running?.additions.set(member, { ...descriptor });
    else defineProperty(target, key, target === globalThis ? { ...descriptor, configurable: true } : descriptor);
    return target;
  };

  for (const { groups = {} } of BUILT_IN_CHANGES.flatMap((pattern) => [...source.matchAll(pattern)])) {
    const { holder: label = "", name = "" } = groups;
    const holder = holders.get(label);
    if (!holder || name === FORBIDDEN || scoped.get(holder)?.has(name)) continue;
    const isReplaceable = REPLACEABLE.includes(label) && Object.getOwnPropertyDescriptor(holder, name)?.writable;
    if (Object.hasOwn(holder, name) && !isReplaceable) makeOverridable(holder, label, name);
    else scoped.set(holder, (scoped.get(holder) ?? new Map()).set(name, makeScoped(holder, name)));
  }

  const names = Array.from(source.matchAll(MEMBER_ASSIGNMENT), ([, name = ""]) => name);
  const symbols = names.map((name) => Object.getOwnPropertyDescriptor(Symbol, name)?.value);
  const assigned = new Set<unknown>([...names, ...symbols]);
  for (const [label, holder] of holders) {
    // Any text may be a key of a plain object, and errors are often filled in by `Object.assign`.
    const isCommon = /^(Object|\w*Error)\.prototype$/.test(label);
    if (!label.endsWith(".prototype") && typeof holder !== "function") continue;
    for (const key of Reflect.ownKeys(holder)) if (isCommon || assigned.has(key)) makeOverridable(holder, label, key);
  }
}
