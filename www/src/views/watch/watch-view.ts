// The first screen: a game with every control. The view owns the game's record, and keeps it in the address.

import { html } from "lit";
import { ATTRIBUTES, agentName } from "../../elements/common/attributes";
import { showText } from "../../elements/stack-lab/show-attribute";
import type { StackLab } from "../../elements/stack-lab/stack-lab";
import { engine } from "../../engine/local";
import type { Changes, Settings } from "../../engine/types";
import { t, words } from "../../engine/words";
import { ownPlayers } from "../../store/site";
import { pick, RECORD_KEYS, removing } from "../../ui/settings";
import { articleLinks } from "../common/article-links";
import { View } from "../common/view";
import { EffectMeter } from "./effect/effect-meter";
import { FRONT_SHOW, FrontLayout } from "./front-layout";
import { sceneButtons } from "./scenes";

export class WatchView extends View {
  /** The address's game, as it was when it was last shown or written. */
  #known: string | undefined;
  #hasOpened = false;
  /** The links that wait to be shown. Changes from before them must not replace them in the address. */
  #linksOpening = 0;
  #layout = new FrontLayout();
  #effectMeter = new EffectMeter(this);

  get #game(): StackLab {
    return this.querySelector<StackLab>("stack-lab") as StackLab;
  }

  get #linked(): Settings {
    return pick(this.site.address.settings, ATTRIBUTES);
  }

  /** Writes the game on screen into the address. What the reader changed is a step that Back undoes. */
  #write(how: "update" | "amend"): void {
    const { record, paused, isHeld, settings } = this.#game;
    const { address } = this.site;
    if (how === "update" && this.#linksOpening > 0) return;
    // The game has gone on, but a refused link stays in the address to be mended, and so does another view's.
    if (!record || !this.isConnected || (how === "amend" && (address.error || this.#game.hasFault))) return;
    const changes: Changes = {
      ...removing(RECORD_KEYS),
      ...record,
      speed: settings.speed,
      autoplay: paused && !isHeld ? "off" : undefined,
    };
    // A write that is still waiting belongs to the history's present entry, with the progress as it was.
    if (how === "update") address.flush();
    address.progress = { from: record.from, start: settings.from };
    address[how](changes);
    this.#known = JSON.stringify(this.#linked);
  }

  #takeOver(): void {
    // The Play view has other default rules, so every rule is written out.
    this.#leaveFor("play", (record) => ({ ...engine.understand(record).rule_settings, ...record }));
  }

  #askEveryAgent(): void {
    this.#leaveFor("positions", engine.positionOf);
  }

  /** Opens another view on the turn that is on show. The game here waits, and is still playing on the way back. */
  #leaveFor(view: "play" | "positions", settingsOf: (record: Settings) => Settings): void {
    const { address } = this.site;
    const game = this.#game;
    const wasPlaying = !game.paused;
    // Only a paused game's record starts at the turn on show.
    game.pause();
    const { record } = game;
    if (wasPlaying) game.play();
    if (!record) return;
    this.#write("amend");
    address.update(address.opening(view, settingsOf(record)));
  }

  override updated(): void {
    const { address } = this.site;
    if (address.error) this.#game.holdBack();
    const linked = JSON.stringify(this.#linked);
    if (address.error || address.view !== "watch" || linked === this.#known) return;
    this.#known = linked;
    this.#open();
  }

  async #open(): Promise<void> {
    const [game, known] = [this.#game, this.#known];
    const { start } = this.site.address;
    const settings = {
      ...(showText(this.#linked) === undefined && { show: FRONT_SHOW }),
      autoplay: "",
      ...this.#linked,
    };
    this.#linksOpening++;
    await game.open(settings, start);
    this.#linksOpening--;
    // A link to the end of a game would leave Restart nothing to play.
    const isAtEnd = start !== undefined && start === this.#linked.from && game.ended && !game.hasFault;
    if (isAtEnd && this.#known === known) await game.open(settings);
    if (this.#hasOpened) return;
    this.#hasOpened = true;
    this.redraw();
  }

  override render(): unknown {
    const hosting = {
      keepsGame: true,
      takesKeys: true,
      linkTo: (record: Settings) => this.site.address.urlOf(record),
      players: ownPlayers(this.site),
      effect: words(this.#effectMeter.sentence),
    };
    const about =
      agentName(this.#linked.agent) === "mcts"
        ? t("This AI plans with Monte Carlo tree search (MCTS).")
        : t("Change the AI's settings, or pause to see its reasons.");
    return html`<div class="intro">
        <h1>${t("Watch an AI play Tetris, and see it think.")}</h1>
        <p>${about}</p>
      </div>
      ${sceneButtons(this, this.site.address)}
      <stack-lab .hosting=${hosting} .layout=${this.#layout.render}
        @change=${() => this.#write("update")} @record=${() => this.#write("amend")}>
      </stack-lab>
      <div class="row centred">
        <button @click=${this.#takeOver}>${t("Take over this game")}</button>
        <button @click=${this.#askEveryAgent}>${t("Ask every agent about this board")}</button>
      </div>
      ${articleLinks(this.#hasOpened || Boolean(this.site.address.error))}`;
  }
}
