import type { Site } from "../../store/site";
import { FocusKeeper } from "../../ui/focus-keeper";
import { LightElement, whileConnected } from "../../ui/light-element";

/** A view of the site, or an element within one. */
export class PageElement extends LightElement {
  constructor() {
    super();
    new FocusKeeper(this);
  }
}

/** A view keeps its state while another one shows. It is redrawn when the address or the user's saved work changes. */
export class View extends PageElement {
  constructor(protected readonly site: Site) {
    super();
    whileConnected(this, (signal) => {
      for (const source of [site.address, site.players, site.scripts]) {
        source.addEventListener("change", this.redraw, { signal });
      }
      this.redraw();
    });
  }
}

/** What each view's folder exports from its `index.ts`, as `definition`. */
export interface ViewDefinition {
  View: new (site: Site) => View;
  styles: string;
  /** Its other custom elements, by tag. */
  parts?: Record<string, CustomElementConstructor>;
}
