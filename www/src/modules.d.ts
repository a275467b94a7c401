// Modules that the bundler provides; see www/build/bundle.mjs. tsconfig.json names the generated ones.

/** The engine's wasm, deflated and in base64. */
declare module "virtual:wasm" {
  const packed: string;
  export default packed;
}

/** The name of the file beside site.js that has its engine, deflated. */
declare module "virtual:engine-file" {
  const name: string;
  export default name;
}

/** The network that plays matches, packed in the same way. */
declare module "virtual:models" {
  const packed: string[];
  export default packed;
}

/** The text of the worker's script. */
declare module "virtual:worker" {
  const source: string;
  export default source;
}

/** The text of a sandbox's worker, without the user's scripts. */
declare module "virtual:sandbox" {
  const source: string;
  export default source;
}

/** What the numbers of a list of moves stand for; see src/agents/code/move_list.rs. */
declare module "virtual:menu" {
  export const pieces: import("./engine/types").Piece[];
  export const featureCount: number;
  export function readFeatures(numbers: Float32Array, at: number): Record<string, number>;
}

/** The spec of the agent at each level of the ladder. */
declare module "virtual:level-agents" {
  const specs: string[];
  export default specs;
}

/** Importing it fills in `lent` of `engine/files.ts`. */
declare module "virtual:lending" {}

/** What the engine's `catalog()` returned when it was built. */
declare module "virtual:catalog" {
  const catalog: import("./engine/types").Catalog;
  export default catalog;
}

declare module "virtual:languages" {
  /** The name of each language but English, in that language, by its code. */
  const languages: Record<string, string>;
  export default languages;
}

declare module "virtual:trainers" {
  const trainers: import("./engine/types").Schema[];
  export default trainers;
}

declare module "virtual:handling" {
  const params: import("./engine/types").Param[];
  export default params;
}

declare module "gifenc" {
  type Colours = number[][];
  interface FrameOptions {
    palette?: Colours | undefined;
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }
  export function nearestColorIndex(palette: Colours, colour: number[]): number;
  export function quantize(rgba: Uint8ClampedArray, colours: number): number[][];
  export function applyPalette(rgba: Uint8ClampedArray, palette: number[][]): Uint8Array;
  export function GIFEncoder(): {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytes(): Uint8Array<ArrayBuffer>;
  };
}

declare module "*.css" {
  const text: string;
  export default text;
}

/** The package's version. */
declare const VERSION: string;

/** The build of the engine that the script carries. */
declare const ENGINE: "embed" | "lab";
