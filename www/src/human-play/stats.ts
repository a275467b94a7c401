// The numbers beside a person's board.

import { nothing } from "lit";
import type { ModernView, PracticeView, Rates, Ruleset } from "../engine/types";
import { t } from "../engine/words";
import { dangerStat, queueStats, stat } from "../ui/board/side";
import { count } from "../ui/format";
import { reducedMotion } from "../ui/motion";

/** A time as a stopwatch shows it, cut off after so many decimals: "1:02.35". */
export function stopwatch(seconds: number, decimals: number): string {
  const milliseconds = Math.round(1000 * seconds);
  const digits = String(milliseconds % 60_000).padStart(5, "0");
  const fraction = decimals > 0 ? `.${digits.slice(2, 2 + decimals)}` : "";
  return `${Math.floor(milliseconds / 60_000)}:${digits.slice(0, 2)}${fraction}`;
}

/** The main number of the mode: rows to dig, lines to clear, or lines cleared. */
function progress({ game, lines_left }: PracticeView): unknown {
  const garbage = game.modern?.tally.garbage_left;
  if (garbage !== undefined) return stat(t("To dig"), count(garbage));
  return lines_left === null ? stat(t("Lines"), count(game.state.lines)) : stat(t("To clear"), lines_left);
}

/** What stands right of the board: the next pieces, and how far the game has come. */
export function rightStats(turn: PracticeView): unknown[] {
  const { rules, state, preview, danger, modern } = turn.game;
  return [
    ...queueStats({ ...rules, hold: false }, preview, null),
    progress(turn),
    stat(t("points::Score"), count(state.score)),
    stat(t("Pieces"), count(state.pieces)),
    turn.level > 0 ? stat(t("gravity::Level"), turn.level) : nothing,
    modern ? nothing : dangerStat(danger),
  ];
}

/** Both streaks are counted as in the words over the board: the second clear in a row is number 1. */
function streakStats({ combo, chain, surge }: ModernView, ruleset: Ruleset): unknown[] {
  return [
    stat(t("Combo"), Math.max(0, combo - 1), combo > 1 ? "link" : ""),
    stat(
      t("Back-to-back"),
      chain > 1 ? `×${chain - 1}` : chain > 0 ? t("streak::Ready") : t("streak::No"),
      chain > 0 ? "link" : "",
    ),
    ruleset === "tetrio" ? stat(t("Surge"), surge, surge > 0 ? "link" : "") : nothing,
  ];
}

function rateStats({ game }: PracticeView, rates: Rates): unknown[] {
  return [
    stat(t("Time"), stopwatch(rates.seconds, reducedMotion.matches ? 0 : 1)),
    stat(t("Pieces/s"), rates.pieces_per_second.toFixed(reducedMotion.matches ? 1 : 2)),
    stat(t("Attack"), count(game.modern?.tally.attack ?? 0)),
    stat(t("Attack/min"), rates.attack_per_minute.toFixed(reducedMotion.matches ? 0 : 1)),
    stat(t("Wasted keys"), count(rates.wasted_keys)),
  ];
}

/** What stands left of the board: the held piece, and the figures of a modern game. */
export function leftStats(turn: PracticeView): unknown[] {
  const { rules, held, modern } = turn.game;
  return [
    ...queueStats({ ...rules, preview: 0 }, [], held),
    ...(modern ? streakStats(modern, rules.ruleset) : []),
    ...(turn.rates ? rateStats(turn, turn.rates) : []),
  ];
}
