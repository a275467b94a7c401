// The Versus view: two AIs in a match, or the visitor against one. The address holds the match that is on screen.

import { html, nothing } from "lit";
import { applySettings } from "../../elements/common/attributes";
import type { HostedTag } from "../../elements/common/hosting";
import { TAGS } from "../../elements/common/tags";
import { checked } from "../../engine/checked";
import { engine } from "../../engine/local";
import type { Changes, MatchSettings, Settings } from "../../engine/types";
import { t } from "../../engine/words";
import { speedSlider } from "../../playback/controls";
import { DEFAULT_SPEED } from "../../playback/playback";
import { inView, type ViewName } from "../../store/view-settings";
import { rulesetField, seedField } from "../../ui/forms/game-form";
import { warningNotes } from "../../ui/forms/guarded";
import { areEqual, changed, pick } from "../../ui/settings";
import { agentInput } from "../common/agent-input";
import { View } from "../common/view";

type MatchTag = HostedTag & { record?: Settings; paused?: boolean; play(): void };

/** The speed may change while a match goes on. */
const withoutSpeed = (settings: Settings) => changed(settings, { speed: undefined });

/** The changes that take `model=first` from the agents of an old link. That network knows only the guideline. */
function withShippedModels(match: Settings): Changes {
  const old = Object.entries(pick(match, ["agent", "rival"])).filter(([, spec]) => spec.includes("model=first"));
  return Object.fromEntries(old.map(([side, spec]) => [side, engine.editSpec(spec, { model: "shipped" })]));
}

export class VersusView extends View {
  #tag: MatchTag | undefined;
  /** The view's settings, as they were when they were last shown or written. */
  #known: Settings = {};
  /** The seed of the person's match in the address, once that has moves. */
  #fightSeed: string | undefined;
  #startsAtOnce = false;

