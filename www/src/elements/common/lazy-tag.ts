// A tag whose code is a part. stacklab.js has only an empty element, which reserves the space and loads the part.

import { loadCode, partFile } from "../../engine/files";
import { LANGUAGE_EVENT } from "../../engine/language";
import { ignoreSecondClicks } from "../../ui/forms/buttons";
import type { ClipOptions, Figure } from "../clip/subject";
import { followBackground } from "./auto-theme";
import { clipOf } from "./clip";
import { messageFor, reportError } from "./events";

/** What such a part exports. */
export interface TagPart {
  /** Fills the tag's shadow root, and gives the tag its members. It is called once for each tag. */
  mount(tag: HTMLElement, root: ShadowRoot): void;
}

/** A tag's height in CSS, for a width in pixels. */
type Height = (tag: HTMLElement, width: number) => string;

/**
 * Loads a part while an empty box holds the tag's place. If that fails, the box shows the error.
 * Returns undefined then, and also if something else has replaced the box meanwhile.
 */
export async function loadInPlace<T>(part: string, root: ShadowRoot, height: Height, onFailure: () => void) {
  const box = document.createElement("div");
  root.replaceChildren(box);
  box.style.height = height(root.host as HTMLElement, box.clientWidth);
  try {
    const code = await loadCode<T>(partFile(part));
    return root.contains(box) ? code : undefined;
  } catch (error) {
    if (!root.contains(box)) return undefined;
    onFailure();
    box.setAttribute("role", "alert");
    const say = () => {
      box.textContent = messageFor(box, error);
      if (box.isConnected) document.addEventListener(LANGUAGE_EVENT, say, { once: true });
    };
    say();
    reportError(root.host, error);
    return undefined;
  }
}

/** Defines `<stack-lab-NAME>`. Until its part has loaded, `height` gives its height. */
export function defineLazyTag(name: string, height: Height): void {
  class LazyTag extends HTMLElement {
    #root = this.attachShadow({ mode: "open" });
    #mounted: Promise<void> | undefined;

    static {
      // A script may call these before the part has loaded. They wait for it, and then call the real method.
      for (const method of ["play", "pause", "step", "reset", "clipSubject"]) {
        async function deferred(this: LazyTag): Promise<unknown> {
          this.connectedCallback();
          await this.#mounted;
          return Object.hasOwn(this, method) && Reflect.get(this, method).call(this);
        }
        Object.assign(LazyTag.prototype, { [method]: deferred });
      }
    }

    constructor() {
      super();
      ignoreSecondClicks(this);
    }

    connectedCallback(): void {
      followBackground(this);
      this.#mounted ??= this.#mount();
    }

    disconnectedCallback(): void {
      followBackground(this);
    }

    clip(this: Figure, options?: ClipOptions): Promise<Blob> {
      return clipOf(this, options);
    }

    async #mount(): Promise<void> {
      const retryLater = () => {
        this.#mounted = undefined;
      };
      (await loadInPlace<TagPart>(name, this.#root, height, retryLater))?.mount(this, this.#root);
    }
  }
  customElements.define(`stack-lab-${name}`, LazyTag);
}
