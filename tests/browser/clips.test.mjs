// Clips: `clip()` on every tag, the Embed view's controls, and Share.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { Parser } from "commonmark";
import { downloaded, loadSource, played, press, savedFigure, startLab, stateOf, step, type } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

/** An init script. `decoded` gives a GIF's width and length, and a checksum of each of its frames. */
function addDecoder() {
  window.decoded = async (blob) => {
    const decoder = new ImageDecoder({ data: await blob.arrayBuffer(), type: blob.type });
    await decoder.tracks.ready;
    const result = { frames: [], ms: 0 };
    for (let frameIndex = 0; frameIndex < decoder.tracks.selectedTrack.frameCount; frameIndex++) {
      const { image } = await decoder.decode({ frameIndex });
      const pixels = new Uint32Array(image.allocationSize() / 4);
      await image.copyTo(pixels);
      result.frames.push(pixels.reduce((sum, pixel) => (Math.imul(sum, 31) + pixel) | 0, 0));
      Object.assign(result, { width: image.displayWidth, ms: result.ms + image.duration / 1000 });
      image.close();
    }
    return result;
  };
  window.framesOf = async (tag, options) => (await decoded(await tag.clip({ width: 160, ...options }))).frames;
}

const open = (t, address) => lab.open(t, address, { init: addDecoder });

async function saved(page, button, type) {
  const text = readFileSync(await downloaded(page, button), "base64");
  return page.evaluate(async (url) => decoded(await (await fetch(url)).blob()), `data:${type};base64,${text}`);
}

test("bad options are refused with the cause", async (t) => {
  const page = await open(
    t,
    lab.host(`<stack-lab agent="greedy"></stack-lab><stack-lab-duel rows="0"></stack-lab-duel>`),
  );
  const clip = (name, options) => page.locator(`main > ${name}`).evaluate((tag, options) => tag.clip(options), options);
  for (const [options, message] of [
    [{ format: "avi" }, /format must be gif or video, not "avi"/],
    [{ seconds: 0 }, /seconds must be a number from 0.1 to 60/],
    [{ seconds: Number.NaN }, /seconds .* not "NaN"/],
    [{ width: 300.5 }, /width must be a whole number/],
    [{ start: null }, /start must be/],
    [{ signal: true }, /an AbortSignal/],
    [{ height: 300 }, /one of format, .* not "height"/],
    ["gif", /an object/],
  ]) {
    await assert.rejects(clip("stack-lab", options), message);
  }
  await assert.rejects(clip("stack-lab-duel", {}), /rows/);
});

test("each change by sabotage gets a call-out, and its cells are marked", async () => {
  const { troubleAt } = await loadSource("elements/clip/trouble.ts");
  const board = ["....#.....", "#########."];
  const { words, cells } = troubleAt("1Z.3c40.3c00.3g1.3S.4g2", { pieces: 3, board });
  assert.deepEqual(words, ["+1 garbage row", "1 cell painted", "1 cell erased", "Next piece set to S"]);
  assert.deepEqual(cells.slice(8).map(String), ["8,0", "4,1", "0,1"]);
  assert.deepEqual(troubleAt("1Z.4g2", { pieces: 3, board }).words, []);
});

test("every kind of figure makes a moving GIF, even out of sight, and stays where it was", async (t) => {
  const tags = [
    `<stack-lab agent="uct" rows="8" show="tree formula no-board" speed="8"></stack-lab>`,
    `<stack-lab agent="hamming" rows="8" show="network no-board"></stack-lab>`,
    `<stack-lab-duel agent="random" rival="greedy" rows="8"></stack-lab-duel>`,
    `<stack-lab-duel mode="versus" agent="greedy" rival="greedy"></stack-lab-duel>`,
    `<stack-lab-trainer trainer="genetic:population=8" budget="20000" speed="10" show="curve champion"></stack-lab-trainer>`,
  ];
  const page = await open(t, lab.host(`<div style="height: 2000px"></div>${tags.join("")}`));
  for (const [index, tag] of (await page.locator("main > :not(div)").all()).entries()) {
    const { frames, width, ms } = await tag.evaluate(async (tag) =>
      decoded(await tag.clip({ seconds: 0.3, width: 200 })),
    );
    assert.deepEqual([frames.length, width, ms], [6, 200, 300], tags[index]);
    assert.ok(new Set(frames).size > 1, tags[index]);
    const pieces = await tag.evaluate(({ state }) => (state?.agent ?? state)?.pieces ?? 0);
    assert.deepEqual([pieces, await tag.evaluate((tag) => tag.paused)], [0, true]);
  }
});

