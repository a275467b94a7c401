// A slider for each weight.

import catalog from "virtual:catalog";
import type { Description, PerFeature } from "../../engine/types";
import { t } from "../../engine/words";
import { featureLabel } from "../format";
import { field, fold, type OnChange } from "./fields";
import type { Scale } from "./scale";

const REACH = 40;
/** Fine near zero, where most weights lie. */
const scale: Scale = {
  value: (at) => REACH * (2 * at - 1) * Math.abs(2 * at - 1),
  position: (value) => (1 + Math.sign(value) * Math.sqrt(Math.abs(value) / REACH)) / 2,
};

export function weightField(
  prefix: string,
  name: string,
  weight: number | undefined,
  onChange: OnChange,
  { label = featureLabel(name), help = catalog.features[name] ?? "" } = {},
): unknown {
  const kind = { type: "number", min: -REACH, max: REACH } as const;
  const param = { key: name, label, help, kind, default: "0" };
  return field(prefix, param, weight, onChange, scale);
}

/** Every weight of a spec, with the modern ones and those for high stacks if it has any. */
export function weightFields(
  prefix: string,
  spec: Description | undefined,
  set: (key: string, text: string) => unknown,
): unknown[] {
  const sliders = (keyPrefix: string, weights?: PerFeature<number>) =>
    Object.keys(catalog.features).map((name) =>
      weightField(prefix + keyPrefix, name, weights?.[name], (text) => set(keyPrefix + name, text)),
    );
  const modern = Object.entries(spec?.modern_weights ?? {}).map(([name, [weight, help]]) =>
    weightField(prefix, name, weight, (text) => set(name, text), { help }),
  );
  const [above, high] = spec?.high ?? [];
  return [
    modern,
    sliders("", spec?.weights),
    high && fold(t("When the stack is over {rows} rows", { rows: above }), sliders("high_", high)),
  ];
}
