// Settings in a link's fragment, as in #agent=uct:c=2&seed=7.
//
// A link made by the page opens with its version and closes with "end", so that one cut short is noticed.
// A link typed by hand needs neither.

import type { Settings } from "../../engine/types";
import { refusal } from "../../engine/words";

/** Version 1 has the same form. Its links were made before the modern networks changed their moves. */
const LINK_VERSION = "2";
const MAX_LENGTH = 32_768;
/** The tracking parameters that mail and social sites add to a link. */
const TRACKING = /(^|[?&])(utm_\w+|mc_\w+|_ga|_gl|_hs\w+|\w*clid|igsh\w*|mkt_tok|ref|ref_src|si)=[^&]*/gi;
const ESCAPED_AMPERSAND = /&(amp;|#0*38;)+/gi;
/** The `&end` that closes a link, and any text after it. */
const END = /&end(?![a-z]).*/s;
const PUNCTUATION = ".,;:!?)]>\"'";
const ROW_LENGTH = 10;

function encode(text: string): string {
  return encodeURIComponent(text)
    .replace(/%(3A|3D|2C|2F)/g, decodeURIComponent)
    .replace(/['()]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
}

export function writeFragment(settings: Settings): string {
  const pairs = Object.entries(settings).map(([key, value]) => `${encodeURIComponent(key)}=${encode(value)}`);
  return `#${[`v=${LINK_VERSION}`, ...pairs, "end"].join("&")}`;
}

/** Removes the punctuation of the sentence around a typed link. A board may itself end in dots or a bracket. */
function withoutPunctuation(text: string): string {
  // A browser escapes a closing quote or angle bracket.
  const bare = text.replace(/(%22|%3E)+(?=[.,;:!?)]*$)/i, "");
  const last = bare.slice(bare.lastIndexOf("&") + 1);
  let end = last.length;
  while (end > 0 && PUNCTUATION.includes(last.charAt(end - 1))) end--;
  if (last.includes("board=")) {
    const rowStart = Math.max(last.lastIndexOf("/"), last.lastIndexOf("=")) + 1;
    const isPlainRow = /^[.\w]*$/.test(last.slice(rowStart, end));
    end = isPlainRow ? Math.max(end, rowStart + ROW_LENGTH) : last.length;
  }
  return bare.slice(0, bare.length - last.length + end);
}

/** A link's settings, and whether it has version 1. A typed link has no version, and counts as a new one. */
export function readLink(fragment: string): { settings: Settings; isOld: boolean } {
  if (fragment.length > MAX_LENGTH)
    throw refusal("A link may be at most {most} characters long.", { most: MAX_LENGTH });
  const text = fragment.replace(/^#?\??/, "").replace(ESCAPED_AMPERSAND, "&");
  const cutOff = refusal("This link is cut off or damaged. Ask for the whole link, which ends in &end.");
  const isClosed = END.test(text);
  if (/^v(=|&|$)/.test(text) && !isClosed) throw cutOff;
  const own = text.replace(END, "").replace(TRACKING, "");
  const parts = (isClosed ? own : withoutPunctuation(own)).split("&").filter(Boolean);
  const pairs = parts.map((part): [string, string] => {
    const [key = "", ...value] = part.split("=");
    try {
      return [decodeURIComponent(key).toLowerCase(), decodeURIComponent(value.join("="))];
    } catch {
      throw cutOff;
    }
  });
  const { v = LINK_VERSION, end: _end, ...settings } = Object.fromEntries(pairs);
  const isOld = v === "1";
  if (v !== LINK_VERSION && !isOld) {
    throw refusal("This link has version {version}. This page can open only versions 1 and {last}.", {
      version: v.slice(0, 20),
      last: LINK_VERSION,
    });
  }
  return { settings, isOld };
}

/** The text that holds the settings: the fragment or, if the user typed ? in place of #, the query. */
export function settingsPart(
  { hash, search }: Pick<URL, "hash" | "search">,
  isSetting: (name: string) => boolean,
): string {
  const names = [...new URLSearchParams(search.replace(ESCAPED_AMPERSAND, "&")).keys()];
  return hash.length <= 1 && names.some((name) => isSetting(name.toLowerCase())) ? search : hash;
}
