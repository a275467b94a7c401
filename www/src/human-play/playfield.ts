// The board that a person plays on, with the keys and touch buttons that steer the piece.

import { html, nothing } from "lit";
import type { Action, PracticeView } from "../engine/types";
import { t, words } from "../engine/words";
import { boardView, boardWidth } from "../ui/board/board-view";
import { modernMarks } from "../ui/board/call-out";
import type { Ghost, Scene } from "../ui/board/scene";
import { COMMANDS, type Command, isComposing } from "./key-bindings";
import type { KeyPreferences } from "./key-preferences";
import { withPieceInView } from "./piece-in-view";
import { leftStats, rightStats } from "./stats";

const PAD: Action[] = ["hold", "anticlockwise", "clockwise", "flip", "left", "softDrop", "right", "hardDrop"];

/** A command's key goes down, or comes up. */
export type CommandHandler = (command: Command, isDown: boolean) => void;

export interface Playfield {
  turn: PracticeView;
  /** Outlines other than the piece's own. */
  ghosts: Ghost[];
  /** The words over the board, such as "Tetris". */
  words: string[];
  /** Shown over the board. */
  notice: unknown;
  preferences: KeyPreferences;
  run: CommandHandler;
  /** Whether the person is at play, and not paused or watching. */
  isSteering(): boolean;
  /** Called when the board loses the focus. */
  leave(): void;
}

export function sceneOf({ game, cells, ghost }: PracticeView, others: Ghost[] = []): Scene {
  const { piece, state, rules } = game;
  const ghosts = [...others, ...(piece && ghost ? [{ piece, cells: ghost }] : [])];
  const active = piece && cells ? { piece, cells } : undefined;
  return withPieceInView({ rows: rules.rows, board: state.board, ghosts, active });
}

/** Listens to `keydown` and `keyup` on the element that has the focus. */
export function keyListener(
  preferences: KeyPreferences,
  run: CommandHandler,
  isSteering: () => boolean,
): (event: KeyboardEvent) => void {
  return (event) => {
    const command = preferences.keys.commandFor(event, isSteering());
    if (!command) return;
    // A key in a field or a button has another target. From inside a shadow root, the target is that root's host.
    const isForGame = event.target === event.currentTarget && !isComposing(event);
    if (isForGame) event.preventDefault();
    // A key that went down in the game must come up, whoever has it by now.
    if (event.type === "keyup") run(command, false);
    // The engine repeats keys itself, at the player's own rate.
    else if (isForGame && !event.repeat) run(command, true);
  };
}

export function playfield({
  turn,
  ghosts,
  words: callOut,
  notice,
  preferences,
  run,
  isSteering,
  leave,
}: Playfield): unknown {
  const { game } = turn;
  const hasLeft = game.rules.hold || game.modern;
  const onKey = keyListener(preferences, run, isSteering);
  return html`<div class="table playfield ${hasLeft ? "with-left" : ""}" tabindex="0" role="application"
    aria-label=${t("Your board. The keys are listed under the board.")} .style=${boardWidth(game.rules.rows, "var(--field-height)")}
    @keydown=${onKey} @keyup=${onKey} @blur=${leave}>
    <div class="well">${boardView(sceneOf(turn, ghosts))} ${modernMarks(game, callOut)} ${notice}</div>
    <dl class="side">${rightStats(turn)}</dl>
    ${hasLeft ? html`<dl class="side left">${leftStats(turn)}</dl>` : nothing}
  </div>`;
}

/** The buttons act as soon as they are touched, so only those that steer the piece are here. */
export function touchPad(run: CommandHandler): unknown {
  const button = (command: Action) => {
    const press = (event: PointerEvent) => {
      // The focus stays on the board, which would pause if it lost it.
      event.preventDefault();
      run(command, true);
    };
    const release = () => run(command, false);
    const activate = (event: MouseEvent) => {
      const isFromPointer = event.detail > 0;
      if (isFromPointer) return;
      run(command, true);
      release();
    };
    return html`<button data-repeats @pointerdown=${press} @pointerup=${release} @pointerleave=${release}
      @pointercancel=${release} @click=${activate}
      @contextmenu=${(event: Event) => event.preventDefault()}>${words(COMMANDS[command].label)}</button>`;
  };
  return html`<div class="pad">${PAD.map(button)}</div>`;
}
