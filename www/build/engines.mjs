// Compiles the engine for the browser, once for each set of features. Run by itself, it has Clippy check each.

import { cpSync, existsSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { run, WASM_TARGET } from "./tools.mjs";

// Inlining little but what asks for it saves the embed 25 KB. Optimising for size would halve the kernel's speed.
const FOR_SIZE = [
  "-Cllvm-args=-inline-threshold=10",
  "-Cllvm-args=-inlinehint-threshold=100",
  "-Cllvm-args=-unroll-runtime=false",
  "-Cllvm-args=-unroll-allow-peeling=false",
  "-Cllvm-args=-enable-nontrivial-unswitch=false",
  "-Cllvm-args=-jump-threading-threshold=1",
  "-Cllvm-args=-tail-dup-size=1",
  "-Cno-vectorize-loops",
];

/** `flags` are for rustc. */
const ENGINES = [
  { name: "embed", features: "", flags: FOR_SIZE },
  { name: "formats", features: "formats", flags: ["-Copt-level=s"] },
  { name: "modern", features: "modern", flags: FOR_SIZE },
  { name: "lab", features: "lab", flags: [] },
];
const FIRST_FOLDER = `target/${ENGINES[0].name}`;

function cargo(command, folder, features, ...args) {
  // Panic messages name source files, which must not give away where the build ran.
  const cargoHome = process.env.CARGO_HOME || join(homedir(), ".cargo");
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${cargoHome}=`];
  const library = ["--locked", "--lib", "--target", WASM_TARGET, "--profile", "wasm", "--no-default-features"];
  run("cargo", [command, ...library, "--features", features, "--target-dir", folder, ...args], {
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
  });
}

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function buildEngine({ name, features, flags }) {
  const [folder, out] = [`target/${name}`, `target/engine/${name}`];
  // The engines have most dependencies in common, so the others start from a copy of the first's.
  if (folder !== FIRST_FOLDER && !existsSync(folder)) {
    cpSync(FIRST_FOLDER, folder, { recursive: true, preserveTimestamps: true });
  }
  cargo("rustc", folder, features, "--crate-type", "cdylib", "--", ...flags);
  const [raw, optimised] = [`${folder}/${WASM_TARGET}/wasm/stacklab.wasm`, `${out}/engine.wasm`];
  if (changedAt(optimised) > changedAt(raw)) return;
  run(join(".tools", "bindgen", "debug", "stacklab-bindgen"), [raw, out]);
  run(process.execPath, ["node_modules/binaryen/bin/wasm-opt", "-O3", `${out}/stacklab_bg.wasm`, "-o", optimised]);
}

/** Builds each into target/engine/NAME. */
export function buildEngines() {
  run("cargo", ["build", "--locked", "--manifest-path", "tools/bindgen/Cargo.toml", "--target-dir", ".tools/bindgen"]);
  for (const engine of ENGINES) buildEngine(engine);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const { features } of ENGINES) cargo("clippy", FIRST_FOLDER, features, "--", "-D", "warnings");
}
