// The files that are loaded from beside the script when a tag asks for them: builds of the engine, models and code.

import { Unsupported } from "./launch";
import { ownAddress, ownScript } from "./own-script";
import type { Build } from "./types";
import { msg } from "./words";

/** A model is a build with no worker: its bytes are packed as an engine's are. */
type Contents = Build & { code?: (borrow: (name: string) => unknown) => unknown };
type Entry = Contents | (() => Promise<unknown>) | undefined;

/** The modules that this script lends to code that it loads. The bundler fills it in. */
export const lent: Record<string, unknown> = {};

const loading = new Map<string, Promise<unknown>>();

export function partFile(name: string): string {
  return `stacklab-${VERSION}-${name}.js`;
}

/** A classic script loads where nothing else does: from another origin, from a file and in a sandbox. */
export function loadScript(src: string): Promise<unknown> {
  const script = Object.assign(document.createElement("script"), { src, nonce: ownScript?.nonce ?? "" });
  const loaded = new Promise((onload, onerror) => Object.assign(script, { onload, onerror }));
  document.head.append(script);
  return loaded.finally(() => script.remove());
}

function pageLoaded(): unknown {
  return document.readyState === "complete" || new Promise((resolve) => addEventListener("load", resolve));
}

/** Each file registers itself by name in `stacklabParts`. With a bundler, the entry starts as a loader function. */
async function read(file: string): Promise<Contents> {
  const entry = () => (globalThis as { stacklabParts?: Record<string, Entry> }).stacklabParts?.[file];
  // A joined script has no files beside it, but another such script on the page may bring this one.
  if (!entry() && "stacklabScripts" in globalThis) await pageLoaded();
  const first = entry();
  if (typeof first !== "object") {
    await (first?.() ?? loadScript(new URL(file, new URL(ownAddress ?? "", document.baseURI)).href)).catch(pageLoaded);
  }
  const build = entry();
  if (typeof build !== "object")
    throw new Unsupported(
      msg("{file} is missing or blocked; it belongs beside the script, or in a new download of it", { file }),
    );
  return { ...build, file };
}

/** A file that failed to load is tried again the next time. */
function load<T>(file: string, take: (contents: Contents) => unknown): Promise<T> {
  const loaded = loading.get(file) ?? read(file).then(take);
  loading.set(file, loaded);
  loaded.catch(() => loading.delete(file));
  return loaded as Promise<T>;
}

/** A build of the engine, or a model. */
export function loadPart(name: string): Promise<Build> {
  return load(partFile(name), (build) => build);
}

/** The exports of a file of code. */
export function loadCode<T>(file: string): Promise<T> {
  return load(file, ({ code }) => code?.((name) => lent[name]));
}
