// The tag itself, as readers will get it. It always shows the game of the snippet, so `loop` replays that one.

import { applySettings, settingsOf } from "../../elements/common/attributes";
import type { Hosting } from "../../elements/common/hosting";
import { TAGS } from "../../elements/common/tags";
import { StackLab } from "../../elements/stack-lab/stack-lab";
import type { Settings } from "../../engine/types";
import { areEqual } from "../../ui/settings";
import type { Embedding } from "./embedding";
import { figureLanguage, tagLanguage } from "./figure-language";

export class Preview {
  /** The one <stack-lab>. It is restarted, not replaced, so that its controls keep the focus. */
  readonly game = new StackLab();
  element: HTMLElement = this.game;
  /** The attributes that the element was last given, and the language that it had then. */
  #applied: Settings = {};
  /** What the game, and the other tag on show, last started from. */
  #starts = new WeakMap<HTMLElement, Settings>();
  /** Whether the tag has changed its own attributes, and so needs no restart for them. */
  #hasMovedOn = false;
  #changes = new MutationObserver(() => this.#noticeChange());

  /** `onChange` gets the attributes of a tag other than the game, whose own controls have changed them. */
  constructor(private onChange: (attributes: Settings) => void) {}

  /** Has the attributes set again at the next `show`, even if they are the same. */
  forget(): void {
    this.#applied = {};
  }

  /** Answers whether anything changed. */
  show(embedding: Embedding): boolean {
    const { tag, attributes, start, isShort } = embedding;
    const element = this.#elementFor(embedding);
    this.#hasMovedOn = false;
    const applied = { ...attributes, ...tagLanguage(embedding), language: figureLanguage(embedding) };
    if (element === this.element && areEqual(applied, this.#applied)) return false;
    this.#changes.disconnect();
    applySettings(element, applied, ["lang", ...TAGS[tag].attributes]);
    element.className = isShort ? "preview short" : "preview";
    // Without a reset, a new agent would continue the old game, which is not what readers will see.
    const isNewStart = !areEqual(start, this.#starts.get(element) ?? start);
    if (element === this.game && isNewStart) this.game.reset();
    this.#starts.set(element, start);
    this.#applied = applied;
    this.element = element;
    if (embedding.adopt) this.#changes.observe(element, { attributeFilter: TAGS[tag].attributes });
    return true;
  }

  #noticeChange(): void {
    this.#hasMovedOn = true;
    this.onChange(settingsOf(this.element, this.element.getAttributeNames()));
  }

  #elementFor({ tag, start, file }: Embedding): HTMLElement {
    const { element } = this;
    const { name } = TAGS[tag];
    if (name === this.game.localName) return this.game;
    const isAtStart = this.#hasMovedOn || areEqual(start, this.#starts.get(element) ?? {});
    if (name === element.localName && isAtStart) return element;
    const hosting: Hosting = { replays: true };
    const fresh = Object.assign(document.createElement(name), { hosting });
    if (file)
      fresh.append(Object.assign(document.createElement("script"), { type: "application/json", text: file.text }));
    return fresh;
  }
}
