// The choice of what a tag shows.

import { html } from "lit";
import type { Message } from "../../engine/types";
import { words } from "../../engine/words";
import { checkbox, type OnChange } from "../../ui/forms/fields";

export function showAttribute(shown: string[]): string {
  return shown.join(" ") || "none";
}

/** A tick box for each name in `labels`. `onChange` gets the new value of `show`. */
export function showFields(labels: Record<string, Message>, shown: string[], onChange: OnChange): unknown {
  const box = ([name, label]: [string, Message]) => {
    const others = shown.filter((other) => other !== name);
    const toggle = (on: boolean) => onChange(showAttribute(on ? [...others, name] : others));
    return checkbox(`show-${name}`, words(label), shown.includes(name), toggle);
  };
  return html`<div>${Object.entries(labels).map(box)}</div>`;
}
