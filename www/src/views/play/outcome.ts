// How a game by hand ended, in words.

import { html, nothing } from "lit";
import type { PracticeView } from "../../engine/types";
import { stopwatch } from "../../human-play/stats";
import { counted, ENDINGS } from "../../ui/format";

export function outcome({ game, rates, lines_left }: PracticeView, isBest: boolean): unknown {
  const { state, ending } = game;
  const time = rates?.seconds ? ` in ${stopwatch(rates.seconds, 2)}` : "";
  return html`<strong>${ending && lines_left !== 0 ? ENDINGS[ending] : "Sprint finished"}</strong>
    <span class="hint">${counted(state.lines, "line")} from ${counted(state.pieces, "piece")}${time}</span>
    ${isBest ? html`<b class="link">A new personal best</b>` : nothing}`;
}
