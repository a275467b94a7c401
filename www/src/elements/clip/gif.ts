// Encodes a GIF. All frames share one table of colours, and each stores only the pixels that have changed.

import { GIFEncoder, nearestColorIndex } from "gifenc";
import type { Encoder } from "./encoder";
import type { Stage } from "./stage";

/** The last place in the table stands for "as in the frame before". */
const UNCHANGED = 255;
const KEEP_FRAME = 1;

/** The theme's colours, each in steps towards the background and the board's surface, for edges and faint shapes. */
function paletteOf({ colours, backdrop, context }: Stage): number[][] {
  const probe = document.createElement("canvas").getContext("2d", { willReadFrequently: true }) ?? context;
  const rgb = (colour: string) => {
    for (const fillStyle of [backdrop, colour]) Object.assign(probe, { fillStyle }).fillRect(0, 0, 1, 1);
    return [...probe.getImageData(0, 0, 1, 1).data.slice(0, 3)];
  };
  const inks = colours.map(rgb);
  const grounds = inks.slice(0, 2);
  const steps = Math.floor((UNCHANGED / inks.length - 1) / grounds.length);
  const blends = (ink: number[], ground: number[]) =>
    Array.from({ length: steps }, (_, step) =>
      ground.map((from, channel) => Math.round(from + (((ink[channel] ?? 0) - from) * (step + 1)) / (steps + 1))),
    );
  return [...inks, ...inks.flatMap((ink) => grounds.flatMap((ground) => blends(ink, ground)))];
}

export function gifEncoder(stage: Stage, framesPerSecond: number): Encoder {
  const { context } = stage;
  const { width, height } = context.canvas;
  const colours = paletteOf(stage);
  const table = Array.from({ length: UNCHANGED + 1 }, (_, index) => colours[index] ?? [0, 0, 0]);
  const known = new Map<number, number>();
  const onShow = new Uint8Array(width * height).fill(UNCHANGED);
  let before: Uint32Array | undefined;
  const gif = GIFEncoder();
  return {
    async add() {
      const { data } = context.getImageData(0, 0, width, height);
      const pixels = new Uint32Array(data.buffer);
      const changes = new Uint8Array(pixels.length).fill(UNCHANGED);
      for (let at = 0; at < pixels.length; at++) {
        const pixel = pixels[at] as number;
        if (pixel === before?.[at]) continue;
        let index = known.get(pixel);
        if (index === undefined) {
          index = nearestColorIndex(colours, [...data.subarray(4 * at, 4 * at + 3)]);
          known.set(pixel, index);
        }
        if (index !== onShow[at]) changes[at] = index;
        onShow[at] = index;
      }
      gif.writeFrame(changes, width, height, {
        palette: before ? undefined : table,
        delay: 1000 / framesPerSecond,
        transparent: before !== undefined,
        transparentIndex: UNCHANGED,
        dispose: KEEP_FRAME,
      });
      before = pixels;
    },
    async finish() {
      gif.finish();
      return new Blob([gif.bytes()], { type: "image/gif" });
    },
    close() {},
  };
}
