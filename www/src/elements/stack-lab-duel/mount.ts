// Fills a <stack-lab-duel> with a duel or a match, as its attributes say.

import { adoptStyles, unsafeCSS } from "lit";
import duelStyles from "../../figures/duel/duel.css";
import figureStyles from "../../figures/figures.css";
import theme from "../../ui/theme.css";
import { duelHeight } from "../common/duel-size";
import elementStyles from "../common/element.css";
import { loadInPlace } from "../common/lazy-tag";
import { type BodyKind, type DuelBody, isMatch, METHODS, PROPERTIES } from "./body";
import { Duel } from "./duel";

const STYLES = [theme, elementStyles, figureStyles, duelStyles];

customElements.define("stack-lab-duel-body", Duel);

class BodySwitch {
  body: DuelBody | undefined;
  /** Settles when the body has loaded, or has failed to. */
  ready: Promise<void> | undefined;
  #isMatch: boolean | undefined;

  constructor(
    private tag: HTMLElement,
    private root: ShadowRoot,
  ) {
    new MutationObserver(() => this.follow()).observe(tag, { attributeFilter: ["mode", "rival"] });
    this.follow();
  }

  follow(): void {
    if (this.#isMatch === isMatch(this.tag)) return;
    this.#isMatch = isMatch(this.tag);
    this.body?.retire();
    this.body = undefined;
    if (this.#isMatch) this.ready = this.#loadMatch();
    else this.#fill({ DuelBody: Duel, styles: "" });
  }

  #fill({ DuelBody, styles }: BodyKind): void {
    this.body = new DuelBody(this.tag);
    adoptStyles(this.root, [...STYLES, styles].map(unsafeCSS));
    this.root.replaceChildren(this.body);
  }

  async #loadMatch(): Promise<void> {
    const retryLater = () => {
      this.#isMatch = undefined;
    };
    const kind = await loadInPlace<BodyKind>("versus", this.root, duelHeight, retryLater);
    if (kind) this.#fill(kind);
  }
}

export function mount(tag: HTMLElement, root: ShadowRoot): void {
  const bodies = new BodySwitch(tag, root);
  for (const name of METHODS) {
    const value = () => {
      bodies.follow();
      return bodies.body ? bodies.body[name]() : bodies.ready?.then((): unknown => bodies.body?.[name]());
    };
    Object.defineProperty(tag, name, { value });
  }
  for (const name of PROPERTIES)
    Object.defineProperty(tag, name, { get: () => bodies.body && Reflect.get(bodies.body, name) });
}
