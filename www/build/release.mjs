// Packs the files of a release from what is already built. `docs/releasing.md` lists them.
//
//   release.mjs check-tag TAG                   fails unless TAG is "v" and the package's version
//   release.mjs site FOLDER                     packs dist/ into FOLDER
//   release.mjs program FOLDER FILE [SYSTEM]    packs the command line, which is for this machine unless SYSTEM is given

import { spawnSync } from "node:child_process";
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";

const SCRIPTS = ["stacklab.js", "stacklab-all.js"];
const OWN_SYSTEM = `${{ darwin: "macos", win32: "windows" }[process.platform] ?? process.platform}-${process.arch}`;

const manifest = JSON.parse(readFileSync("package.json", "utf8"));
const { version } = manifest;

function run(cwd, program, ...args) {
  const { error, status, stderr } = spawnSync(program, args, { cwd, encoding: "utf8" });
  if (error) throw new Error(`it needs ${program}, which did not start: ${error.message}`);
  if (status !== 0) throw new Error(`${program} failed: ${stderr}`);
}

function requireBuilt(file) {
  if (!existsSync(file)) throw new Error(`${file} is missing. ./build.sh dist builds it`);
}

/** Calls `work` with an empty folder, and then removes that. */
function inScratch(work) {
  const scratch = mkdtempSync(join(tmpdir(), "stacklab-release-"));
  try {
    work(scratch);
  } finally {
    rmSync(scratch, { recursive: true });
  }
}

/** Makes FOLDER/NAME.KIND, which unpacks to one folder NAME. That holds the licence, and what `fill` puts there. */
function archive(folder, name, kind, fill) {
  const file = resolve(folder, `${name}.${kind}`);
  mkdirSync(folder, { recursive: true });
  // zip would add to an old archive.
  rmSync(file, { force: true });
  inScratch((scratch) => {
    cpSync("LICENSE", join(scratch, name, "LICENSE"));
    fill(join(scratch, name));
    run(scratch, ...(kind === "zip" ? ["zip", "-qrX"] : ["tar", "-czf"]), file, name);
  });
}

/** It packs a copy without the `prepare` script, which would build the site a second time. */
function packForNpm(folder) {
  const { scripts: _scripts, devDependencies: _devDependencies, ...published } = manifest;
  inScratch((scratch) => {
    for (const name of ["dist", "README.md", "LICENSE"]) cpSync(name, join(scratch, name), { recursive: true });
    writeFileSync(join(scratch, "package.json"), `${JSON.stringify(published, null, 2)}\n`);
    run(scratch, "npm", "pack", "--offline", "--pack-destination", resolve(folder));
  });
}

function checkTag(tag) {
  const [, crateVersion] = readFileSync("Cargo.toml", "utf8").match(/^version = "(.*)"/m);
  if (crateVersion !== version)
    throw new Error(`package.json has version ${version}, but Cargo.toml has ${crateVersion}`);
  if (tag !== `v${version}`) throw new Error(`the tag is ${tag}, but the package's version needs the tag v${version}`);
}

function packSite(folder) {
  for (const name of ["index.html", ...SCRIPTS]) requireBuilt(`dist/${name}`);
  archive(folder, `stacklab-${version}-site`, "zip", (inside) => cpSync("dist", inside, { recursive: true }));
  for (const name of SCRIPTS) cpSync(`dist/${name}`, join(folder, name));
  packForNpm(folder);
}

function packProgram(folder, file, system = OWN_SYSTEM) {
  requireBuilt(file);
  const isForWindows = system.startsWith("windows");
  archive(folder, `stacklab-${version}-${system}`, isForWindows ? "zip" : "tar.gz", (inside) => {
    const program = join(inside, isForWindows ? "stacklab.exe" : "stacklab");
    cpSync(file, program, { dereference: true });
    // A file loses its mode on the way from one job of a workflow to the next.
    chmodSync(program, 0o755);
  });
}

const [name, ...args] = process.argv.slice(2);
const command = new Map(Object.entries({ "check-tag": checkTag, site: packSite, program: packProgram })).get(name);
try {
  if (!command || args.length < command.length) {
    throw new Error("use check-tag TAG, site FOLDER, or program FOLDER FILE [SYSTEM]");
  }
  command(...args);
} catch (error) {
  console.error(`Cannot make the release: ${error.message}`);
  process.exitCode = 1;
}
