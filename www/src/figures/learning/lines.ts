// The course of a run, as lines to plot against the pieces spent.

import type { HistoryPoint, RunView } from "../../engine/types";
import { t } from "../../engine/words";
import type { Line } from "../../ui/plot";
import { gamesInWords } from "./wording";

export function line(
  label: string,
  { history }: RunView,
  read: (point: HistoryPoint) => number | null | undefined,
): Line {
  const points = history.points.flatMap((point): Line["points"] => {
    const value = read(point);
    return value == null ? [] : [[point.pieces, value]];
  });
  return { label, points };
}

/** In a plot's key, a line's last value follows its label. */
function atLeast(label: string, isCapped: boolean | undefined): string {
  return isCapped ? t("{label}, at least", { label }) : label;
}

export function inTraining(run: RunView, key: "best" | "mean"): Line {
  const games = gamesInWords(run.training_rules);
  const name = key === "best" ? t("best in training ({games})", { games }) : t("mean in training ({games})", { games });
  const label = atLeast(name, run.history.points.at(-1)?.saturated);
  return line(label, run, (point) => point[key]);
}

export function heldOut(name: string, run: RunView, key: "fitness" | "mean_lines"): Line {
  const { history, verdict, training_rules: rules, held_out_rules } = run;
  // The final test replaces a quick one of the same champion.
  const tests = [...history.probes.filter(({ pieces }) => pieces !== verdict?.pieces), ...(verdict ? [verdict] : [])];
  // A piece cap makes a count of lines too low, but does not affect a rate.
  const isCutShort = rules.mode === "research" && Boolean(tests.at(-1)?.capped);
  return {
    label: atLeast(t("{name} ({games})", { name, games: gamesInWords(held_out_rules) }), isCutShort),
    points: tests.map((test) => [test.pieces, test[key]]),
  };
}
