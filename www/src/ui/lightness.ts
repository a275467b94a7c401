/** A computed CSS colour's lightness and opacity, each from 0 to 1. A computed colour keeps its colour space. */
export function lightnessOf(colour: string): [lightness: number, opacity: number] {
  // A channel is a number or `none`.
  const channels = colour.match(/[( ][-\d.n][^ ,)]*/g)?.map((text) => Number(text.slice(1)) || 0);
  const [first = 0, second = 0, third = 0, opacity = 1] = channels ?? [];
  const luma = 0.3 * first + 0.6 * second + 0.1 * third;
  // In order: oklab() and oklch(), lab() and lch(), rgb() and rgba(), and color().
  return [{ o: first, l: first / 100, r: luma / 255 }[colour.charAt(0)] ?? luma, opacity];
}
