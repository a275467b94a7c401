// <stack-share>: the one button that passes the page on. The articles have it too, so it needs nothing of the site.

import { LANGUAGE_EVENT, useLanguageOf } from "../engine/language";
import { t } from "../engine/words";
import { ClipOffer } from "./clip-offer";

/** A message stays for this long, and a long one for longer. */
const SAID_FOR_MS = { least: 2500, perLetter: 80 };

const CONTENTS = `<button>
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d="M8 10V2M5 4.5l3-3 3 3M3 8v6h10V8" /></svg>
    <span></span>
  </button>
  <div class="share-notes">
    <p class="share-note" role="status"></p>
    <label class="share-note" hidden><span></span><input readonly /></label>
    <button class="share-clip" hidden></button>
  </div>`;

/** Returns false if the device has no share sheet that works. A computer has none that people expect. */
async function openShareSheet(url: string): Promise<boolean> {
  if (!navigator.share || !matchMedia("(pointer: coarse)").matches) return false;
  try {
    await navigator.share({ title: document.title, url });
    return true;
  } catch (error) {
    // The user closed the sheet, and does not want a copy instead.
    return error instanceof DOMException && error.name === "AbortError";
  }
}

export class ShareButton extends HTMLElement {
  /** Gives the link at the moment of the click. */
  link = (): string => location.href;
  #clearing: ReturnType<typeof setTimeout> | undefined;

  connectedCallback(): void {
    if (this.firstChild) return;
    this.innerHTML = CONTENTS;
    const [button, fallback] = [this.#part("button"), this.#part("label")];
    const offer = new ClipOffer(this.querySelector(".share-clip") as HTMLButtonElement, (text) => this.#say(text));
    this.#label();
    document.addEventListener(LANGUAGE_EVENT, () => this.#label());
    button.addEventListener("click", () => this.#share().then(() => offer.show()));
    this.#part("input").addEventListener("blur", () => {
      // The box stays while the user is in another window, where they may be pasting the link.
      fallback.hidden = document.hasFocus();
    });
    fallback.addEventListener("mousedown", (event) => event.target === fallback && event.preventDefault());
    fallback.addEventListener("keydown", ({ key }) => key === "Escape" && button.focus());
  }

  #label(): void {
    if (this.isConnected) useLanguageOf(this);
    const texts = [t("Share"), t("The browser did not allow copying. Copy the link from here:")];
    for (const [index, span] of this.querySelectorAll("span").entries()) span.textContent = texts[index] ?? "";
  }

  #part<Name extends keyof HTMLElementTagNameMap>(name: Name): HTMLElementTagNameMap[Name] {
    return this.querySelector(name) as HTMLElementTagNameMap[Name];
  }

  async #share(): Promise<void> {
    const url = this.link();
    if (await openShareSheet(url)) return;
    try {
      await navigator.clipboard.writeText(url);
      this.#say(t("Link copied"));
    } catch {
      // A page with no secure origin has no clipboard, and a browser may refuse its use.
      this.#say("");
      this.#part("label").hidden = false;
      const input = this.#part("input");
      input.value = url;
      input.focus();
      input.select();
    }
  }

  #say(text: string): void {
    this.#part("p").textContent = text;
    clearTimeout(this.#clearing);
    if (text)
      this.#clearing = setTimeout(
        () => this.#say(""),
        Math.max(SAID_FOR_MS.least, SAID_FOR_MS.perLetter * text.length),
      );
  }
}
