/** Takes what is on a canvas, frame after frame, and makes a file of it. */
export interface Encoder {
  add(): Promise<void>;
  finish(): Promise<Blob>;
  /** Releases what it holds, if it has not finished. */
  close(): void;
}
