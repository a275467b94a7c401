// The values that cross from Rust. `./build.sh types` generates them, with their documentation.

export type * from "virtual:types";

/** `[x, y]`, from the left and from the floor. */
export type Cell = [x: number, y: number];
/** Settings by the names that attributes and links share. */
export type Settings = Record<string, string>;
/** Changes to settings. `undefined` removes one. */
export type Changes = Record<string, string | undefined>;

/** Everything that the engine exports. The embed's build has only what watching a game needs. */
export type Bindings = typeof import("virtual:bindings");

/** A build of the engine, as a script carries it. */
export interface Build {
  /** Its wasm, deflated and in base64. */
  wasm: string;
  /** Its wasm as it is, in place of `wasm`, if that comes from a file of its own. */
  bytes?: Promise<ArrayBuffer>;
  /** The text of its worker's script. */
  worker: string;
  /** The name of a file beside the script that is that worker too, if it is not the script's own. */
  file?: string;
}
