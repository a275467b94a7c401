// The controls of a network's run that the Train view and the Embed view share.

import type { Param, RunPlan } from "../../engine/types";
import { msg, t } from "../../engine/words";
import { choiceField, type OnChange, type Option } from "../../ui/forms/fields";

/** The engine takes it as the plan's `millions`. Its texts are keys, like those that the engine declares. */
export const BOARDS: Param = {
  key: "millions",
  label: msg("Boards (millions)").code,
  help: msg(
    "How many boards the network learns from. With two CPU cores, 1.5 million boards take about a minute, including tests.",
  ).code,
  kind: { type: "number", min: 0.01, max: 200 },
  default: "1.5",
};

const HEIGHTS = ["6", "8", "10"];

export function heightField(prefix: string, { settings, training_rules }: RunPlan, onChange: OnChange): unknown {
  const chosen = settings.rows === undefined ? "all" : String(training_rules.rows);
  const option = (rows: string): Option => [rows, rows === "all" ? t("Every height") : t("{rows} rows", { rows })];
  const options = [...new Set([...HEIGHTS, "all", chosen])].map(option);
  const help = t(
    "A network plays well only at the heights that it was trained on. Training for all heights needs about three times as many boards.",
  );
  return choiceField(`${prefix}-height`, t("Board height"), options, chosen, onChange, help);
}
