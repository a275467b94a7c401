// The rules that decide the size of a <stack-lab>, guessed from its attributes before the engine has checked them.

import catalog from "virtual:catalog";
import type { Rules, Settings } from "../../engine/types";
import { isOn } from "../../ui/settings";

/** The rules that decide how much room the game takes. */
export type SizeRules = Pick<Rules, "rows" | "preview" | "hold">;

const MODERN = { rows: 20, preview: 5 };

export function sizeRules(settings: Settings): SizeRules {
  const size = (key: string) => {
    const rule = catalog.rules.find((rule) => rule.key === key);
    const value = Math.floor(Number(settings[key]));
    const fits = rule && "min" in rule.kind && value >= rule.kind.min && value <= rule.kind.max;
    return fits ? value : Number(rule?.default);
  };
  if (/modern|cheese/i.test(settings.mode ?? "")) {
    return {
      rows: MODERN.rows,
      preview: "preview" in settings ? size("preview") : MODERN.preview,
      hold: isOn(settings.hold ?? ""),
    };
  }
  return { rows: size("rows"), preview: size("preview"), hold: isOn(settings.hold) || "held" in settings };
}
