// Modules that the bundler provides; see www/build/bundle.mjs.

/** The JavaScript that wasm-bindgen made for the engine being bundled. */
declare module "virtual:bindings" {
  export function initSync(options: { module: WebAssembly.Module }): { memory: WebAssembly.Memory };
}

/** The engine's wasm, deflated and in base64. */
declare module "virtual:wasm" {
  const packed: string;
  export default packed;
}

/** The text of the worker's script. */
declare module "virtual:worker" {
  const source: string;
  export default source;
}

/** What the engine's `catalog()` returned when it was built. */
declare module "virtual:catalog" {
  const catalog: import("./engine/types").Catalog;
  export default catalog;
}

declare module "*.css" {
  const text: string;
  export default text;
}

/** The package's version. */
declare const VERSION: string;
