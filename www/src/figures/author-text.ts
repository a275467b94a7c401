// An author's own title or caption for a tag's figures.

/**
 * A figure's title or caption, as the `figure-title` or `figure-caption` of `tag` leaves it. Text replaces that of the
 * tag's first figure, and an empty value hides that of every figure. The answer is empty if it is hidden.
 */
export function authorText(tag: Element, kind: "title" | "caption", own: string, isFirst: boolean): string {
  const text = tag.getAttribute(`figure-${kind}`)?.trim();
  return text === "" || (text && isFirst) ? text : own;
}
