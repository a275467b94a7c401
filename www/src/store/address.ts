// The settings of every view. Those of the view on show are kept in the page's address, so that a link repeats that
// view and Back undoes a change. The history's entry has them all, so that a reload loses none.

import levelAgents from "virtual:level-agents";
import { ATTRIBUTES, checkNames } from "../elements/common/attributes";
import { readLink, settingsPart, writeFragment } from "../elements/common/link";
import { causeOf } from "../engine/protocol";
import type { Changes, Settings } from "../engine/types";
import { refusal, type Sayable } from "../engine/words";
import { areEqual, changed, removing } from "../ui/settings";
import { afterLink, linkedPart, spelledOut } from "./linked-settings";
import { isOtherGame, openOldLink } from "./old-links";
import { SliderGestures } from "./slider-gestures";
import { inView, settingsIn, VIEWS, type ViewName } from "./view-settings";

/** Browsers refuse to rewrite the address many times a second. */
const WRITE_EVERY_MS = 350;

/** What an address with no settings opens. One with any may be an old link, for which the game is the research one. */
const FRONT_DOOR = { mode: "modern" };

const isOwn = (name: string) => name === "view" || VIEWS.some((view) => name.startsWith(`${view}.`));
const isSetting = (name: string) => isOwn(name) || name === "lang" || ATTRIBUTES.includes(name);

const hasRuleset = (view: ViewName, { mode = "research", goal }: Settings) =>
  mode !== "research" || view === "versus" || goal === "versus";

