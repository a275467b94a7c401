// The layout of a person's match: the two boards, with the person on the left, the controls and the ladder.

import { html, nothing } from "lit";
import type { Rates } from "../../../engine/types";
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
  return html`${fixed(rates?.pieces_per_second ?? 0, 1)} <abbr title="pieces a second">PPS</abbr> ·
    ${whole(rates?.attack_per_minute ?? 0)} <abbr title="attack a minute">APM</abbr>`;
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
  const reason = "You tried a piece again, so the ladder does not count this result. A rematch counts.";
  const next = hasWon && !isUncounted && ladder.chosen && ladder.levels[ladder.chosen];
  const climb = () => {
    ladder.choose((ladder.chosen ?? 0) + 1);
    host.play();
  };
  return html`<strong>${outcome === "draw" ? "A draw" : hasWon ? "You win!" : `${host.names[0]} wins`}</strong>
    <span class="hint">after ${stopwatch(match.view?.ai_rates.seconds ?? 0, 0)}</span>
    ${isUncounted ? html`<span>${reason}</span>` : nothing}
    ${next ? html`<button class="primary" @click=${climb}>Next: ${next.name}</button>` : nothing}
    <div class="row">
      <button class=${next ? "" : "primary"} @click=${() => panel.rematch()}>Rematch</button>
      <button @click=${() => panel.replay()}>Replay</button>
    </div>`;
}

function announcement(panel: HumanMatchPanel): unknown {
  const { match, host, setup, ladder } = panel;
  if (!match.view) return undefined;
  if (panel.outcome) return result(panel);
  if (match.isRunning) return match.count && html`<strong class="countdown">${match.count}</strong>`;
  const start = (label: string) => html`<button class="primary" @click=${() => host.play()}>${label}</button>`;
  if (panel.hasBegun || match.view.step > 0) return html`<strong>Paused</strong> ${start("Go on")}`;
  const opponent = setup.level
    ? html`${levelPicker(ladder)} <span class="hint">${setup.level.manner}</span>`
    : html`<strong>${host.names[0]}</strong> <span class="hint">Pieces a second: ${setup.record.pace}</span>`;
  return html`${opponent} ${start("Start")}`;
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
    ${actionButton(match.isRunning ? "Pause" : "Play", toggle, { isDisabled: Boolean(outcome) })}
    ${actionButton("New match", () => panel.rematch())}
    <button aria-pressed=${sounds.areOn} @click=${toggleSounds}>Sound ${sounds.areOn ? "on" : "off"}</button>
  </div>`;
}

export function humanMatchLayout(panel: HumanMatchPanel): unknown {
  const { preferences, commands, host, match, ladder } = panel;
  const run: CommandHandler = (command, isDown) => panel.obey(command, isDown);
  const onKey = keyListener(preferences, run, () => match.isRunning);
  const { warning } = ladder.results;
  return html`<div class="match-stage">
      <div class="board-area" tabindex="0" role="application" aria-label="Your match. The keys are listed under it."
        @keydown=${onKey} @keyup=${onKey} @blur=${() => match.isRunning && host.pause()}>
        ${matchBoards(sideBoards(panel), "fought")} ${notice(announcement(panel), match.count ? "counting" : "")}
      </div>
      <div>${touchPad(run)} <p class="hint key-list">${keyList(preferences, commands)}</p></div>
      ${controls(panel)}
    </div>
    <div class="aside">
      ${panel.review?.render()}
      <details ?open=${panel.isWide}>
        <summary>Ladder and keys</summary>
        <div class="stack">${ladderTable(ladder)} <div>${panel.keysForm.render()}</div></div>
      </details>
      ${warningNotes(warning ? [warning] : [])}
    </div>`;
}
