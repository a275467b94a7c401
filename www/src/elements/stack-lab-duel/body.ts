// The content of a <stack-lab-duel>. It is either a duel on the same pieces or a match with garbage.

import { causeOf } from "../../engine/protocol";
import type { Sayable } from "../../engine/words";
import type { Transport } from "../../playback/transport";
import { LightElement } from "../../ui/light-element";
import type { Subject } from "../clip/subject";
import { reportError } from "../common/events";
import type { HostedTag } from "../common/hosting";

export const METHODS = ["play", "pause", "step", "reset", "clipSubject"] as const;
export const PROPERTIES = ["paused", "ended", "state", "disagreement", "record", "winner"] as const;

/** Follows the tag's attributes. The tag passes its methods and properties on to this. */
export abstract class DuelBody extends LightElement {
  /** Why the attributes are not in force, or why the game has stopped. */
  fault: Sayable | undefined;
  protected abstract readonly transport: Transport;
  #attributes = new MutationObserver(() => this.follow());

  constructor(readonly tag: HostedTag) {
    super();
    this.#attributes.observe(tag, { attributes: true });
  }

  /** Reads the attributes. Each command calls it first, since a script may just have set one. */
  protected abstract follow(): void;

  /** What a clip is drawn from. It loads the games, even if the tag is out of sight. */
  abstract clipSubject(): Promise<Subject>;

  get paused(): boolean {
    return this.transport.paused;
  }

  play(): void {
    this.follow();
    this.transport.play();
  }

  pause(): void {
    this.follow();
    this.transport.pause();
  }

  step(): Promise<boolean> {
    this.follow();
    return this.transport.step();
  }

  reset(): Promise<void> {
    this.follow();
    return this.transport.reset();
  }

  fail(error: unknown): void {
    reportError(this.tag, error, this.fault);
    this.fault = causeOf(error);
    this.requestUpdate();
  }

  /** Leaves the page and stops following the tag, which has changed to the other kind of content. */
  retire(): void {
    this.#attributes.disconnect();
    this.remove();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    // Lit would first draw after this frame, and until then the tag would have no height.
    this.performUpdate();
  }
}

export interface BodyKind {
  DuelBody: new (tag: HTMLElement) => DuelBody;
  /** CSS to add to the styles of a duel. */
  styles: string;
}

/** Whether the tag's boards send each other garbage. */
export function isMatch(tag: Element): boolean {
  const has = (name: string, word: string) => tag.getAttribute(name)?.trim().toLowerCase() === word;
  return has("mode", "versus") || has("rival", "reader");
}
