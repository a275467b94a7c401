// The plots of how a run's weights and gauges have moved, and of several runs laid over each other.

import { html, nothing } from "lit";
import type { RunView } from "../../engine/types";
import { t } from "../../engine/words";
import { heldOut, line } from "../../figures/learning/lines";
import type { SavedFile } from "../../store/players";
import { featureLabel } from "../../ui/format";
import { plot } from "../../ui/plot";

function overlayTitle(kind: string | undefined): string {
  if (kind === "modern") return t("Runs compared: attack per piece in tests");
  return kind === "cheese"
    ? t("Runs compared: rows dug per piece in tests")
    : t("Runs compared: lines per game in tests");
}

export function runCharts(run: RunView): unknown {
  if (run.network) {
    const lines = [{ label: t("Gap between the guess and the target (log of risk)"), points: run.network.errors }];
    return plot({ title: t("The network's mean error"), xLabel: t("boards learnt from"), lines });
  }
  const xLabel = t("pieces played in training");
  const weights = run.weight_names.map((name, index) => line(featureLabel(name), run, ({ weights }) => weights[index]));
  const gauges = [
    line(t("Temperature"), run, ({ gauges }) => gauges.temperature),
    line(t("Share of changes accepted"), run, ({ gauges }) => gauges.acceptance),
    line(t("Spread of the population"), run, ({ gauges }) => gauges.spread),
  ].filter(({ points }) => points.length > 0);
  return html`${plot({ title: t("The champion's weights"), xLabel, lines: weights })}
    <div class="cards">
      ${gauges.map((gauge) => plot({ title: gauge.label, xLabel, lines: [gauge] }))}
    </div>`;
}

/** One plot for each mode, and one for networks, since their figures do not compare. */
export function overlay(entries: SavedFile[]): unknown {
  const kindOf = (run: RunView | null) => (run?.network ? "network" : run?.training_rules.mode);
  return [...new Set(entries.map(({ run }) => kindOf(run)))].map((kind) => {
    const isRate = kind === "modern" || kind === "cheese";
    const lines = entries.flatMap(({ name, run }) =>
      run && kindOf(run) === kind ? heldOut(name, run, isRate ? "fitness" : "mean_lines") : [],
    );
    const xLabel = kind === "network" ? t("boards learnt from") : t("pieces played in training");
    return lines.length > 0 ? plot({ title: overlayTitle(kind), xLabel, lines, logY: !isRate }) : nothing;
  });
}
