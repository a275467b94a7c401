// The views of the site. Watch is in site.js itself, and each other view is loaded when it is first opened.

import { loadCode } from "../engine/files";
import type { ViewName } from "../store/view-settings";
import type { ViewDefinition } from "../views/common/view";
import * as watch from "../views/watch";

/** A view, with its tags defined. */
export async function loadView(name: ViewName): Promise<ViewDefinition> {
  const { definition } = name === "watch" ? watch : await loadCode<typeof watch>(`site-${name}.js`);
  for (const [tag, part] of Object.entries({ ...definition.parts, [`stack-${name}`]: definition.View })) {
    if (!customElements.get(tag)) customElements.define(tag, part);
  }
  return definition;
}
