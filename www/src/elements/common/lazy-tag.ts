// A tag whose code is a part. stacklab.js has only its shell, which holds its place and loads the rest.

import { loadCode, partFile } from "../../engine/files";
import { messageOf } from "../../engine/protocol";
import { ignoreSecondClicks } from "../../ui/forms/buttons";
import { emit } from "./events";

/** What such a part exports. */
export interface TagPart {
  /** Fills the tag's shadow root, and gives the tag its members. It is called once for each tag. */
  mount(tag: HTMLElement, root: ShadowRoot): void;
}

/** Defines `<stack-lab-NAME>`, which is as high as `height` says, in CSS, until its part is there. */
export function defineLazyTag(name: string, height: (tag: HTMLElement, width: number) => string): void {
  class LazyTag extends HTMLElement {
    #root = this.attachShadow({ mode: "open" });
    #mounted: Promise<void> | undefined;

    static {
      // A script may call these at once. They wait for the part, whose members then hide them.
      for (const method of ["play", "pause", "step", "reset"]) {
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
      this.#mounted ??= this.#mount();
    }

    async #mount(): Promise<void> {
      const shell = document.createElement("div");
      this.#root.replaceChildren(shell);
      shell.style.height = height(this, shell.clientWidth);
      try {
        const part = await loadCode<TagPart>(partFile(name));
        shell.remove();
        part.mount(this, this.#root);
      } catch (error) {
        const detail = { message: messageOf(error) };
        shell.textContent = detail.message;
        shell.setAttribute("role", "alert");
        this.#mounted = undefined;
        emit(this, "error", detail);
      }
    }
  }
  customElements.define(`stack-lab-${name}`, LazyTag);
}
