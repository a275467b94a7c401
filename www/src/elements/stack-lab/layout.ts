// What the element shows: the board, and the parts that its author chose.

import { html, nothing } from "lit";
import { Unsupported } from "../../engine/launch";
import type { Report, Tally } from "../../engine/types";
import { t, words } from "../../engine/words";
import { speedSlider, togglePlay, transportButtons } from "../../playback/controls";
import { boardView, boardWidth } from "../../ui/board/board-view";
import { modernMarks } from "../../ui/board/call-out";
import { type Scene, turnScene } from "../../ui/board/scene";
import { dangerStat, queueStats, stat } from "../../ui/board/side";
import { count, ENDINGS } from "../../ui/format";
import { errorNote, warningNotes } from "../../ui/forms/guarded";
import { isOn } from "../../ui/settings";
import { fullScreenButton } from "../common/full-screen-button";
import type { Context, GameElement } from "./context";
import { figureColumn, formulaPlace } from "./figure-loader";
import { settingsPanel } from "./settings-panel";
import { readShow } from "./show-attribute";
import { type SizeRules, sizeRules } from "./size";
import { whyPanel } from "./why/panel";

/** The board that is shown if the browser cannot run the engine. */
const STILL = ["..T.......", ".TTT...OO.", "JSSLLL.OOI", "JJSSLZZ.LI"];

/** The sections of the element. One that `show` leaves out is `nothing`. A view may arrange them in its own way. */
export function sectionsOf(context: Context) {
  const { element, game, inspector, figureLoader, fault, warnings, propose } = context;
  // Until the engine has answered, the size comes from the attributes, so that it does not change later.
  const settings = game.state?.settings ?? element.settings;
  const shown = readShow(settings);
  const rules = game.state?.understanding.rules ?? sizeRules(settings);
  const { frame } = element;
  const has = (part: string) => shown.parts.includes(part);
  const scene: Scene = {
    ...turnScene(frame, rules.rows),
    ...(!frame && fault?.error instanceof Unsupported && { board: STILL }),
    ...((shown.figures[0] && figureLoader.figures?.overlay?.(inspector.overlay)) || inspector.overlay),
  };
  const panel = settingsPanel(context, settings, shown, rules);
  const perfectClearIn = game.falls[0]?.arrival?.perfect_clear.length ?? inspector.perfectClearIn;
  const setAgent = (agent: string) => propose({ changes: { agent } });
  return {
    shown,
    rules,
    scene,
    error: errorNote(fault?.message ?? figureLoader.error),
    well: html`<div class="well ${has("sabotage") ? "paintable" : ""}">
      ${boardView(scene, game.falls[0])} ${modernMarks(frame, context.words, perfectClearIn)}
      ${context.sabotage?.result() ?? overlay(element, has("transport"))}
    </div>`,
    stats: [
      ...(has("stats") ? figures(context, rules) : []),
      // The sabotage tools have a meter of their own.
      ...(has("danger") && !has("sabotage") && !frame?.modern ? [dangerStat(frame?.danger ?? 0)] : []),
    ],
    sabotage: has("sabotage") ? sabotageTools(context) : nothing,
    transport: has("transport") ? transportButtons(element, frame !== undefined, isOn(settings.loop)) : nothing,
    speed: has("speed") ? speedSlider(game.speed, (speed) => propose({ changes: { speed } })) : nothing,
    timeline: has("timeline") ? gameTimeline(context) : nothing,
    settings: panel ? html`<div class="settings stack">${panel}${warningNotes(warnings)}</div>` : nothing,
    why: has("why") ? whyPanel(inspector, element, has("tree"), setAgent) : nothing,
  };
}

export type Sections = ReturnType<typeof sectionsOf>;

