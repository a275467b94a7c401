import { html, type TemplateResult } from "lit";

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
    button.textContent = isCopied ? "Copied" : "Selected";
    setTimeout(() => Object.assign(button, { textContent: "Copy" }), 1500);
  };
  return html`<div class="field">
    <label for=${id}>${label}</label><button aria-label="Copy: ${label}" @click=${copy}>Copy</button>
    <textarea id=${id} class="whole code" readonly rows=${lines} .value=${text}></textarea>
  </div>`;
}
