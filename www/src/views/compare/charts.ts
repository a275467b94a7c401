// The results of a comparison, as pictures.

import { html, nothing } from "lit";
import type { ComparisonPlan, SweepPlan } from "../../engine/types";
import { featureLabel } from "../../ui/format";
import { type Line, plot } from "../../ui/plot";
import { GOALS } from "./goals";
import { type AgentResult, conditions, isCapped } from "./results";

/** A sweep whose values span more than this ratio is plotted on a log scale. */
const LOG_RATIO = 20;

function survivalPlot(plan: ComparisonPlan, results: AgentResult[]): unknown {
  const line = ({ name, strength }: AgentResult): Line => ({
    label: strength?.evidence.type === "estimated" ? `${name} (estimated)` : name,
    points: strength?.survival ?? [],
  });
  const title = `Share of games still alive (${conditions(plan)})`;
  return plot({ title, xLabel: "lines", lines: results.map(line), logX: true }, false);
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
  return html`<figure class="means" aria-hidden="true">
    <figcaption class="hint">
      ${GOALS[goal].heading}, with 95% intervals. ${goal === "dig" ? "Shorter" : "Longer"} is better.
    </figcaption>
    ${known.map(bar)}
  </figure>`;
}

export function comparisonPlot(plan: ComparisonPlan, results: AgentResult[]): unknown {
  return plan.goal === "survive" ? survivalPlot(plan, results) : bars(plan, results);
}

export function sweepPlot(plan: ComparisonPlan, results: AgentResult[], { key, values }: SweepPlan): unknown {
  const known = values.flatMap((value, index) => {
    const strength = results[index]?.strength;
    return strength ? { value, ...strength } : [];
  });
  const caveat = known.some(isCapped) ? " (at least, where capped)" : "";
  const line: Line = {
    label: `${GOALS[plan.goal].heading.toLowerCase()}${caveat}, with 95% intervals`,
    points: known.map(({ value, mean }) => [value, mean]),
    intervals: known.map(({ ci95: [low, high] }) => [low, high ?? Infinity]),
  };
  const others = values.filter((value) => value !== 0);
  const least = Math.min(...others);
  const logX = least > 0 && Math.max(...others) > LOG_RATIO * least;
  const xLabel = featureLabel(key);
  const title = `Strength against ${xLabel} (${conditions(plan)})`;
  return plot({ title, xLabel, lines: [line], logX, xMarks: values }, false);
}