export function layout(context: Context): unknown {
  const { hosting } = context.element;
  const sections = sectionsOf(context);
  const { shown, rules, stats, settings, why } = sections;
  const hasSettings = settings !== nothing;
  const columns =
    shown.figures[0] || shown.whyLeads
      ? "with-search"
      : `${hasSettings ? "with-settings" : ""} ${why === nothing ? "" : "with-why"}`;
  const width = hosting?.fillsWidth ? "--board-width: 100%" : boardWidth(rules.rows, "var(--board-height)");
  return html`<div class="frame stack">
    ${sections.error}
    <div class="layout ${columns} ${shown.parts.includes("no-board") ? "no-board" : ""}">
      <div class="stage stack" .style=${width}>
        <div class="table ${stats.length > 0 ? "" : "bare"}">
          ${sections.well}
          ${stats.length > 0 ? html`<dl class="side ${rules.preview > 1 ? "with-queue" : ""}">${stats}</dl>` : nothing}
        </div>
        ${sections.sabotage} ${sections.transport} ${sections.speed} ${sections.timeline}
      </div>
      ${shown.whyLeads ? why : figureColumn(shown)} ${settings}
      ${shown.figures[1] === "formula" ? formulaPlace : nothing} ${shown.whyLeads ? nothing : why}
    </div>
    ${hasSettings || hosting?.hidesWarnings ? nothing : warningNotes(context.warnings)}
    ${hosting?.isDriven ? nothing : fullScreenButton(context.element)}
  </div>`;
}

function sabotageTools({ sabotage }: Context): unknown {
  return html`<div class="sabotage" part="sabotage">${sabotage?.tools() ?? nothing}</div>`;
}

function gameTimeline({ element, game, timeline }: Context): unknown {
  const first = game.state?.latest.game.earliest ?? 0;
  const { pieces } = element.state;
  return timeline.render({
    position: pieces - first,
    length: (game.state?.latest.game.state.pieces ?? 0) - first,
    caption: t("Piece {piece}", { piece: count(pieces + 1) }),
    valueText: t("after {pieces|# piece|# pieces}", { pieces }),
    pause: () => element.pause(),
    seek: (position) => game.seek(first + position),
  });
}

/** What the agent plays for, besides lines: rows left to dig, attack, or points. */
export function achievement({ score, pieces }: Report, tally?: Tally, goal?: string): [name: string, value: string] {
  if (tally?.garbage_left !== undefined) return [t("To dig"), count(tally.garbage_left)];
  if (!tally || goal === "score") return [t("Score"), count(score)];
  return [t("Attack/piece"), (tally.attack / Math.max(1, pieces)).toFixed(2)];
}

function figures({ element, game }: Context, rules: SizeRules): unknown[] {
  const { frame, state } = element;
  const rate = game.isRunning ? game.speedometer.rate : 0;
  return [
    stat(t("Lines"), count(state.lines)),
    ...queueStats(rules, frame?.preview ?? [], frame?.held ?? null),
    stat(...achievement(state, frame?.modern?.tally, game.state?.understanding.goal)),
    stat(t("Pieces"), count(state.pieces)),
    element.hosting?.isDriven ? nothing : stat(t("Pieces/s"), rate < 10 ? rate.toFixed(1) : count(rate)),
  ];
}

/** The notice over a game that has ended, or a Play button for a board that has no other controls. */
function overlay(element: GameElement, hasTransport: boolean): unknown {
  const { frame, paused } = element;
  const isDriven = element.hosting?.isDriven;
  if (!frame?.ending) {
    if (!frame || hasTransport || isDriven) return nothing;
    return html`<button class="corner ${paused ? "" : "shy"}" @click=${() => togglePlay(element)}>
      ${paused ? t("Play") : t("Pause")}
    </button>`;
  }
  const playAgain = async () => {
    await element.reset();
    element.play();
  };
  return html`<div class="overlay" role="status">
    <strong>${words(ENDINGS[frame.ending])}</strong>
    <span class="hint">${t("Cleared {lines|# line|# lines} with {pieces|# piece|# pieces}", { ...frame.state })}</span>
    ${isDriven ? nothing : html`<button class="primary" @click=${playAgain}>${t("Play again")}</button>`}
  </div>`;
}
