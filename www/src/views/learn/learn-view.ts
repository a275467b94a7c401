// The Learn view: the way to the articles, which are pages of their own.

import { html } from "lit";
import { articleLinks } from "../common/article-links";
import { View } from "../common/view";

export class LearnView extends View {
  override render(): unknown {
    return html`<div class="intro">
        <h1>Learn how the AIs think</h1>
        <p>Each article explains one method, with figures that you can play with, and ends with exercises.</p>
      </div>
      ${articleLinks(true)}`;
  }
}
