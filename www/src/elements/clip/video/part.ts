// The part that encodes a video, with WebCodecs. It is apart from `clip`, so that a GIF needs no muxer.

import {
  BufferTarget,
  CanvasSource,
  getFirstEncodableVideoCodec,
  Mp4OutputFormat,
  Output,
  WebMOutputFormat,
} from "mediabunny";
import { refusal } from "../../../engine/words";
import type { Encoder } from "../encoder";

/** Enough for sharp text and thin lines. */
const BITS_PER_PIXEL = 0.2;

export async function videoEncoder(canvas: HTMLCanvasElement, frameRate: number): Promise<Encoder> {
  const { width, height } = canvas;
  const bitrate = Math.ceil(BITS_PER_PIXEL * width * height * frameRate);
  const codec = await getFirstEncodableVideoCodec(["avc", "vp9", "vp8"], { width, height, bitrate });
  if (!codec) {
    throw isSecureContext
      ? refusal("This browser cannot encode a video. Choose GIF instead.")
      : refusal("Only a page on https can encode a video. Choose GIF instead.");
  }
  const format = codec === "avc" ? new Mp4OutputFormat({ fastStart: "in-memory" }) : new WebMOutputFormat();
  const output = new Output({ format, target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, bitrate });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  let frames = 0;
  return {
    add: () => source.add(frames++ / frameRate, 1 / frameRate),
    async finish() {
      await output.finalize();
      return new Blob([output.target.buffer as ArrayBuffer], { type: format.mimeType });
    },
    close() {
      if (output.state === "started") output.cancel().catch(() => {});
    },
  };
}
