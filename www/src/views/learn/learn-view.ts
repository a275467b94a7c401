// The Learn view: the way to the articles, which are pages of their own.

import { html } from "lit";
import { t } from "../../engine/words";
import { articleLinks } from "../common/article-links";
import { View } from "../common/view";

export class LearnView extends View {
  override render(): unknown {
    return html`<div class="intro">
        <h1>${t("Learn how the AIs think")}</h1>
        <p>${t("Each article explains one method. It has interactive figures, and ends with exercises.")}</p>
      </div>
      ${articleLinks(true)}`;
  }
}
