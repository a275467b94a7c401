// Where this script came from, which is where its parts are. That can be found out only while it first runs.

const OWN_NAME = /(^|\/)stacklab(-[\d.]+)?\.m?js([?#]|$)/;

/** An optimiser that delays a script may move its address from `src` to an attribute of its own. */
const ownAddressIn = ({ src, dataset }: HTMLScriptElement) =>
  [src, ...Object.values(dataset)].find((address = "") => OWN_NAME.test(address));

const current = document.currentScript instanceof HTMLScriptElement ? document.currentScript : undefined;

/** `currentScript` is null in a module, and in a script that an optimiser runs later. */
export const ownScript = current?.src ? current : ([...document.scripts].find(ownAddressIn) ?? current);

/** The address in the script's tag. */
export const taggedAddress = ownScript && (ownScript === current ? ownScript.src : ownAddressIn(ownScript));

/** A script with another name, or with no tag at all, is still named in a stack trace. */
export const ownAddress = taggedAddress || new Error().stack?.match(/(https?|file):\/\/\S+?(?=:\d+:\d+)/)?.[0];
