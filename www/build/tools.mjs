// Installs what a build needs into .tools/ and node_modules/.
// It imports no package, since none may be installed yet.

import { spawn, spawnSync } from "node:child_process";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { delimiter, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const WASM_TARGET = "wasm32-unknown-unknown";
const CONDA_RUST = "1.96.0";
const OWN_RUST = resolve(".tools/rust");
const INSTALLED_LOCK = "node_modules/.installed-lock";

function fail(message, status = 1) {
  console.error(`Cannot build Stacklab: ${message}`);
  process.exit(status);
}

/** Runs a program, and ends the build if it fails. All that it prints goes to the standard error. */
export function run(program, args, options) {
  return new Promise((resolve) => {
    const child = spawn(program, args, { stdio: ["ignore", 2, 2], ...options });
    child.on("error", (error) => fail(`${program} did not start: ${error.message}`));
    child.on("exit", (status) => (status === 0 ? resolve() : fail(`${program} failed`, status ?? 1)));
  });
}

/** What a program prints, unless it fails or is not installed. */
function outputOf(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

const hasWasmTarget = () => existsSync(outputOf("rustc", "--print", "target-libdir", "--target", WASM_TARGET) ?? "");

async function setUpRust() {
  // That is where conda puts a package's programs.
  const programs = resolve(OWN_RUST, process.platform === "win32" ? "Library/bin" : "bin");
  if (outputOf(resolve(programs, "cargo"), "--version") === undefined) {
    if (!hasWasmTarget()) outputOf("rustup", "target", "add", WASM_TARGET);
    if (hasWasmTarget()) return;
    if (outputOf("micromamba", "--version") === undefined) {
      fail(`it needs Rust with the ${WASM_TARGET} target. Install rustup (https://rustup.rs) or micromamba.`);
    }
    console.error(`Installing Rust ${CONDA_RUST} with the wasm target into .tools/rust`);
    const packages = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`];
    await run("micromamba", ["create", "-y", "-q", "-p", OWN_RUST, "-c", "conda-forge", ...packages]);
  }
  process.env.PATH = programs + delimiter + process.env.PATH;
}

async function setUpPackages() {
  if (existsSync(INSTALLED_LOCK) && readFileSync(INSTALLED_LOCK).equals(readFileSync("package-lock.json"))) return;
  // The package's `prepare` script is this build, perhaps for a project that installs without its dev tools.
  // On Windows npm is a batch file, which only a shell can start.
  await run("npm ci --ignore-scripts --include=dev --no-audit --no-fund", [], { shell: true });
  cpSync("package-lock.json", INSTALLED_LOCK);
}

export const setUpTools = () => Promise.all([setUpRust(), setUpPackages()]);

if (process.argv[1] === fileURLToPath(import.meta.url)) await setUpTools();
