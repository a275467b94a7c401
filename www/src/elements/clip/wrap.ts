// Breaks a caption into lines, also in a language that has no spaces.

import { textWidth } from "../../ui/format";

const CJK = "\\u2e80-\\uffe6";
/** A Latin word or one CJK character, with the marks that may not end or begin a line, and the space after it. */
const UNBROKEN = new RegExp(`[“（「]*(?:[^\\s${CJK}]+|\\S)[、。，：；！？）」”ー]*\\s*`, "gu");

/** The first two lines of a text, each about as wide as so many Latin letters at most. */
export function wrapped(text: string, letters: number): string[] {
  const lines: string[] = [];
  for (const piece of text.replace(/\s+/g, " ").match(UNBROKEN) ?? []) {
    const longer = lines.at(-1)?.concat(piece);
    if (longer && textWidth(longer.trimEnd()) <= letters) lines[lines.length - 1] = longer;
    else lines.push(piece);
  }
  const shown = lines.slice(0, 2).map((line) => line.trimEnd());
  return lines.length > 2 ? [shown[0] as string, `${shown[1]}…`] : shown;
}
