// The results of a comparison, as pictures.

import { html, nothing } from "lit";
import type { ComparisonPlan } from "../../engine/types";
import { t } from "../../engine/words";
import { type Line, plot } from "../../ui/plot";
import { GOALS } from "./goals";
import { type AgentResult, conditions, isCapped } from "./results";

/** A sweep whose values span more than this ratio is plotted on a log scale. */
const LOG_RATIO = 20;

function survivalPlot(plan: ComparisonPlan, results: AgentResult[]): unknown {
  const line = ({ name, strength }: AgentResult): Line => ({
    label: strength?.evidence.type === "estimated" ? t("{name} (estimated)", { name }) : name,
    points: strength?.survival ?? [],
  });
  const title = t("Share of games not yet lost ({conditions})", { conditions: conditions(plan) });
  return plot({ title, xLabel: t("axis::lines"), lines: results.map(line), logX: true }, false);
}

/** A bar for each mean, with its interval across the end. The table says the same in words. */
function bars({ goal }: ComparisonPlan, results: AgentResult[]): unknown {
  const known = results.flatMap(({ name, strength }) => (strength ? { name, ...strength } : []));
  if (known.length === 0) return nothing;
  // An interval from a game or two is far wider than any bar, and is cut off.
  const longest = Math.max(
    ...known.map(({ mean, ci95 }) => Math.min(ci95[1] ?? Infinity, 1.5 * mean)),
    Number.MIN_VALUE,
  );
  const share = (value: number) => `${100 * Math.min(1, value / longest)}%`;
  const bar = ({ name, mean, ci95: [low, high] }: (typeof known)[number]) => html`<span>${name}</span>
    <span class="mean" .style=${`--mean: ${share(mean)}; --low: ${share(low)}; --high: ${share(high ?? Infinity)}`}></span>`;
  const measure = GOALS[goal].heading;
  const caption =
    goal === "dig"
      ? t("{measure}, with 95% intervals. Shorter is better.", { measure })
      : t("{measure}, with 95% intervals. Longer is better.", { measure });
  return html`<figure class="means" aria-hidden="true">
    <figcaption class="hint">${caption}</figcaption>
    ${known.map(bar)}
  </figure>`;
}

export function comparisonPlot(plan: ComparisonPlan, results: AgentResult[]): unknown {
  return plan.goal === "survive" ? survivalPlot(plan, results) : bars(plan, results);
}

export function sweepPlot(plan: ComparisonPlan, results: AgentResult[], values: number[], xLabel: string): unknown {
  const known = values.flatMap((value, index) => {
    const strength = results[index]?.strength;
    return strength ? { value, ...strength } : [];
  });
  const measure = GOALS[plan.goal].heading;
  const line: Line = {
    label: known.some(isCapped)
      ? t("{measure}, with 95% intervals (a lower bound where games reached the piece cap)", { measure })
      : t("{measure}, with 95% intervals", { measure }),
    points: known.map(({ value, mean }) => [value, mean]),
    intervals: known.map(({ ci95: [low, high] }) => [low, high ?? Infinity]),
  };
  const others = values.filter((value) => value !== 0);
  const least = Math.min(...others);
  const logX = least > 0 && Math.max(...others) > LOG_RATIO * least;
  const title = t("Strength for each value of {parameter} ({conditions})", {
    parameter: xLabel,
    conditions: conditions(plan),
  });
  return plot({ title, xLabel, lines: [line], logX, xMarks: values }, false);
}