  get #own(): Settings {
    return this.site.address.of("versus");
  }

  /** The engine's reading of the settings. If they are refused, the tag shows why. */
  get #setup(): MatchSettings | undefined {
    const settings = changed(pick(this.#own, TAGS.duel.attributes), { moves: undefined });
    return checked(() => engine.understandMatch(settings)).value;
  }

  override willUpdate(): void {
    const { address, players } = this.site;
    if (address.view !== "versus" || (address.error && this.#tag)) return;
    const own = this.#own;
    // A link must have the same effect in an open page as in a fresh one.
    if (!this.#tag || !areEqual(withoutSpeed(own), withoutSpeed(this.#known))) this.#tag = this.#newTag(own);
    this.#known = own;
    this.#tag.hosting = { keepsGame: true, reviewsReplays: true, players: players.entries };
    applySettings(this.#tag, { ...own, ...pick(address.settings, ["theme"]) }, ["speed", "theme"]);
  }

  override updated(): void {
    if (this.#startsAtOnce) this.#tag?.play();
    this.#startsAtOnce = false;
  }

  #newTag(own: Settings): MatchTag {
    if (this.#tag) this.#tag.hosting = {};
    this.#fightSeed = undefined;
    const tag = document.createElement(TAGS.duel.name) as unknown as MatchTag;
    // A replay does not loop. It stops at its result, which offers the next match.
    const loop = own.rival === "reader" ? undefined : "";
    applySettings(tag, changed({ mode: "versus", autoplay: "" }, { loop, ...own }), TAGS.duel.attributes);
    tag.addEventListener("record", () => tag === this.#tag && this.#write(tag));
    return tag;
  }

  /** Brings the address up to date with the match, unless it is another view's or was refused. */
  #write({ record, paused }: MatchTag): void {
    const { address } = this.site;
    if (!record || address.view !== "versus" || address.error) return;
    const isHeld = paused && (record.rival !== "reader" || "at" in record);
    const playback = { ...pick(this.#own, ["speed", "loop"]), autoplay: isHeld ? "off" : undefined };
    // A new seed means a new match. That gets a history entry, so that Back returns to the old one.
    const replacesFight = this.#fightSeed !== undefined && this.#fightSeed !== record.seed;
    this.#fightSeed = record.moves && record.seed;
    this.#known = changed(record, { ...playback, mode: undefined });
    address[replacesFight ? "update" : "amend"](address.opening("versus", this.#known));
  }

  #open(view: ViewName, settings: Settings): void {
    const { address } = this.site;
    address.update(address.opening(view, settings));
  }

  /** Begins another match between two agents. */
  #change(changes: Changes): void {
    const settings = changed(this.#own, { ...changes, at: undefined });
    engine.understandMatch(pick(settings, TAGS.duel.attributes));
    this.#open("versus", settings);
  }

  /** A fight that was left under the other rules goes on. */
  #changeRuleset(ruleset: string, { has_human }: MatchSettings): void {
    const unfinished = has_human && this.site.matches.unfinishedFight(ruleset);
    if (unfinished) this.#open("versus", unfinished);
    else this.#change({ ruleset, moves: undefined, ...withShippedModels(this.#own) });
  }

  #rulesetField(setup: MatchSettings): unknown {
    return rulesetField("versus", setup.ruleset, ({ ruleset = "" }) => this.#changeRuleset(ruleset, setup));
  }

  #fight(): void {
    this.#startsAtOnce = true;
    this.#open("versus", this.site.matches.fight);
  }

  #watch(): void {
    if (this.#tag) this.#write(this.#tag);
    this.#open("versus", this.site.matches.watched);
  }

  #pairing(setup: MatchSettings): unknown {
    const { specs, record, speed } = setup;
    const { site } = this;
    const setSpeed = (speed: string) => site.address.update(inView("versus", { speed }));
    return html`<div class="pairing">
      ${agentInput(site, "versus-agent", t("Side {letter}", { letter: "A" }), specs[0], (agent) => this.#change({ agent }), "modern")}
      ${agentInput(site, "versus-rival", t("Side {letter}", { letter: "B" }), specs[1], (rival) => this.#change({ rival }), "modern")}
      ${this.#rulesetField(setup)}
      <div class="stack">
        ${seedField("versus", record.seed ?? "1", (seed) => this.#change({ seed }), engine.freshSeed)}
        ${speedSlider(speed ?? DEFAULT_SPEED, setSpeed)}
      </div>
    </div>`;
  }

  override render(): unknown {
    const own = this.#own;
    const setup = this.#setup;
    const hasHuman = setup?.has_human;
    const unknown = Object.keys(own).filter((key) => !TAGS.duel.attributes.includes(key));
    const embed = () => this.site.address.update({ view: "embed", ...inView("embed", { kind: "versus" }) });
    const compare = ({ specs, record }: MatchSettings) =>
      this.#open("compare", { goal: "versus", agents: specs.join(";"), ...pick(record, ["seed", "ruleset"]) });
    return html`<div class="row versus-lead">
        <div class="intro">
          <h1>${hasHuman ? t("You against the AI") : t("Two AIs fight")}</h1>
          <p>${t("Clearing lines sends garbage rows to the opponent. A player whose board fills up loses.")}</p>
        </div>
        <button class=${hasHuman ? "" : "primary"} @click=${() => (hasHuman ? this.#watch() : this.#fight())}>
          ${hasHuman ? t("Watch two AIs") : t("Fight the AI")}
        </button>
      </div>
      ${warningNotes(unknown.map((key) => t("The setting {key} in the link has no effect", { key: `versus.${key}` })))}
      <div class=${hasHuman ? "fought" : ""}>${this.#tag}</div>
      ${setup && !hasHuman ? this.#pairing(setup) : nothing}
      ${setup && hasHuman ? html`<div class="fight-rules">${this.#rulesetField(setup)}</div>` : nothing}
      <div class="row centred">
        ${setup ? nothing : html`<button @click=${() => this.#open("versus", {})}>${t("Watch the default match")}</button>`}
        ${setup && !hasHuman ? html`<button @click=${() => compare(setup)}>${t("Who wins more often?")}</button>` : nothing}
        ${setup ? html`<button @click=${embed}>${t("Embed this match")}</button>` : nothing}
      </div>`;
  }
}
