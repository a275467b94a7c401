// What fills a <stack-lab-duel>. A duel on the same pieces is one kind, and a match the other.

import { LitElement } from "lit";
import { Presence } from "../../playback/presence";
import type { Hosting } from "../stack-lab/stack-lab";

export const METHODS = ["play", "pause", "step", "reset"] as const;
export const PROPERTIES = ["paused", "ended", "state", "disagreement", "record", "winner"] as const;

/** It follows the tag's attributes by itself, and the tag's members are its own. */
export abstract class DuelBody extends LitElement {
  protected readonly presence = new Presence(
    this,
    () => this.wake(),
    () => this.release(),
  );
  #attributes = new MutationObserver(() => this.follow());

  constructor(readonly tag: HTMLElement & { hosting?: Hosting }) {
    super();
    this.#attributes.observe(tag, { attributes: true });
  }

  abstract play(): void;
  abstract pause(): void;
  abstract step(): Promise<boolean>;
  abstract reset(): Promise<void>;

  /** Takes up the attributes. A member calls it too, since a script may just have set one. */
  protected abstract follow(): void;
  /** It has come into sight, or gone out of it. */
  protected abstract wake(): void;
  /** It has left the page for good. */
  protected abstract release(): void;

  /** Leaves the page, and takes no more notice of the tag. */
  retire(): void {
    this.#attributes.disconnect();
    this.remove();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.presence.connect();
    // The place is held from the first frame, and Lit would draw only after it.
    this.performUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.presence.disconnect();
  }

  /** The tag's own shadow root has the styles. */
  override createRenderRoot(): HTMLElement {
    return this;
  }
}

export interface BodyKind {
  DuelBody: new (tag: HTMLElement) => DuelBody;
  /** What it needs beside a duel's own. */
  styles: string;
}

/** Whether the tag's boards send each other garbage. */
export function isMatch(tag: Element): boolean {
  const has = (name: string, word: string) => tag.getAttribute(name)?.trim().toLowerCase() === word;
  return has("mode", "versus") || has("rival", "reader");
}
