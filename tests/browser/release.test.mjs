// The files of a release, packed from the site and the command line that are already built. This needs no browser.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, cpSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";

const { version } = JSON.parse(readFileSync("package.json", "utf8"));
const scratch = mkdtempSync(join(tmpdir(), "stacklab-"));
after(() => rmSync(scratch, { recursive: true }));

const release = (...args) => spawnSync(process.execPath, ["www/build/release.mjs", ...args], { encoding: "utf8" });
const run = (program, ...args) => execFileSync(program, args, { cwd: scratch, encoding: "utf8" });
const assertSame = (one, other) => assert.ok(readFileSync(one).equals(readFileSync(other)), `${one} is not ${other}`);

function pack(...args) {
  const { status, stderr } = release(...args);
  assert.equal(status, 0, stderr);
}

test("a tag that is not the package's version is refused", () => {
  pack("check-tag", `v${version}`);
  for (const tag of ["v0.0.1", version, `v${version}-beta`]) {
    const { status, stderr } = release("check-tag", tag);
    assert.equal(status, 1);
    assert.ok(stderr.includes(`the tag is ${tag}, but the package's version needs the tag v${version}`), stderr);
  }
});

test("a release has the whole site, both scripts, and an npm package that needs no build", () => {
  const [folder, site] = [join(scratch, "files"), `stacklab-${version}-site`];
  const scripts = ["stacklab-all.js", "stacklab.js"];
  pack("site", folder);
  assert.deepEqual(readdirSync(folder).sort(), [`${site}.zip`, `stacklab-${version}.tgz`, ...scripts]);
  run("unzip", "-q", `files/${site}.zip`);
  for (const name of readdirSync("dist")) assertSame(join(scratch, site, name), `dist/${name}`);
  run("tar", "-xzf", `files/stacklab-${version}.tgz`);
  for (const name of scripts) {
    assertSame(join(folder, name), `dist/${name}`);
    assertSame(join(scratch, "package/dist", name), `dist/${name}`);
  }
  const manifest = JSON.parse(readFileSync(join(scratch, "package/package.json"), "utf8"));
  assert.deepEqual([manifest.version, manifest.scripts], [version, undefined]);
});

test("the command line runs once it is unpacked, and the one for Windows is an .exe in a zip", () => {
  const downloaded = join(scratch, "downloaded");
  cpSync("target/debug/stacklab", downloaded);
  chmodSync(downloaded, 0o644);
  pack("program", join(scratch, "own"), downloaded);
  const [archive] = readdirSync(join(scratch, "own"));
  assert.match(archive, /^stacklab-[\d.]+-(linux|macos)-\w+\.tar\.gz$/);
  run("tar", "-xzf", `own/${archive}`);
  assert.equal(run(join(scratch, archive.replace(".tar.gz", ""), "stacklab"), "--version"), `stacklab ${version}\n`);

  pack("program", scratch, "LICENSE", "windows-x64");
  assert.match(run("unzip", "-Z1", `stacklab-${version}-windows-x64.zip`), /-windows-x64\/stacklab\.exe$/m);
  assert.match(release("program", scratch, "target/none").stderr, /target\/none is missing/);
});
