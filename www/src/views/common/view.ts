import { LitElement } from "lit";
import type { Site } from "../../store/site";
import { FocusKeeper } from "../../ui/focus-keeper";

/** A part of a view. It uses the page's styles. */
export class PageElement extends LitElement {
  protected readonly redraw = (): void => this.requestUpdate();

  constructor() {
    super();
    new FocusKeeper(this);
  }

  override createRenderRoot(): HTMLElement {
    return this;
  }
}

/** A view lives on while another shows. It is drawn again when the address or the saved players change. */
export class View extends PageElement {
  constructor(protected readonly site: Site) {
    super();
  }

  get #sources(): EventTarget[] {
    return [this.site.address, this.site.players, this.site.scripts];
  }

  override connectedCallback(): void {
    super.connectedCallback();
    for (const source of this.#sources) source.addEventListener("change", this.redraw);
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const source of this.#sources) source.removeEventListener("change", this.redraw);
  }
}

/** What each view's folder exports from its `index.ts`, as `definition`. */
export interface ViewDefinition {
  View: new (site: Site) => View;
  styles: string;
  /** Its other custom elements, by tag. */
  parts?: Record<string, CustomElementConstructor>;
}
