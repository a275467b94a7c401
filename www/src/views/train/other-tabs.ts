// Which runs the site's other tabs are training.
//
// Web Locks would tell, but plain http has none. So tabs ask each other, and one that has crashed gives no answer.
// Answering takes no timer, which a browser would slow down in a hidden tab.

import { openChannel } from "../../store/channel";

const ASK_EVERY_MS = 2000;

/** A tab's message that it is training a run. */
export interface Claim {
  id: string;
  isPaused: boolean;
}

type Message = { type: "ask" } | { type: "claim"; claim: Claim } | { type: "release"; id: string };

export class OtherTabs {
  #channel = openChannel("stacklab.training");
  #own: Claim | undefined;
  #claims = new Map<string, Claim>();
  /** The runs that no tab has claimed since the last question. */
  #silent = new Set<string>();

  constructor(private onChange: () => void) {
    this.#channel?.addEventListener("message", ({ data }) => this.#hear(data));
    addEventListener("pagehide", () => this.#own && this.#send({ type: "release", id: this.#own.id }));
    this.#send({ type: "ask" });
    setInterval(() => this.#askAgain(), ASK_EVERY_MS);
  }

  claimOn(id: string): Claim | undefined {
    return this.#claims.get(id);
  }

  /** Tells the other tabs which run this tab is training, if any. */
  announce(claim: Claim | undefined): void {
    if (this.#own && this.#own.id !== claim?.id) this.#send({ type: "release", id: this.#own.id });
    this.#own = claim;
    if (claim) this.#send({ type: "claim", claim });
  }

  #send(message: Message): void {
    this.#channel?.postMessage(message);
  }

  #hear(message: Message): void {
    if (message.type === "ask") {
      this.announce(this.#own);
    } else if (message.type === "claim") {
      this.#claims.set(message.claim.id, message.claim);
      this.#silent.delete(message.claim.id);
      this.onChange();
    } else {
      this.#drop(message.id);
    }
  }

  #drop(id: string): void {
    if (this.#claims.delete(id)) this.onChange();
  }

  #askAgain(): void {
    for (const id of this.#silent) this.#drop(id);
    this.#silent = new Set(this.#claims.keys());
    if (this.#silent.size > 0) this.#send({ type: "ask" });
  }
}
