// The plots of how a run's weights and gauges have moved, and of several runs laid over each other.

import { html, nothing } from "lit";
import type { RunView } from "../../engine/types";
import { heldOut, line } from "../../figures/learning/lines";
import { RATES } from "../../figures/learning/wording";
import type { SavedFile } from "../../store/players";
import { featureLabel } from "../../ui/format";
import { plot } from "../../ui/plot";

const xLabel = "pieces spent";
const BOARDS_LABEL = "boards learnt from";

export function runCharts(run: RunView): unknown {
  if (run.network) {
    const lines = [{ label: "Distance from guess to target, in log risk", points: run.network.errors }];
    return plot({ title: "The network's mean error", xLabel: BOARDS_LABEL, lines });
  }
  const weights = run.weight_names.map((name, index) => line(featureLabel(name), run, ({ weights }) => weights[index]));
  const gauges = [
    line("Temperature", run, ({ gauges }) => gauges.temperature),
    line("Share of changes accepted", run, ({ gauges }) => gauges.acceptance),
    line("Spread of the population", run, ({ gauges }) => gauges.spread),
  ].filter(({ points }) => points.length > 0);
  return html`${plot({ title: "The champion's weights", xLabel, lines: weights })}
    <div class="cards">
      ${gauges.map((gauge) => plot({ title: gauge.label, xLabel, lines: [gauge] }))}
    </div>`;
}

/** One plot for each mode, and one for networks, since their figures do not compare. */
export function overlay(entries: SavedFile[]): unknown {
  const kindOf = (run: RunView | null) => (run?.network ? "network" : run?.training_rules.mode);
  return [...new Set(entries.map(({ run }) => kindOf(run)))].map((kind) => {
    const rate = kind && kind !== "network" && RATES[kind];
    const lines = entries.flatMap(({ name, run }) =>
      run && kindOf(run) === kind ? heldOut(name, run, rate ? "fitness" : "mean_lines") : [],
    );
    const title = `Held-out ${rate || "lines"}, run against run`;
    return lines.length > 0
      ? plot({ title, xLabel: kind === "network" ? BOARDS_LABEL : xLabel, lines, logY: !rate })
      : nothing;
  });
}
