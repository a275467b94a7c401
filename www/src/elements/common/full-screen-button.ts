// The button that lets a tag fill the screen. The work is in a part, which the first press loads.

import { html } from "lit";
import { loadCode, partFile } from "../../engine/files";
import { t } from "../../engine/words";
import { guarded } from "../../ui/forms/guarded";
import { FULL_SCREEN_PART, isFullScreen } from "./full-screen-names";

export function fullScreenButton(tag: HTMLElement): unknown {
  const toggle = async () =>
    (await loadCode<{ toggle(tag: HTMLElement): void }>(partFile(FULL_SCREEN_PART))).toggle(tag);
  return guarded(
    "",
    (attempt, note) => html`<button class="full-screen" title=${t("Full screen")} aria-pressed=${isFullScreen(tag)}
      @click=${() => attempt(toggle)}>
      <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d="M2 6V2h4M10 2h4v4M14 10v4h-4M6 14H2v-4" /></svg>
    </button>${note}`,
  );
}
