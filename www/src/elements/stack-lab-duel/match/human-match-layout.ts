// The layout of a person's match: the two boards, with the person on the left, the controls and the ladder.

import { html, nothing } from "lit";
import type { Rates } from "../../../engine/types";
import { t, words } from "../../../engine/words";
import { keyList } from "../../../human-play/keys-form";
import { type CommandHandler, keyListener, sceneOf, touchPad } from "../../../human-play/playfield";
import { stopwatch } from "../../../human-play/stats";
import { fixed, whole } from "../../../ui/format";
import { actionButton } from "../../../ui/forms/buttons";
import { warningNotes } from "../../../ui/forms/guarded";
import { matchBoards, notice, type SideBoard } from "./boards";
import type { HumanMatchPanel } from "./human-match-panel";
import { ladderTable, levelPicker } from "./ladder";
import { sounds } from "./sounds";

function rateLine(rates: Rates | null | undefined): unknown {
  return html`${fixed(rates?.pieces_per_second ?? 0, 1)} <abbr title=${t("Pieces per second")}>PPS</abbr> ·
    ${whole(rates?.attack_per_minute ?? 0)} <abbr title=${t("Attack per minute")}>APM</abbr>`;
}

function sideBoards({ match: { view, isRunning }, host, callOuts }: HumanMatchPanel): SideBoard[] {
  const steered = view?.steered && { active: { piece: view.steered[0], cells: view.steered[1] } };
  const sideBoard = (side: 0 | 1, game = view?.ai.game) => ({
    side,
    name: host.names[side],
    game,
    words: callOuts[side].words(game, !isRunning),
  });
  return [
    {
      ...sideBoard(1, view?.person.game),
      figures: rateLine(view?.person.rates),
      scene: view ? sceneOf(view.person) : {},
    },
    { ...sideBoard(0), figures: rateLine(view?.ai_rates), scene: steered ?? {} },
  ];
}

function result(panel: HumanMatchPanel): unknown {
  const { outcome, hasWon, host, ladder, match, setup } = panel;
  const isUncounted = setup.is_retry && ladder.chosen !== undefined;
  const reason = t(
    "You replayed a move, so the ladder does not count this result. Press Rematch for a match that counts.",
  );
  const next = hasWon && !isUncounted && ladder.chosen && ladder.levels[ladder.chosen];
  const climb = () => {
    ladder.choose((ladder.chosen ?? 0) + 1);
    host.play();
  };
  return html`<strong>${outcome === "draw" ? t("A draw") : hasWon ? t("You win!") : t("{name} wins", { name: host.names[0] })}</strong>
    <span class="hint">${t("Time: {time}", { time: stopwatch(match.view?.ai_rates.seconds ?? 0, 0) })}</span>
    ${isUncounted ? html`<span>${reason}</span>` : nothing}
    ${next ? html`<button class="primary" @click=${climb}>${t("level::Next: {name}", { name: words(next.name) })}</button>` : nothing}
    <div class="row">
      <button class=${next ? "" : "primary"} @click=${() => panel.rematch()}>${t("Rematch")}</button>
      <button @click=${() => panel.replay()}>${t("Replay")}</button>
    </div>`;
}

function announcement(panel: HumanMatchPanel): unknown {
  const { match, host, setup, ladder } = panel;
  if (!match.view) return undefined;
  if (panel.outcome) return result(panel);
  if (match.isRunning) return match.count && html`<strong class="countdown">${match.count}</strong>`;
  const start = (label: string) => html`<button class="primary" @click=${() => host.play()}>${label}</button>`;
  if (panel.hasBegun || match.view.step > 0) return html`<strong>${t("Paused")}</strong> ${start(t("game::Go on"))}`;
  const opponent = setup.level
    ? html`${levelPicker(ladder)} <span class="hint">${words(setup.level.manner)}</span>`
    : html`<strong>${host.names[0]}</strong> <span class="hint">${t("Pieces per second: {pace}", { pace: setup.record.pace })}</span>`;
  return html`${opponent} ${start(t("game::Start"))}`;
}

function controls(panel: HumanMatchPanel): unknown {
  const { match, host, outcome } = panel;
  const toggleSounds = () => {
    sounds.toggle();
    host.requestUpdate();
  };
  const toggle = () => (match.isRunning ? host.pause() : host.play());
  // Pressing one of these must not take the focus from the board, which would pause the match.
  return html`<div class="transport" @mousedown=${(event: Event) => event.preventDefault()}>
    ${actionButton(match.isRunning ? t("Pause") : t("match::Play"), toggle, { isDisabled: Boolean(outcome) })}
    ${actionButton(t("New match"), () => panel.rematch())}
    <button aria-pressed=${sounds.areOn} @click=${toggleSounds}>${sounds.areOn ? t("Sound on") : t("Sound off")}</button>
  </div>`;
}

export function humanMatchLayout(panel: HumanMatchPanel): unknown {
  const { preferences, commands, host, match, ladder } = panel;
  const run: CommandHandler = (command, isDown) => panel.obey(command, isDown);
  const onKey = keyListener(preferences, run, () => match.isRunning);
  const { warning } = ladder.results;
  return html`<div class="match-stage">
      <div class="board-area" tabindex="0" role="application" aria-label=${t("Your match. The keys are listed under the boards.")}
        @keydown=${onKey} @keyup=${onKey} @blur=${() => match.isRunning && host.pause()}>
        ${matchBoards(sideBoards(panel), "fought")} ${notice(announcement(panel), match.count ? "counting" : "")}
      </div>
      <div>${touchPad(run)} <p class="hint key-list">${keyList(preferences, commands)}</p></div>
      ${controls(panel)}
    </div>
    <div class="aside">
      ${panel.review?.render()}
      <details ?open=${panel.isWide}>
        <summary>${t("Ladder and keys")}</summary>
        <div class="stack">
          ${ladderTable(ladder)}
          <p class="hint">${t("The ladder is a series of opponents, each stronger than the last. PPS means pieces per second. APM means attack per minute, counted in garbage rows.")}</p>
          <div>${panel.keysForm.render()}</div>
        </div>
      </details>
      ${warningNotes(warning ? [warning] : [])}
    </div>`;
}
