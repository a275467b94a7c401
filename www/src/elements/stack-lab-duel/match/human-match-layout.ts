// What a fight shows: the ring with the person on the left, their controls, and the ladder.

import { html, nothing } from "lit";
import type { Rates } from "../../../engine/types";
import { keyList } from "../../../human-play/keys-form";
import { keyListener, type Run, sceneOf, touchPad } from "../../../human-play/playfield";
import { stopwatch } from "../../../human-play/stats";
import { fixed, whole } from "../../../ui/format";
import { actionButton } from "../../../ui/forms/buttons";
import { warningNotes } from "../../../ui/forms/guarded";
import { type Fighter, notice, ring } from "./boards";
import type { Fight } from "./human-match-panel";
import { ladderTable, levelPicker } from "./ladder";
import { sounds } from "./sounds";

function rateLine(rates: Rates | null | undefined): unknown {
  return html`${fixed(rates?.pieces_per_second ?? 0, 1)} <abbr title="pieces a second">PPS</abbr> ·
    ${whole(rates?.attack_per_minute ?? 0)} <abbr title="attack a minute">APM</abbr>`;
}

function fighters({ bout: { view, isRunning }, host, callOuts }: Fight): Fighter[] {
  const steered = view?.steered && { active: { piece: view.steered[0], cells: view.steered[1] } };
  const fighter = (side: 0 | 1, game = view?.ai.game) => ({
    side,
    name: host.names[side],
    game,
    words: callOuts[side].words(game, !isRunning),
  });
  return [
    {
      ...fighter(1, view?.person.game),
      figures: rateLine(view?.person.rates),
      scene: view ? sceneOf(view.person) : {},
    },
    { ...fighter(0), figures: rateLine(view?.ai_rates), scene: steered ?? {} },
  ];
}

function result(fight: Fight): unknown {
  const { outcome, hasWon, host, ladder, bout, terms } = fight;
  const isUncounted = terms.is_retry && ladder.chosen !== undefined;
  const reason = "You tried a piece again, so the ladder does not count this result. A rematch counts.";
  const next = hasWon && !isUncounted && ladder.chosen && ladder.levels[ladder.chosen];
  const climb = () => {
    ladder.choose((ladder.chosen ?? 0) + 1);
    host.play();
  };
  return html`<strong>${outcome === "draw" ? "A draw" : hasWon ? "You win!" : `${host.names[0]} wins`}</strong>
    <span class="hint">after ${stopwatch(bout.view?.ai_rates.seconds ?? 0, 0)}</span>
    ${isUncounted ? html`<span>${reason}</span>` : nothing}
    ${next ? html`<button class="primary" @click=${climb}>Next: ${next.name}</button>` : nothing}
    <div class="row">
      <button class=${next ? "" : "primary"} @click=${() => fight.rematch()}>Rematch</button>
      <button @click=${() => fight.replay()}>Replay</button>
    </div>`;
}

function announcement(fight: Fight): unknown {
  const { bout, host, terms, ladder } = fight;
  if (!bout.view) return undefined;
  if (fight.outcome) return result(fight);
  if (bout.isRunning) return bout.count && html`<strong class="countdown">${bout.count}</strong>`;
  const start = (label: string) => html`<button class="primary" @click=${() => host.play()}>${label}</button>`;
  if (fight.hasBegun || bout.view.step > 0) return html`<strong>Paused</strong> ${start("Go on")}`;
  const opponent = terms.level
    ? html`${levelPicker(ladder)} <span class="hint">${terms.level.manner}</span>`
    : html`<strong>${host.names[0]}</strong> <span class="hint">Pieces a second: ${terms.record.pace}</span>`;
  return html`${opponent} ${start("Start")}`;
}

function controls(fight: Fight): unknown {
  const { bout, host, outcome } = fight;
  const toggleSounds = () => {
    sounds.toggle();
    host.requestUpdate();
  };
  const toggle = () => (bout.isRunning ? host.pause() : host.play());
  // Pressing one of these must not take the focus from the board, which would pause the match.
  return html`<div class="transport" @mousedown=${(event: Event) => event.preventDefault()}>
    ${actionButton(bout.isRunning ? "Pause" : "Play", toggle, { isDisabled: Boolean(outcome) })}
    ${actionButton("New match", () => fight.rematch())}
    <button aria-pressed=${sounds.areOn} @click=${toggleSounds}>Sound ${sounds.areOn ? "on" : "off"}</button>
  </div>`;
}

export function fightLayout(fight: Fight): unknown {
  const { preferences, commands, host, bout, ladder } = fight;
  const run: Run = (command, isDown) => fight.obey(command, isDown);
  const onKey = keyListener(preferences, run, () => bout.isRunning);
  const { warning } = ladder.progress;
  return html`<div class="match-stage">
      <div class="ringside" tabindex="0" role="application" aria-label="Your match. The keys are listed under it."
        @keydown=${onKey} @keyup=${onKey} @blur=${() => bout.isRunning && host.pause()}>
        ${ring(fighters(fight), "fought")} ${notice(announcement(fight), bout.count ? "counting" : "")}
      </div>
      <div>${touchPad(run)} <p class="hint key-list">${keyList(preferences, commands)}</p></div>
      ${controls(fight)}
    </div>
    <div class="aside">
      ${fight.review?.render()}
      <details ?open=${fight.isWide}>
        <summary>Ladder and keys</summary>
        <div class="stack">${ladderTable(ladder)} <div>${fight.keysForm.render()}</div></div>
      </details>
      ${warningNotes(warning ? [warning] : [])}
    </div>`;
}
