// Compiles the engine for the browser, once for each set of features. Run by itself, it has Clippy check them.

import { cpSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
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

/**
 * `flags` are for rustc, and `passes` are for wasm-opt, whose -O3 takes three times as long as -O1 and saves 1% more.
 * The first engine is the quickest to build.
 */
const ENGINES = [
  { name: "formats", features: "formats", flags: ["-Copt-level=s"], passes: ["-O1"] },
  { name: "lab", features: "lab", flags: [], passes: ["-O1"] },
  { name: "modern", features: "modern", flags: FOR_SIZE, passes: ["-O3"] },
  { name: "embed", features: "", flags: FOR_SIZE, passes: ["-O3", "-Oz"] },
];
const folderOf = ({ name }) => `target/${name}`;

function cargo(command, folder, features, ...args) {
  // Panic messages name source files, which must not give away where the build ran.
  const cargoHome = process.env.CARGO_HOME || join(homedir(), ".cargo");
  const flags = ["-Ctarget-feature=+simd128", `--remap-path-prefix=${cargoHome}=`];
  const library = ["--locked", "--lib", "--target", WASM_TARGET, "--profile", "wasm", "--no-default-features"];
  return run("cargo", [command, ...library, "--features", features, "--target-dir", folder, ...args], {
    env: { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") },
  });
}

const changedAt = (file) => statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function compile(engine) {
  return cargo("rustc", folderOf(engine), engine.features, "--crate-type", "cdylib", "--", ...engine.flags);
}

/** wasm-bindgen ends the name of each import with a hash, which does not compress. A number as long does. */
function numberImports(files) {
  const hashes = [];
  const numbered = (_, name, hash) => {
    if (!hashes.includes(hash)) hashes.push(hash);
    return name + `${hashes.indexOf(hash)}`.padStart(hash.length, "0");
  };
  for (const file of files) {
    writeFileSync(file, readFileSync(file, "latin1").replace(/(__wbg_\w+?_)([0-9a-f]{16})/g, numbered), "latin1");
  }
}

async function bind(engine) {
  const out = `target/engine/${engine.name}`;
  const [raw, optimised] = [`${folderOf(engine)}/${WASM_TARGET}/wasm/stacklab.wasm`, `${out}/engine.wasm`];
  if (changedAt(optimised) > changedAt(raw)) return;
  await run(join(".tools", "bindgen", "debug", "stacklab-bindgen"), [raw, out]);
  numberImports([`${out}/stacklab_bg.wasm`, `${out}/stacklab.js`]);
  await run(process.execPath, [
    "node_modules/binaryen/bin/wasm-opt",
    ...engine.passes,
    "--strip-producers",
    `${out}/stacklab_bg.wasm`,
    "-o",
    optimised,
  ]);
}

/** Builds each into target/engine/NAME. One engine keeps only one core busy, so they are built side by side. */
export async function buildEngines() {
  const [first, ...others] = ENGINES;
  const bindgen = ["--locked", "--manifest-path", "tools/bindgen/Cargo.toml", "--target-dir", ".tools/bindgen"];
  await Promise.all([run("cargo", ["build", ...bindgen]), compile(first)]);
  // The engines have most dependencies in common, so the others start from a copy of the first's.
  for (const folder of others.map(folderOf).filter((folder) => !existsSync(folder))) {
    cpSync(folderOf(first), folder, { recursive: true, preserveTimestamps: true });
  }
  await Promise.all([bind(first), ...others.map((engine) => compile(engine).then(() => bind(engine)))]);
}

// Between them, the engines with no feature and with all features have the whole source.
if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const features of ["", "lab"]) await cargo("clippy", folderOf(ENGINES[0]), features, "--", "-D", "warnings");
}
