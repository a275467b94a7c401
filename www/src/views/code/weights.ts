// The weights of own code, as they are written in its source and as they are set in its spec.

import type { Span } from "../../code/syntax";
import { codePart } from "../../engine/code";
import { engine } from "../../engine/local";

export type Weights = Record<string, number>;
/** Values for the source, where a weight may be any expression. */
export type WeightTexts = Record<string, number | string>;

async function spansIn(source: string): Promise<Map<string, Span>> {
  const { Syntax } = await codePart<typeof import("../../code/part")>();
  return new Syntax(source).weights;
}

/** How each weight is written, such as `-1 / 3`. */
export async function writtenWeights(source: string): Promise<Record<string, string>> {
  return Object.fromEntries([...(await spansIn(source))].map(([name, { from, to }]) => [name, source.slice(from, to)]));
}

/** The edits that write weights into a source, from its end to its start. */
export async function weightEdits(source: string, weights: WeightTexts): Promise<(Span & { insert: string })[]> {
  const spans = await spansIn(source);
  const edits = Object.entries(weights).flatMap(([name, value]) => {
    const span = spans.get(name);
    return span ? { from: span.from, to: span.to, insert: String(value) } : [];
  });
  return edits.sort((a, b) => b.from - a.from);
}

export async function sourceWithWeights(source: string, weights: Weights): Promise<string> {
  if (Object.keys(weights).length === 0) return source;
  const edits = await weightEdits(source, weights);
  return edits.reduce((text, { from, to, insert }) => text.slice(0, from) + insert + text.slice(to), source);
}

export function specWithWeights(spec: string, weights: Weights): string {
  return [spec, ...Object.entries(weights).map(([name, value]) => `${name}=${value}`)].join(",");
}

/** The weights that a spec sets. The engine must have accepted the spec. */
export function weightsInSpec(spec: string): Weights {
  const weight = (setting: string) => {
    const [name = "", text = ""] = setting.split("=");
    return [name.trim(), engine.parseWeight(name, text)];
  };
  return Object.fromEntries(spec.split(",").slice(1).map(weight));
}

/** Those of `weights` that some code declares. It may have been edited since they were found. */
export function declaredIn(code: { weights: Weights }, weights: Weights): Weights {
  return Object.fromEntries(Object.entries(weights).filter(([name]) => Object.hasOwn(code.weights, name)));
}