test("a clip starts where the figure stands, can look back, and shows the record's sabotage", async (t) => {
  const page = await open(t, lab.host(`<stack-lab agent="greedy" rows="8" speed="10"></stack-lab>`));
  const game = page.locator("stack-lab");
  const frames = (options) => game.evaluate((tag, options) => framesOf(tag, options), options);
  const fromStart = await frames({ seconds: 0.5 });
  await step(page, 3);
  const before = await stateOf(page);
  assert.deepEqual(await frames({ seconds: 0.2 }), fromStart.slice(6));
  assert.deepEqual(await frames({ seconds: 0.2, start: -0.2 }), fromStart.slice(2, 6));
  assert.deepEqual(await stateOf(page), before);

  await game.evaluate((tag) => tag.addGarbage(1));
  const troubled = await frames({ seconds: 0.2, start: -0.1 });
  assert.deepEqual(troubled.slice(0, 2), fromStart.slice(4, 6));
  assert.notEqual(troubled[2], fromStart[6]);

  const video = await game.evaluate(async (tag) => {
    const blob = await tag.clip({ format: "video", seconds: 0.5, width: 160 });
    const video = Object.assign(document.createElement("video"), { src: URL.createObjectURL(blob) });
    await new Promise((onloadeddata, onerror) => Object.assign(video, { onloadeddata, onerror }));
    return { type: blob.type, width: video.videoWidth, seconds: video.duration };
  });
  assert.match(video.type, /^video\/(mp4|webm)$/);
  assert.ok(video.width === 160 && Math.abs(video.seconds - 0.5) < 0.05, JSON.stringify(video));
});

test("a saved board has its hold and its queue", async (t) => {
  const page = await open(t, lab.host(`<stack-lab mode="modern" show="tree"></stack-lab>`));
  await page.locator("[part=tree] svg.picture").waitFor();
  assert.match(readFileSync(await savedFigure(page, "The search tree", "SVG"), "utf8"), />Hold<.*>Next</s);
});

test("the Embed view saves the clip that the author chose, can cancel it, and links it in Markdown", async (t) => {
  const page = await open(t, "#view=embed&agent=greedy&rows=8");
  await page.getByText("Clip settings").click();
  await type(page, "Length (seconds)", 0.5);
  await type(page, "Width (pixels)", 5);
  await page.getByRole("alert").getByText("width must be a whole number from 64").waitFor();
  await type(page, "Width (pixels)", 120);
  const whole = await saved(page, "Save the clip", "image/gif");
  assert.deepEqual([whole.width, whole.ms], [120, 500]);
  await type(page, "Start time (seconds)", 0.25);
  assert.equal((await saved(page, "Save the clip", "image/gif")).frames[0], whole.frames[5]);
  assert.equal((await saved(page, "PNG", "image/png")).width, 120);

  await type(page, "Length (seconds)", 60);
  await press(page, "Save the clip");
  await page.getByRole("progressbar", { name: "Drawing the clip" }).waitFor();
  await press(page, "Cancel the clip");
  await page.locator("button:focus", { hasText: "Save the clip" }).waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);

  const link = new Parser().parse(await page.locator("#markdown-snippet").inputValue()).firstChild.firstChild;
  assert.deepEqual([link.type, link.firstChild.type, link.firstChild.destination], ["link", "image", "stacklab.gif"]);
  assert.equal(link.destination, await page.locator("#link-snippet").inputValue());
});

test("Share saves the last ten seconds of the front door in under 5 MB", async (t) => {
  const page = await open(t, "");
  await played(page, 1);
  await page.locator("stack-lab").evaluate((game) => game.pause());
  await press(page, "Share");
  const gif = readFileSync(await downloaded(page, "Save the last ten seconds"));
  assert.deepEqual([gif.toString("latin1", 0, 6), gif.readUInt16LE(6)], ["GIF89a", 800]);
  t.diagnostic(`${gif.length} bytes`);
  assert.ok(gif.length > 500_000 && gif.length < 5_000_000, `${gif.length} bytes`);
});
