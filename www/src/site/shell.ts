// The page around the views: its header, and the view that the address names.

import { html, nothing } from "lit";
import { askBeforeRunning } from "../code/consent";
import { loadLanguage } from "../engine/language";
import { startEngine } from "../engine/local";
import { causeOf } from "../engine/protocol";
import { language, type Sayable, t, words } from "../engine/words";
import { Address } from "../store/address";
import { preferredLanguage } from "../store/language";
import { LargeStorage } from "../store/large-storage";
import { LastMatches } from "../store/last-matches";
import { CHANGED_AI } from "../store/old-links";
import { SavedPlayers } from "../store/players";
import { SavedScripts } from "../store/scripts";
import type { Site } from "../store/site";
import type { ViewName } from "../store/view-settings";
import { ignoreSecondClicks } from "../ui/forms/buttons";
import { errorNote } from "../ui/forms/guarded";
import { storage } from "../ui/storage";
import { PageElement, type View } from "../views/common/view";
import { BackupPanel } from "./backup/panel";
import { Navigation } from "./navigation";
import { setViewStyles } from "./styles";
import { loadView } from "./views";

export class Shell extends PageElement {
  #address = new Address();
  #storage = new LargeStorage(storage);
  #navigation = new Navigation(this.#address);
  #site = startEngine().then((): Site => {
    const scripts = new SavedScripts(storage);
    askBeforeRunning(
      (source) => scripts.isTrusted(source),
      (source) => scripts.trust(source),
      (source) => scripts.hasCrashed(source),
    );
    const matches = new LastMatches(this.#address);
    this.#navigation.matches = matches;
    return { address: this.#address, storage, players: new SavedPlayers(this.#storage), scripts, matches };
  });
  #backup = new BackupPanel(this.#storage, Promise.all([this.#site, this.#storage.ready]), this.redraw);
  #failure: Sayable | undefined;
  /** A view that was opened is kept, so that its game or its training run is there on the way back. */
  #views = new Map<ViewName, { element: View; styles: string }>();

  constructor() {
    super();
    ignoreSecondClicks(this);
    this.#address.addEventListener("change", () => this.#open());
    this.#open();
  }

  /** Makes the view that the address names, unless it has been made. */
  async #open(): Promise<void> {
    const name = this.#address.view;
    const lang = preferredLanguage(this.#address.lang);
    if (lang !== document.documentElement.lang) document.documentElement.lang = lang;
    this.#failure = undefined;
    this.redraw();
    if (this.#views.has(name)) return;
    try {
      // The first screen does not wait for the user's networks. Its game asks for one if it needs it.
      const networks = name === "watch" || this.#storage.ready;
      const [site, { View, styles }] = await Promise.all([this.#site, loadView(name), networks, loadLanguage(lang)]);
      if (!this.#views.has(name)) this.#views.set(name, { element: new View(site), styles });
    } catch (error) {
      if (name === this.#address.view) this.#failure = causeOf(error);
    }
    this.redraw();
  }

  /** A choice that is remembered stays out of the address, so that a shared link opens in its reader's own language. */
  #chooseLanguage = (code: string, isRemembered: boolean): void =>
    this.#address.setLanguage(isRemembered ? undefined : code);

  override render(): unknown {
    const { view, settings, error, hasChangedAgent } = this.#address;
    const oldLink =
      hasChangedAgent && !error ? html`<p class="notice old-link" role="status">${words(CHANGED_AI)}</p>` : nothing;
    document.title = `${this.#navigation.title} · Stacklab`;
    document.documentElement.dataset.theme = settings.theme ?? "";
    const { element = nothing, styles = "" } = this.#views.get(view) ?? {};
    setViewStyles(styles);
    return html`<header class="site-header">
        <a class="brand" href="#"><img src="icon.svg" alt="" width="24" height="24" /><span translate="no">Stacklab</span></a>
        ${this.#navigation.render()}
        <stack-language .choose=${this.#chooseLanguage}></stack-language>
        <stack-share .link=${() => this.#address.url}></stack-share>
      </header>
      <main>${errorNote(this.#failure ?? error)} ${oldLink} ${element}</main>
      <footer class="hint">
        <p>${t("Everything runs on your device. Stacklab has no tie to TETR.IO.")}</p>
        ${language() === "en" ? nothing : html`<p>${t("This translation is model-written.")}</p>`}
        ${this.#backup.render()}
      </footer>`;
  }
}
