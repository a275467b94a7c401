// Which key does what, on several keyboard layouts. These need no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { loadSource } from "./harness.mjs";

const { KeyBindings, COMMAND_NAMES } = await loadSource("human-play/key-bindings.ts");

const PLACES = [..."QWERTYUIOP", ..."ASDFGHJKL", "Semicolon", ..."ZXCVBNM", "Comma", "Period", "Slash"];
const LAYOUTS = {
  qwerty: "qwertyuiopasdfghjkl;zxcvbnm,./",
  dvorak: "',.pyfgcrlaoeuidhtns;qjkxbmwvz",
  colemak: "qwfpgjluy;arstdhneiozxcvbkm,./",
  workman: "qdrwbjfup;ashtgyneoizxmcvkl,./",
  russian: "йцукенгшщзфывапролджячсмитьбю.",
};

const down = (code, key, flags = {}) => ({ type: "keydown", code, key, ...flags });
const codeAt = (index) => PLACES[index].replace(/^.$/, "Key$&");
const typing = (layout, key) => down(codeAt(LAYOUTS[layout].indexOf(key)), key);

function assertListHolds(keys, layout) {
  for (const command of COMMAND_NAMES.filter((command) => keys.keyName(command).match(/^[A-Z]$/))) {
    const event = typing(layout, keys.keyName(command).toLowerCase());
    assert.equal(keys.commandFor(event, true), command, `${layout}: ${event.key}`);
  }
}

test("each listed letter does its job on any layout, whether or not the browser names the keys", () => {
  for (const layout of ["qwerty", "dvorak", "colemak", "workman"]) {
    const [guessed, told] = [new KeyBindings(), new KeyBindings()];
    told.layout = new Map([...LAYOUTS[layout]].map((key, index) => [codeAt(index), key]));
    const restarts = [...LAYOUTS[layout]].filter((key) => guessed.commandFor(typing(layout, key), true) === "restart");
    assert.deepEqual(restarts, ["r"]);
    for (const keys of [guessed, told]) {
      assertListHolds(keys, layout);
      for (const [command, key] of Object.entries({ hold: "p", pause: "r", left: "j" })) {
        keys.bind(command, typing(layout, key));
        assertListHolds(keys, layout);
      }
    }
  }
  assert.equal(new KeyBindings().commandFor(typing("russian", "з"), true), "pause");
});

test("Shift holds and Ctrl turns left, and the browser keeps its shortcuts", () => {
  const keys = new KeyBindings();
  const ctrl = { ctrlKey: true };
  for (const [event, inPlay, inPause] of [
    [down("ShiftRight", "Shift", { shiftKey: true }), "hold", undefined],
    [down("ControlLeft", "Control", ctrl), "anticlockwise", undefined],
    [down("ArrowLeft", "ArrowLeft", ctrl), "left", undefined],
    [down("KeyC", "c", ctrl), "hold", undefined],
    [down("KeyZ", "Z", { shiftKey: true }), "anticlockwise", "anticlockwise"],
    [down("KeyX", "x"), "clockwise", "clockwise"],
    [down("KeyR", "r", ctrl), undefined, undefined],
    [down("KeyP", "p", ctrl), undefined, undefined],
    [down("ArrowLeft", "ArrowLeft", { altKey: true }), undefined, undefined],
    [down("KeyC", "c", { metaKey: true }), undefined, undefined],
    [{ ...down("ArrowLeft", "ArrowLeft", { altKey: true }), type: "keyup" }, "left", "left"],
  ]) {
    assert.deepEqual([keys.commandFor(event, true), keys.commandFor(event, false)], [inPlay, inPause], event.code);
  }
});

test("released keys gain the second keys, unless they have given those another job", () => {
  const { codes } = JSON.parse(JSON.parse(readFileSync("tests/fixtures/storage-v1.json", "utf8"))["stacklab.keys"]);
  const keys = new KeyBindings();
  keys.restore({ ...codes, hardDrop: "ShiftLeft" });
  const commands = ["KeyA", "ShiftLeft", "ControlLeft"].map((code) => keys.commandFor(down(code), true));
  assert.deepEqual(commands, ["left", "hardDrop", "anticlockwise"]);
  assert.deepEqual([keys.secondKeyName("hold"), keys.secondKeyName("anticlockwise")], [undefined, "Ctrl"]);
});
