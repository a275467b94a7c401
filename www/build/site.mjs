// Builds dist/ from a fresh checkout. It needs no shell, since npm runs it on Windows too.

import { buildEngines } from "./engines.mjs";
import { setUpTools } from "./tools.mjs";

await setUpTools();
await buildEngines();
// The bundler imports packages, which are there only now.
await import("./bundle.mjs");
