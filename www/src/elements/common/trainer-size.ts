// The height of <stack-lab-trainer>. stacklab.js includes this, to reserve the space before the tag's part loads.

const FIGURES = "curve champion step weights table members";

export type FigureName = "curve" | "champion" | "step" | "weights" | "table" | "members";

/** From this width, without the padding, the figures are in two columns. */
export const TWO_COLUMNS_FROM = 616;

/** The words of its `show` attribute, in their order. */
export function trainerParts(tag: Element): string[] {
  const show = tag.getAttribute("show")?.trim().toLowerCase() || "transport step curve champion";
  return [...new Set(show.replace(/\ball\b/, `transport ${FIGURES}`).match(/[^\s,+]+/g))];
}

export function isFigure(name: string): name is FigureName {
  return FIGURES.split(" ").includes(name);
}

/** `width` is the tag's own. The sizes are those of run-figures.css, within a padding of 12. */
export function trainerHeight(tag: Element, width: number): string {
  const parts = trainerParts(tag);
  const rows = Math.ceil(parts.filter(isFigure).length / (width - 24 < TWO_COLUMNS_FROM ? 1 : 2));
  return `${24 + 384 * rows + (parts.includes("transport") ? 76 : 0)}px`;
}
