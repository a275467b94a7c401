import { html, type TemplateResult } from "lit";
import { t } from "../engine/words";

/** A read-only text box, with a button that copies it. */
export function copyBox(id: string, label: string, text: string, lines = 3): TemplateResult {
  const copy = async (event: Event) => {
    const button = event.currentTarget as HTMLElement;
    (document.getElementById(id) as HTMLTextAreaElement).select();
    // Without a secure origin there is no clipboard, and the selection is the next best thing.
    const isCopied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    button.textContent = isCopied ? t("Copied") : t("Selected");
    setTimeout(() => Object.assign(button, { textContent: t("Copy") }), 1500);
  };
  return html`<div class="field">
    <label for=${id}>${label}</label><button aria-label=${t("Copy: {label}", { label })} .textContent=${t("Copy")} @click=${copy}></button>
    <textarea id=${id} class="whole code" readonly rows=${lines} .value=${text}></textarea>
  </div>`;
}
