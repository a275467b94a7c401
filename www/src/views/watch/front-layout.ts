// How the front door arranges its <stack-lab>: the board is large, and the details of a decision are folded.

import { html, nothing } from "lit";
import { fullScreenButton } from "../../elements/common/full-screen-button";
import { isFullScreen } from "../../elements/common/full-screen-names";
import type { Context, GameElement } from "../../elements/stack-lab/context";
import { figureColumn, formulaPlace } from "../../elements/stack-lab/figure-loader";
import { layout, type Sections, sectionsOf } from "../../elements/stack-lab/layout";
import { showText } from "../../elements/stack-lab/show-attribute";
import { t } from "../../engine/words";
import { boardWidth } from "../../ui/board/board-view";
import { Captions } from "./captions";
import styles from "./front-layout.css";
import { rulesetPicker } from "./ruleset-picker";

/** The `show` of the front door. A link that has its own gets the element's usual layout. */
export const FRONT_SHOW = "all goal tree formula sabotage";

/** watch.css has the same width. */
const phone = matchMedia("(max-width: 699px)");

const treePlace = html`<div class="drawn" part="tree"></div>`;
const dialPlace = html`<div class="dial"></div>`;

export class FrontLayout {
  #captions = new Captions();
  #element: GameElement | undefined;
  #showsFormula = false;
  #hadTree: boolean | undefined;

  render = (context: Context): unknown => {
    const { element, inspector } = context;
    if (showText(element.settings) !== FRONT_SHOW) return layout(context);
    if (element !== this.#element) this.#adopt(element);
    const sections = sectionsOf({ ...context, rulesetPicker: rulesetPicker(context) });
    const hasTree = sections.shown.figures[0] === "tree";
    if (hasTree !== this.#hadTree) {
      // The table repeats what a tree shows, so it is open only in place of one.
      inspector.isOpen = !hasTree;
      this.#hadTree = hasTree;
      return this.render(context);
    }
    const arrangement = isFullScreen(element) && !phone.matches ? "class" : phone.matches ? "phone" : "wide";
    const arrange = { class: this.#forClass, phone: this.#forPhone, wide: this.#forWideScreen }[arrangement];
    const width = boardWidth(sections.rules.rows, "var(--board-height)");
    return html`<div class="frame stack">
      ${sections.error}
      <div class="layout front for-${arrangement} ${hasTree ? "has-tree" : ""}" .style=${width}>
        ${arrange.call(this, context, sections, hasTree)}
      </div>
    </div>`;
  };

  #adopt(element: GameElement): void {
    this.#element = element;
    const root = element.renderRoot as ShadowRoot;
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
    phone.addEventListener("change", () => element.requestUpdate());
  }

  #forWideScreen(context: Context, sections: Sections): unknown {
    return html`<div class="stage stack">
        ${table(sections)} ${buttons(context, sections)} ${sections.timeline} ${sections.speed}
      </div>
      ${sections.sabotage}
      <div class="thinking stack">
        ${this.#captions.reason(context, sections)} ${this.#captions.key(sections)}
        ${figureColumn(sections.shown)} ${this.#details(sections)}
      </div>
      <div class="choices stack">${this.#captions.strength(context)} ${sections.settings}</div>`;
  }

  /** The board and the tree stay at the top of the screen, and all else passes under them. */
  #forPhone(context: Context, sections: Sections, hasTree: boolean): unknown {
    const key = this.#captions.key(sections);
    const rest = html`${hasTree ? nothing : key} ${this.#captions.reason(context, sections)}
      ${this.#captions.strength(context)} ${sections.speed} ${sections.timeline} ${this.#details(sections)}
      ${sections.settings}`;
    return html`<div class="pinned">
        ${sections.well} <dl class="side">${sections.stats}</dl> ${hasTree ? html`<div>${treePlace} ${key}</div>` : nothing}
      </div>
      ${sections.sabotage} ${buttons(context, sections)} ${hasTree ? dialPlace : figureColumn(sections.shown)}
      ${isFullScreen(context.element) ? nothing : rest}`;
  }

  /** Only what a class needs, so that it can be large. */
  #forClass(context: Context, sections: Sections, hasTree: boolean): unknown {
    const figure = sections.shown.whyLeads ? sections.why : figureColumn(sections.shown);
    return html`<div class="stage stack">${table(sections)} ${buttons(context, sections)}</div>
      <div class="thinking">${hasTree ? treePlace : figure}</div>
      ${sections.sabotage} ${hasTree ? dialPlace : this.#captions.reason(context, sections)}`;
  }

  #details({ why, shown }: Sections): unknown {
    const toggle = (event: Event) => {
      this.#showsFormula = (event.target as HTMLDetailsElement).open;
      this.#element?.requestUpdate();
    };
    const formula = html`<details class="formula" ?open=${this.#showsFormula} @toggle=${toggle}>
      <summary>${t("The formula that guides the search")}</summary>
      ${this.#showsFormula ? formulaPlace : nothing}
    </details>`;
    return html`<div>${why} ${shown.figures.includes("formula") ? formula : nothing}</div>`;
  }
}

function table({ well, stats }: Sections): unknown {
  return html`<div class="table">${well} <dl class="side">${stats}</dl></div>`;
}

function buttons({ element }: Context, { transport }: Sections): unknown {
  return html`<div class="buttons">${transport} ${fullScreenButton(element)}</div>`;
}
