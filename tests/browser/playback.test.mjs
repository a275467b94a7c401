// The playback that games and matches share, on a simulated display. None of this needs a browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { loadSource } from "./harness.mjs";

Object.assign(globalThis, { matchMedia: () => ({ matches: false }), document: { hidden: false } });

const { FrameClock } = await loadSource("playback/frame-clock.ts");
const { Playback } = await loadSource("playback/playback.ts");
const { LatestAnswer } = await loadSource("engine/latest-request.ts");

const FRAME_MS = 10;

/** Takes over the timers and the display. Returns a function that lets some milliseconds pass. */
function simulateTime(t) {
  let now = 0;
  t.mock.timers.enable({ apis: ["setTimeout"] });
  t.mock.method(performance, "now", () => now);
  globalThis.requestAnimationFrame = (draw) => setTimeout(draw, FRAME_MS);
  return async (milliseconds) => {
    for (const end = now + milliseconds; now < end; ) {
      await new Promise(setImmediate);
      now += FRAME_MS;
      t.mock.timers.tick(FRAME_MS);
    }
    await new Promise(setImmediate);
  };
}

/** A game in which each step adds one to `position`. */
class Counting extends Playback {
  position = 0;

  constructor(speed, length = Infinity) {
    super({ changed() {}, failed() {} });
    Object.assign(this, { speed, length });
  }

  get hasEnded() {
    return this.position >= this.length;
  }

  get canAdvance() {
    return !this.hasEnded;
  }

  async advance(count) {
    const played = Math.min(count, this.length - this.position);
    const show = () => {
      this.position += played;
      this.changed();
    };
    if (this.isAnimated) await this.animate([{ landing: {} }], show);
    else show();
    return played;
  }
}

test("a playback keeps its speed, whether or not pieces are animated", async (t) => {
  const pass = simulateTime(t);
  const games = [2, 15, 500].map((speed) => Object.assign(new Counting(speed), { isRunning: true }));
  await pass(4000);
  for (const { position, speed } of games) {
    assert.ok(Math.abs(position - 4 * speed) <= 1 + speed / 100, `${position} steps in 4 s at ${speed} a second`);
  }
});

test("pausing lands the falling piece at once, and nothing follows", async (t) => {
  const pass = simulateTime(t);
  const game = Object.assign(new Counting(1), { isRunning: true });
  await pass(100);
  assert.deepEqual([game.position, game.falls.length], [0, 1]);
  game.isRunning = false;
  assert.deepEqual([game.position, game.falls.length], [1, 0]);
  await pass(3000);
  assert.equal(game.position, 1);
});

test("steps wait for each other, and say when there is none left", async (t) => {
  const pass = simulateTime(t);
  const game = new Counting(3, 2);
  const steps = Promise.all([game.step(), game.step(), game.step()]);
  await pass(200);
  assert.equal(game.position, 1);
  await pass(200);
  assert.deepEqual(await steps, [true, true, false]);
});

test("a playback asks for no frames once its game has ended", async (t) => {
  const pass = simulateTime(t);
  const game = Object.assign(new Counting(100, 5), { isRunning: true });
  await pass(200);
  const frames = t.mock.method(globalThis, "requestAnimationFrame");
  await pass(200);
  assert.deepEqual([game.position, game.isRunning, frames.mock.callCount()], [5, false, 0]);
});

test("a clock that is stopped and started ticks once a frame, and does not count the pause", async (t) => {
  const pass = simulateTime(t);
  const ticks = [];
  const clock = new FrameClock((elapsed) => ticks.push(elapsed));
  for (const isRunning of [true, false, true]) clock.isRunning = isRunning;
  await pass(2 * FRAME_MS);
  clock.isRunning = false;
  await pass(500);
  clock.isRunning = true;
  await pass(FRAME_MS);
  assert.deepEqual(ticks, [FRAME_MS, FRAME_MS, FRAME_MS]);
});

test("the answer or the failure of a replaced question is dropped", async () => {
  const heard = [];
  const hear = (outcome) => heard.push(outcome);
  const latest = new LatestAnswer(hear, hear);
  const slowly = () => new Promise(setImmediate);
  await Promise.all([
    latest.ask(() => slowly().then(() => "old")),
    latest.ask(() => slowly().then(() => Promise.reject(new Error("old failure")))),
    latest.ask(async () => "new"),
  ]);
  assert.deepEqual([heard, latest.answer], [["new"], "new"]);
});
