// The course of a run, as lines to plot against the pieces spent.

import type { HistoryPoint, RunView } from "../../engine/types";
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
  return isCapped ? `${label}, at least` : label;
}

export function inTraining(run: RunView, key: "best" | "mean"): Line {
  const label = atLeast(`${key}, on ${gamesInWords(run.training_rules)}`, run.history.points.at(-1)?.saturated);
  return line(label, run, (point) => point[key]);
}

export function heldOut(name: string, run: RunView, key: "fitness" | "mean_lines"): Line {
  const { history, verdict, training_rules: rules, held_out_rules } = run;
  // The final test replaces a quick one of the same champion.
  const tests = [...history.probes.filter(({ pieces }) => pieces !== verdict?.pieces), ...(verdict ? [verdict] : [])];
  // A piece cap makes a count of lines too low, but does not affect a rate.
  const isCutShort = rules.mode === "research" && Boolean(tests.at(-1)?.capped);
  return {
    label: atLeast(`${name}, on ${gamesInWords(held_out_rules)}`, isCutShort),
    points: tests.map((test) => [test.pieces, test[key]]),
  };
}
