// The one file that exports and imports everything, and the request to keep storage.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { downloaded, loadSource, press, startLab, until, visit } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const { readBackup, writeBackup } = await loadSource("site/backup/file.ts");
const { mergeBackup } = await loadSource("site/backup/merge.ts");

const STILL = { reducedMotion: "reduce" };
const FIXTURE = "tests/fixtures/backup-v1.json";
const fixture = readFileSync(FIXTURE, "utf8");
const { entries } = JSON.parse(fixture);
const backupOf = (entries) => JSON.stringify({ format: "stacklab-backup", version: 1, entries });
const code = (source, isForeign) => JSON.stringify({ version: 1, name: "Low", source, isForeign });
const ladder = (levels) => JSON.stringify({ version: 1, levels });
const studies = (...pairs) => JSON.stringify(pairs.map(([label, stage]) => ({ label, findings: [{ stage }] })));

/** Imports into a storage that holds `stored`, and has room for `room` entries. */
function merge(stored, theirs, room = Infinity) {
  const map = new Map(Object.entries(stored));
  const storage = { read: () => new Map(map), write: (key, text) => map.size < room && Boolean(map.set(key, text)) };
  const host = { storage, newId: () => "copy", checkWeights: JSON.parse };
  const report = mergeBackup(readBackup(backupOf(theirs)), host);
  return { ...report, stored: Object.fromEntries(map) };
}

test("a backup of version 1 is written as it is read, without what belongs to one browser", () => {
  const others = Object.entries({ "stacklab.trusted": "[]", "stacklab.running.a": "{}", theme: "dark" });
  assert.equal(writeBackup(new Map([...others, ...readBackup(fixture)])), fixture.trimEnd());
});

test("an import keeps all that was there, trusts no code, and adds nothing the second time", () => {
  const ours = {
    "stacklab.file.a": '{"name":"Ours"}',
    "stacklab.code.a": code("ours", false),
    "stacklab.code.b": code("both", false),
    "stacklab.keys": '{"version":1,"codes":{}}',
    "stacklab.best.sprint,pressure=0": "70",
    "stacklab.best.cheese,garbage=10": "30",
    "stacklab.best.free,level=1": "900",
    "stacklab.ladder": ladder({ 1: { wins: 3, losses: 0 } }),
    "stacklab.findings": studies(["both", "done"]),
  };
  const theirs = {
    "stacklab.file.a": '{"name":"Theirs"}',
    "stacklab.code.a": code("theirs", false),
    "stacklab.code.c": code("both", false),
    "stacklab.trash.d": code("deleted", false),
    "stacklab.trusted": '["theirs"]',
    "stacklab.keys": '{"version":1,"codes":{"left":"KeyJ"}}',
    "stacklab.best.sprint,pressure=0": "61.5",
    "stacklab.best.cheese,garbage=10": "40",
    "stacklab.best.free,level=1": "800",
    "stacklab.ladder": ladder({ 1: { wins: 1, losses: 2 }, 2: { wins: 1, losses: 0 } }),
    "stacklab.findings": studies(["both", "playing"], ["new", "done"]),
  };
  const { stored, added, problems } = merge(ours, theirs);
  assert.deepEqual(stored, {
    ...ours,
    "stacklab.file.copy": '{"name":"Theirs"}',
    "stacklab.code.copy": code("theirs", true),
    "stacklab.trash.d": code("deleted", true),
    "stacklab.best.sprint,pressure=0": "61.5",
    "stacklab.ladder": ladder({ 1: { wins: 3, losses: 2 }, 2: { wins: 1, losses: 0 } }),
    "stacklab.findings": studies(["both", "done"], ["new", "done"]),
  });
  assert.equal(added, 6);
  assert.deepEqual(problems, ["The choice of keys was not imported: this browser has a different one, which stays."]);
  assert.deepEqual(merge(stored, theirs), { stored, added: 0, alreadyHere: 9, problems });
});

test("a bad file is refused with the cause, and so is a bad entry of a good one", () => {
  for (const [text, cause] of [
    [" ", /is empty/],
    [fixture.slice(0, -40), /cut off/],
    ["null", /not made by/],
    [readFileSync("tests/fixtures/weights-v1.json", "utf8"), /Train view/],
    [fixture.replace('"version": 1', '"version": 2'), /has version 2, and this page reads version 1/],
    [backupOf([]), /has no entries/],
    [backupOf({ session: "1" }), /"session" does not belong/],
    [backupOf({ "stacklab.keys": {} }), /"stacklab.keys" is not a text/],
  ]) {
    assert.throws(() => readBackup(text), cause);
  }
  const theirs = {
    "stacklab.file.a": "{",
    "stacklab.code.a": code("later", false).replace("1", "2"),
    "stacklab.best.free,level=1": "many",
    "stacklab.file.b": "{}",
    "stacklab.file.c": "[]",
  };
  const { stored, problems } = merge({}, theirs, 1);
  assert.deepEqual(stored, { "stacklab.file.b": "{}" });
  assert.match(problems.join("\n"), /is damaged.*\n.*newer version.*\n.*not a positive number.*\n.*storage is full/);
});

function countRequestsToPersist() {
  window.requests = 0;
  if (navigator.storage) navigator.storage.persist = async () => ++window.requests > 0;
}

test("an import shows at once, its code waits for consent, and an export has it all", async (t) => {
  const page = await lab.open(t, "index.html#view=train", { ...STILL, init: countRequestsToPersist });
  await page.getByText("None yet.").waitFor();
  await page.getByText("Back up your work").click();
  await press(page, "Export everything");
  await page.getByRole("alert").getByText("Nothing is saved").waitFor();
  assert.equal(await page.evaluate(() => window.requests), 0);

  await page.locator("footer input").setInputFiles(FIXTURE);
  await page.getByText("Imported 7 items.").waitFor();
  await page.getByRole("button", { name: "Cautious" }).waitFor();
  assert.equal(await page.evaluate(() => window.requests), 1);
  await visit(page, "Code");
  await page.getByRole("button", { name: "Run this code" }).waitFor();
  const exported = JSON.parse(readFileSync(await downloaded(page, "Export everything"), "utf8"));
  const foreign = entries["stacklab.code.a-1"].replace('"isForeign":false', '"isForeign":true');
  assert.deepEqual(exported.entries, { ...entries, "stacklab.code.a-1": foreign });
});

test("an export has the work that a full storage refused", async (t) => {
  const fill = () => {
    Storage.prototype.setItem = () => {
      throw new DOMException("full", "QuotaExceededError");
    };
  };
  const page = await lab.open(t, "index.html#view=train", { ...STILL, init: fill });
  await until(() => page.locator(".library input[type=file]").count());
  await page.locator(".library input[type=file]").setInputFiles("tests/fixtures/weights-v1.json");
  await page.locator(".library").getByText("not being saved").waitFor();
  await page.getByText("Back up your work").click();
  const [text, ...others] = readBackup(readFileSync(await downloaded(page, "Export everything"), "utf8")).values();
  assert.deepEqual([JSON.parse(text).format, others], ["stacklab", []]);
});
