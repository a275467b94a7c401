// Which language an element speaks, and the loading of that language. An element speaks English until it has loaded.

import languages from "virtual:languages";
import { loadPart } from "./files";
import { unpack } from "./unpack";
import { ENGLISH, type Language, useLanguage } from "./words";

/** The document fires this when any element may have to speak another language. */
export const LANGUAGE_EVENT = "stacklab-language";

const loading = new Map<string, Promise<unknown>>();
const loaded = new Map<string, Language>();

const announce = () => document.dispatchEvent(new Event(LANGUAGE_EVENT));

/** The language that a tag such as `zh-CN` chooses. */
export function languageFor(tag: string | null | undefined): string {
  const [code = ""] = (tag ?? "").trim().toLowerCase().split(/[-_]/);
  return Object.hasOwn(languages, code) ? code : "en";
}

/** The name of the part that holds a language. */
export function languagePart(code: string): string {
  return `lang-${code}`;
}

/** The language of the nearest `lang` attribute, also outside a shadow root. */
export function languageOf(element: Element | undefined): string {
  const tag = element?.closest("[lang]")?.getAttribute("lang");
  return element && tag === undefined ? languageOf((element.getRootNode() as ShadowRoot).host) : languageFor(tag);
}

/** Settles when a language has loaded, or has turned out to be missing. */
export function loadLanguage(code: string): unknown {
  const load = async () => {
    const { wasm } = await loadPart(languagePart(code));
    loaded.set(code, { code, messages: { ...(await new Response(await unpack(wasm)).json()) } });
    announce();
  };
  if (code !== "en" && !loading.has(code)) loading.set(code, load().catch(console.warn));
  return loading.get(code);
}

/** From now on, text is in this element's language. Tags may differ, so call this again after each `await`. */
export function useLanguageOf(element: Element): void {
  const code = languageOf(element);
  loadLanguage(code);
  useLanguage(loaded.get(code) ?? ENGLISH);
}

export function watchLanguage(): void {
  new MutationObserver(announce).observe(document, { subtree: true, attributeFilter: ["lang"] });
}
