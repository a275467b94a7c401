// How large a tag can be drawn in a window.

/** A tag is laid out at the window's size divided by `scale`, and then drawn `scale` times as large. */
export interface Fit {
  scale: number;
  boardHeight: number;
}

/** A tag is enlarged only while it keeps this much room, in pixels before scaling. At this width it has two columns. */
const ROOM = { width: 640, height: 500 };
const NARROWEST = 280;
const LOWEST_BOARD = 160;
const SMALLEST_SCALE = 0.1;
const SCALE_STEP = 0.96;

/** The largest text with which everything fits, and then the highest board. `heightAt` measures before scaling. */
export function largestFit(width: number, height: number, heightAt: (fit: Fit) => number): Fit {
  const fits = (fit: Fit) => heightAt(fit) * fit.scale <= height;
  // Larger text may not take more than half of the height from the board.
  const lowestBoard = (scale: number) => Math.max(LOWEST_BOARD, scale > 1 ? Math.floor(height / scale / 2) : 0);
  let scale = Math.min(width / NARROWEST, Math.max(1, Math.min(width / ROOM.width, height / ROOM.height)));
  while (scale > SMALLEST_SCALE && !fits({ scale, boardHeight: lowestBoard(scale) })) {
    scale = scale > 1 ? Math.max(1, scale * SCALE_STEP) : scale * SCALE_STEP;
  }
  let [low, high] = [lowestBoard(scale), Math.ceil(height / scale)];
  while (high - low > 1) {
    const boardHeight = Math.floor((low + high) / 2);
    if (fits({ scale, boardHeight })) low = boardHeight;
    else high = boardHeight;
  }
  return { scale, boardHeight: low };
}