/** Fires `change`. Put only settings in it that the engine has accepted. */
export class Address extends EventTarget {
  /** The watched game's settings by their attribute names, and each other view's as `view.key`. */
  settings: Settings = history.state?.settings ?? FRONT_DOOR;
  /** Why the link was refused. The last good settings then stay in force. */
  error: Sayable | undefined;
  /** The language that the link names. It is no setting of a view, so a link with nothing else opens the front door. */
  lang: string | undefined;
  /**
   * The `from` that the Watch view last wrote, and the turn to which Restart returned then. It is kept in the history's
   * entry and not in the address, so a reload changes nothing, while a link that is followed starts at its own `from`.
   */
  progress: { from: string | undefined; start: string | undefined } | undefined;
  /** The rule set of the last game on show that had one. A game that the visitor goes on to starts with it. */
  ruleset: string | undefined;
  /** Whether the game on show came from an old link, and its agent has changed since. */
  hasChangedAgent = false;
  #gestures = new SliderGestures();
  /** The gesture that made the history's present entry. Its further changes go into that entry too. */
  #gestureOfEntry: object | undefined;
  #writtenAt = -Infinity;
  /** The fragment as it was last read or written. */
  #knownHash = "";
  #pendingWrite: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    super();
    this.#read();
    addEventListener("hashchange", () => this.#read());
    // The entry that a link or a reload leaves behind must be up to date.
    for (const type of ["click", "beforeunload"]) addEventListener(type, () => this.flush(), { capture: true });
    // A link to the current address fires no `hashchange`, but clears the history entry's state.
    addEventListener("popstate", () => location.hash === this.#knownHash && this.#record("replaceState"));
  }

  get view(): ViewName {
    return VIEWS.find((name) => name === this.settings.view) ?? "watch";
  }

  /** The turn to which Restart returns in the Watch view. Undefined is the first piece. */
  get start(): string | undefined {
    const { from } = this.settings;
    return this.progress && this.progress.from === from ? this.progress.start : from;
  }

  /** The settings of one view, without their prefix. */
  of(view: ViewName): Settings {
    return settingsIn(this.settings, view);
  }

  /** The link to the view that would show after these changes. */
  link(changes: Changes): string {
    return this.#fragment(linkedPart(this.#with(changes)));
  }

  /** The whole link to the view as it is now. The browser's address bar may be a moment behind. */
  get url(): string {
    return this.urlOf(linkedPart(this.#with({})));
  }

  /** The whole link with exactly these settings. */
  urlOf(settings: Settings): string {
    const url = new URL(this.#fragment(settings), location.href);
    // Settings that came in the query would otherwise stand in the link twice.
    if (settingsPart({ hash: "", search: url.search }, isSetting)) url.search = "";
    return url.href;
  }

  /** Makes changes that the browser's Back button undoes. */
  update(changes: Changes): void {
    const { view } = this;
    const gesture = this.#gestures.current;
    const isSameGesture = gesture !== undefined && gesture === this.#gestureOfEntry;
    if (isSameGesture || areEqual(this.#with(changes), this.#with({}))) this.amend(changes);
    else {
      this.flush();
      this.#gestureOfEntry = gesture;
      this.hasChangedAgent &&= !isOtherGame(this.#with({}), this.#with(changes), true);
      this.#adopt(this.#with(changes));
      this.#write("pushState");
    }
    if (this.view !== view) scrollTo({ top: 0 });
  }

  /** Makes changes without a new entry in the browser's history, as when a game moves on. */
  amend(changes: Changes): void {
    this.hasChangedAgent &&= !isOtherGame(this.settings, this.#with(changes), false);
    this.#adopt(this.#with(changes));
    const wait = this.#writtenAt + WRITE_EVERY_MS - performance.now();
    if (wait > 0) this.#pendingWrite ??= setTimeout(() => this.flush(), wait);
    else this.#write("replaceState");
  }

  /** The changes that open a view with exactly these settings. */
  opening(view: ViewName, settings: Settings): Changes {
    if (view !== "watch") return { view, ...inView(view, { ...removing(Object.keys(this.of(view))), ...settings }) };
    return { view: undefined, ...removing(ATTRIBUTES.filter((name) => name !== "theme")), ...settings };
  }

  /** A view's settings with `ruleset` added, unless they give the research game. */
  withRuleset(view: ViewName, settings: Settings): Settings {
    return hasRuleset(view, settings) ? changed(settings, { ruleset: this.ruleset }) : settings;
  }

  /** Names a language in the address, or none. Nothing else changes. */
  setLanguage(lang: string | undefined): void {
    this.lang = lang;
    // A refused link stays in the address to be mended.
    if (!this.error) this.#write("replaceState");
    this.dispatchEvent(new Event("change"));
  }

  #fragment(settings: Settings): string {
    return writeFragment(changed(settings, { lang: this.lang }));
  }

  #with(changes: Changes): Settings {
    return spelledOut(changed(this.settings, changes));
  }

  #adopt(settings: Settings): void {
    this.settings = settings;
    const { view } = this;
    const game = view === "watch" || view === "embed" ? settings : this.of(view);
    if (hasRuleset(view, game)) this.ruleset = game.ruleset;
    this.error = undefined;
    this.dispatchEvent(new Event("change"));
  }

  /** Writes any change that is still waiting into the address now. */
  flush(): void {
    if (this.#pendingWrite !== undefined) this.#write("replaceState");
  }

  #cancelWrite(): void {
    clearTimeout(this.#pendingWrite);
    this.#pendingWrite = undefined;
  }

  #write(method: "pushState" | "replaceState"): void {
    // `location` changes a moment before `hashchange` fires, and the new link must not be overwritten.
    if (location.hash !== this.#knownHash) {
      this.#read();
      return;
    }
    this.#cancelWrite();
    this.#writtenAt = performance.now();
    this.#record(method, this.url);
    this.#knownHash = location.hash;
  }

  #read(): void {
    this.#cancelWrite();
    this.#knownHash = location.hash;
    this.#gestureOfEntry = undefined;
    const { view } = this;
    const isNewEntry = !history.state;
    this.progress = history.state?.progress;
    try {
      const link = readLink(settingsPart(location, isSetting));
      const old = link.isOld ? openOldLink(link.settings, levelAgents) : undefined;
      const { lang, ...settings } = (old ?? link).settings;
      this.lang = lang;
      this.hasChangedAgent = old?.hasChanged ?? Boolean(history.state?.hasChangedAgent);
      checkNames(settings, isOwn);
      if (settings.view) settings.view = settings.view.toLowerCase();
      if (!VIEWS.some((name) => name === (settings.view ?? "watch"))) {
        throw refusal("view must be one of {views}", { views: VIEWS });
      }
      this.#adopt(afterLink(this.settings, Object.keys(settings).length > 0 ? settings : FRONT_DOOR));
      // A link may have other views' settings too. They are removed from the address, so they are not shared again.
      if (!areEqual(linkedPart(settings), settings)) this.#write("replaceState");
    } catch (error) {
      this.error = causeOf(error);
      this.dispatchEvent(new Event("change"));
    }
    // On the way back, the browser restores the place that the reader had scrolled to.
    if (isNewEntry && (this.view !== view || this.error)) scrollTo({ top: 0 });
    this.#record("replaceState");
  }

  #record(method: "pushState" | "replaceState", url = location.href): void {
    try {
      const { settings, progress, hasChangedAgent } = this;
      history[method]({ settings, progress, hasChangedAgent }, "", url);
    } catch {
      // Safari throws when it is asked too often. The next change brings the address up to date.
    }
  }
}
