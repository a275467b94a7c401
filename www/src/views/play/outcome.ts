// How a game by hand ended, in words.

import { html, nothing } from "lit";
import type { PracticeView } from "../../engine/types";
import { t, words } from "../../engine/words";
import { stopwatch } from "../../human-play/stats";
import { ENDINGS } from "../../ui/format";

export function outcome({ game, rates, lines_left }: PracticeView, isBest: boolean): unknown {
  const { state, ending } = game;
  const facts = { lines: state.lines, pieces: state.pieces };
  const totals = rates?.seconds
    ? t("{lines|# line|# lines} with {pieces|# piece|# pieces} in {time}", {
        ...facts,
        time: stopwatch(rates.seconds, 2),
      })
    : t("{lines|# line|# lines} with {pieces|# piece|# pieces}", facts);
  return html`<strong>${ending && lines_left !== 0 ? words(ENDINGS[ending]) : t("Sprint finished")}</strong>
    <span class="hint">${totals}</span>
    ${isBest ? html`<b class="link">${t("A new personal best")}</b>` : nothing}`;
}
