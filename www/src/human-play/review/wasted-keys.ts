// The pieces of a game that took more key presses than they needed.

import { html, nothing } from "lit";
import type { CoachFeedback, MoveReview, TurnRecord } from "../../engine/types";
import { t } from "../../engine/words";
import { rowsFor, thumbnail } from "../../ui/board/thumbnails";
import type { KeyBindings } from "../key-bindings";
import { keycaps } from "../presses";

/** The pieces after this many are in a fold. */
const FIRST_SHOWN = 6;

interface WastefulMove {
  /** The pieces placed before it. */
  number: number;
  critique: MoveReview;
}

function card({ number, critique }: WastefulMove, keys: KeyBindings): unknown {
  const { line, wasted_keys, fewest_presses } = critique;
  const [move] = line;
  if (!move) return nothing;
  return html`<li>
    ${thumbnail(move, rowsFor([move]))}
    <p>
      <b>${t("Piece {number}:", { number: number + 1 })}</b>
      ${t("{count|# extra key press|# extra key presses}", { count: wasted_keys })}
      ${fewest_presses && keycaps(fewest_presses, move.hold, keys)}
    </p>
  </li>`;
}

/** `appraisals` are those of `turns`. It says nothing if no key was wasted, since a record need not know the keys. */
export function wastedKeys(turns: TurnRecord[], appraisals: (CoachFeedback | undefined)[], keys: KeyBindings): unknown {
  const moves = turns.flatMap(({ number }, index): WastefulMove[] => {
    const critique = appraisals[index]?.critique;
    return critique && critique.wasted_keys > 0 ? [{ number, critique }] : [];
  });
  if (moves.length === 0) return nothing;
  const total = moves.reduce((sum, { critique }) => sum + critique.wasted_keys, 0);
  const list = (part: WastefulMove[]) => html`<ul>${part.map((move) => card(move, keys))}</ul>`;
  const rest = moves.slice(FIRST_SHOWN);
  return html`<section class="wasted-keys" aria-label=${t("Wasted keys")}>
    <p>
      <b>${t("You made {presses|# extra key press|# extra key presses} on {pieces|# piece|# pieces}.", { presses: total, pieces: moves.length })}</b>
      ${t("Beside each picture are the fewest keys that make the same move. Players call this finesse.")}
    </p>
    ${list(moves.slice(0, FIRST_SHOWN))}
    ${rest.length > 0 ? html`<details><summary>${t("{count|# more piece|# more pieces}", { count: rest.length })}</summary>${list(rest)}</details>` : nothing}
  </section>`;
}
