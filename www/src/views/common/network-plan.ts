// The controls of a network's run that the Train view and the Embed view share.

import type { Param, RunPlan } from "../../engine/types";
import { choiceField, type OnChange, type Option } from "../../ui/forms/fields";

/** The engine takes it as the plan's `millions`. */
export const BOARDS: Param = {
  key: "millions",
  label: "Boards (millions)",
  help: "On two cores, 1.5 million boards take about a minute with their tests.",
  kind: { type: "number", min: 0.01, max: 200 },
  default: "1.5",
};

const HEIGHTS = ["6", "8", "10"];

export function heightField(prefix: string, { settings, training_rules }: RunPlan, onChange: OnChange): unknown {
  const chosen = settings.rows === undefined ? "all" : String(training_rules.rows);
  const option = (rows: string): Option => [rows, rows === "all" ? "Every height" : `${rows} rows`];
  const options = [...new Set([...HEIGHTS, "all", chosen])].map(option);
  const help =
    "A network plays well only on the heights that it has learnt. Every height takes about three times as many boards.";
  return choiceField(`${prefix}-height`, "Board height", options, chosen, onChange, help);
}
