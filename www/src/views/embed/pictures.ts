// A game as a PNG or an animated GIF, for hosts that allow no script and no frame.

import { applyPalette, GIFEncoder, quantize } from "gifenc";
import { sandboxFor } from "../../engine/code";
import { sharedPool } from "../../engine/pool";
import { withObject } from "../../engine/retry";
import type { GameSettings, GameView, Report, Settings } from "../../engine/types";
import { type Palette, paint } from "../../ui/board/paint";
import { landingScene, type Scene, SKY, WIDTH } from "../../ui/board/scene";
import { counted } from "../../ui/format";
import { sleep } from "../../ui/motion";

/** Sizes are in pixels. */
const PNG = { cell: 48 };
const GIF = { cell: 20, colours: 64, pieces: 40, framesPerPiece: 6, frameMs: 50, lastFrameMs: 1500 };
/** A board with every piece's colour on it, which gives one table of colours for all of a GIF's frames. */
const SWATCH = ["IOTSZJL#.."];

class FrameRenderer {
  readonly context: CanvasRenderingContext2D;

  constructor(
    rows: number,
    private cell: number,
    private palette: Palette,
  ) {
    // One more row, for the caption.
    const canvas = Object.assign(document.createElement("canvas"), {
      width: WIDTH * cell,
      height: (rows + SKY + 1) * cell,
    });
    const context = canvas.getContext("2d", { willReadFrequently: true });
    if (!context) throw new Error("This browser cannot draw the picture.");
    this.context = context;
  }

  draw(scene: Scene, { lines, pieces }: Pick<Report, "lines" | "pieces">): Uint8ClampedArray {
    const { context, cell, palette } = this;
    const { width, height } = context.canvas;
    context.globalCompositeOperation = "source-over";
    context.clearRect(0, 0, width, height);
    paint(context, scene, palette);
    Object.assign(context, {
      fillStyle: palette("muted"),
      font: `${cell / 2}px system-ui, sans-serif`,
      textAlign: "center",
      textBaseline: "middle",
    });
    context.fillText(`${counted(lines, "line")} from ${counted(pieces, "piece")}`, width / 2, height - cell / 2);
    Object.assign(context, { fillStyle: palette("background"), globalCompositeOperation: "destination-over" });
    context.fillRect(0, 0, width, height);
    return context.getImageData(0, 0, width, height).data;
  }
}

export async function png({ rules: { rows }, state }: GameView, palette: Palette): Promise<Blob> {
  const renderer = new FrameRenderer(rows, PNG.cell, palette);
  renderer.draw({ rows, board: state.board }, state);
  const blob = await new Promise<Blob | null>((resolve) => renderer.context.canvas.toBlob(resolve));
  if (!blob) throw new Error("This browser cannot save the picture.");
  return blob;
}

/** The turn that a record starts from, and those after each of its next pieces. */
async function firstTurns(record: Settings, signal: AbortSignal): Promise<GameView[]> {
  const pool = (await sandboxFor(record.agent)) ?? sharedPool;
  const open = () => pool.open("Watch", record);
  return withObject(open, async (watch) => {
    let { game } = await watch.call("view");
    const turns = [game];
    while (turns.length <= GIF.pieces && !game.ending) {
      signal.throwIfAborted();
      const { pieces } = game.state;
      game = (await watch.call("advance", pieces, pieces + 1)).game;
      if (game.state.pieces > pieces) turns.push(game);
    }
    return turns;
  });
}

/** The first pieces of the embedded game. */
export async function gif({ record, rules }: GameSettings, palette: Palette, signal: AbortSignal): Promise<BlobPart> {
  const { rows } = rules;
  const renderer = new FrameRenderer(rows, GIF.cell, palette);
  const { width, height } = renderer.context.canvas;
  const colours = quantize(renderer.draw({ rows, board: SWATCH }, { lines: 0, pieces: 0 }), GIF.colours);
  const encoder = GIFEncoder();
  let isFirst = true;
  const add = async (scene: Scene, state: Report, delay: number) => {
    const pixels = applyPalette(renderer.draw(scene, state), colours);
    encoder.writeFrame(pixels, width, height, isFirst ? { palette: colours, delay } : { delay });
    isFirst = false;
    await sleep(0);
    signal.throwIfAborted();
  };
  const turns = await firstTurns(record, signal);
  for (const [index, { state }] of turns.entries()) {
    const landing = turns[index + 1]?.landing;
    const poses = turns[index + 1]?.modern?.arrival?.poses;
    if (!landing) await add({ rows, board: state.board }, state, GIF.lastFrameMs);
    for (let frame = 1; landing && frame <= GIF.framesPerPiece; frame++) {
      await add(landingScene(rows, landing, frame / GIF.framesPerPiece, poses), state, GIF.frameMs);
    }
  }
  encoder.finish();
  return encoder.bytes();
}
