// The five tabs of the site, and the sections within the tab on show. The articles have a copy, in their page.html.

import { html, nothing } from "lit";
import type { Changes, Message } from "../engine/types";
import { msg, t, words } from "../engine/words";
import type { Address } from "../store/address";
import { isFight, type LastMatches } from "../store/last-matches";
import type { ViewName } from "../store/view-settings";

/** Each section is a view, but for the Versus view, which is two: a match to watch, and a fight. */
type Section = ViewName | "fight";

interface Tab {
  title: Message;
  /** Its sections, with their titles. */
  sections: Partial<Record<Section, Message>>;
}

const WATCH: Tab = { title: msg("tab::Watch"), sections: { watch: msg("tab::One AI"), versus: msg("tab::Two AIs") } };
const LAB: Tab = {
  title: msg("tab::Lab"),
  sections: {
    train: msg("tab::Train"),
    code: msg("tab::Code"),
    compare: msg("tab::Compare"),
    positions: msg("tab::Positions"),
  },
};
const TABS: Tab[] = [
  WATCH,
  { title: msg("tab::Play"), sections: { play: msg("tab::Solo"), fight: msg("tab::Against the AI") } },
  { title: msg("tab::Learn"), sections: { learn: msg("tab::Learn") } },
  LAB,
  { title: msg("tab::Embed"), sections: { embed: msg("tab::Embed") } },
];

const sectionsOf = (tab: Tab) => Object.keys(tab.sections) as [Section, ...Section[]];

export class Navigation {
  /** Arrives with the engine. */
  matches: LastMatches | undefined;
  /** People go back and forth between their work in the Lab and a game, so that tab opens where it was left. */
  #labSection = sectionsOf(LAB)[0];

  constructor(private readonly address: Address) {}

  get #section(): Section {
    const { view } = this.address;
    return view === "versus" && isFight(this.address.of(view)) ? "fight" : view;
  }

  get #tab(): Tab {
    return TABS.find(({ sections }) => this.#section in sections) ?? WATCH;
  }

  /** What is on show, for the page's title. */
  get title(): string {
    const tab = this.#tab;
    const isMain = tab !== LAB && this.#section === sectionsOf(tab)[0];
    return words((!isMain && tab.sections[this.#section]) || tab.title);
  }

  #changesFor(section: Section): Changes {
    const { address, matches } = this;
    if (section === this.#section) return {};
    if (section === "watch") return { view: undefined };
    if (section === "versus") return address.opening("versus", matches?.watched ?? {});
    if (section === "fight") return address.opening("versus", matches?.fight ?? { rival: "reader" });
    // The first game by hand is of the kind that is being watched. A link with no mode would open the research game.
    const isFirstPlay = section === "play" && Object.keys(address.of(section)).length === 0;
    const { mode = "research", ruleset } = address.settings;
    const isModern = mode !== "research";
    return { view: section, ...(isFirstPlay && isModern && { "play.mode": "modern", "play.ruleset": ruleset }) };
  }

  #link(title: Message | undefined, section: Section, isCurrent: boolean): unknown {
    const href = this.address.link(this.#changesFor(section));
    return html`<a href=${href} aria-current=${isCurrent ? "page" : "false"}>${words(title)}</a>`;
  }

  render(): unknown {
    const current = this.#tab;
    if (current === LAB) this.#labSection = this.#section;
    const tabLink = (tab: Tab) =>
      this.#link(tab.title, tab === LAB ? this.#labSection : sectionsOf(tab)[0], tab === current);
    const sectionLink = (section: Section) => this.#link(current.sections[section], section, section === this.#section);
    const sections = sectionsOf(current);
    return html`<nav class="site-tabs" aria-label=${t("Site")}>${TABS.map(tabLink)}</nav>
      ${
        sections.length > 1
          ? html`<nav class="site-sections" aria-label=${t("Sections")}>${sections.map(sectionLink)}</nav>`
          : nothing
      }`;
  }
}
