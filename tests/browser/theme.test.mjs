// theme="auto" follows the background that a tag stands on.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { loadSource, startLab, until } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const GAME = `<stack-lab agent="greedy" rows="6" show="none"></stack-lab>`;
const FRAMES = { "rgb(255, 255, 255)": "light", "rgb(18, 20, 27)": "dark" };

const themesOf = async (page) =>
  (await page.locator(".frame").evaluateAll((all) => all.map((frame) => getComputedStyle(frame).backgroundColor))).map(
    (colour) => FRAMES[colour],
  );

/** What each board has painted in its empty middle. */
const paintedThemesOf = (page) =>
  page.locator("stack-lab-board canvas").evaluateAll((all) =>
    all.map((canvas) => {
      const [red, , , opacity] = canvas.getContext("2d").getImageData(canvas.width / 2, canvas.height / 2, 1, 1).data;
      return opacity === 0 ? "blank" : red < 128 ? "dark" : "light";
    }),
  );

/** Waits until there are at least so many boards, and they and all frames have this theme. */
function shows(page, theme, boards = 1) {
  return until(async () => {
    const painted = await paintedThemesOf(page);
    return painted.length >= boards && [...painted, ...(await themesOf(page))].every((found) => found === theme);
  });
}

test("a colour's lightness is read in every syntax that browsers compute", async () => {
  const { lightnessOf } = await loadSource("ui/lightness.ts");
  const rounded = (colour) => lightnessOf(colour).map((value) => Number(value.toFixed(3)));
  assert.deepEqual(rounded("rgb(51, 51, 51)"), [0.2, 1]);
  assert.deepEqual(rounded("rgba(0, 0, 0, 0)"), [0, 0]);
  assert.deepEqual(rounded("oklch(0.2 0.03 none / 0.5)"), [0.2, 0.5]);
  assert.deepEqual(rounded("oklab(0.9 -1.5e-7 0.01)"), [0.9, 1]);
  assert.deepEqual(rounded("lab(20 -5 80)"), [0.2, 1]);
  assert.deepEqual(rounded("color(display-p3 0.2 0.2 0.2 / 0.25)"), [0.2, 0.25]);
});

test("a tag takes the theme of the background behind it, and not the device's", async (t) => {
  const on = (style, content = GAME) => `<div style="${style}"><p>${content}</p></div>`;
  const shadow = (inside, content = "") => `<div><template shadowrootmode="open">${inside}</template>${content}</div>`;
  const cases = [
    ["light", GAME],
    ["light", on("color: #999")],
    ["dark", on("background: #222")],
    ["dark", on("background: oklch(20% 0.03 260)")],
    ["light", on("background: lch(95 5 260)")],
    ["dark", on("background: color-mix(in srgb, navy, black)")],
    ["light", on("background: #0002")],
    ["dark", `<div style="background: black">${on("background: #fff2")}</div>`],
    ["light", `<div style="background: black">${on("background: white")}</div>`],
    ["dark", on("background: linear-gradient(black, navy); color: #eee")],
    ["dark", `<div style="background: black">${shadow(GAME)}</div>`],
    ["dark", shadow(on("background: black", "<slot></slot>"), GAME)],
    ["light", on("background: black", GAME.replace(" ", ' theme="light" '))],
    ["dark", GAME.replace(" ", ' theme="dark" ')],
  ];
  const body = cases.map(([, html]) => `<section>${html}</section>`).join("");
  const page = await lab.open(t, lab.host(body), { colorScheme: "dark" });
  for (const [index, [theme, html]] of cases.entries()) {
    assert.deepEqual(await themesOf(page.locator("main > section").nth(index)), [theme], html);
  }
});

test("every tag and its boards follow a page that switches its theme", async (t) => {
  const styles = `<style>
    .night, [data-mode="night"] body { background: #111 }
    .slow { transition: background-color 0.1s }
    main { display: grid; grid-template-columns: 1fr 1fr 1fr }
  </style>`;
  const duel = `<stack-lab-duel agent="greedy" rows="6"></stack-lab-duel>`;
  const trainer = `<stack-lab-trainer trainer="genetic:population=10,generations=1" rows="6" show="curve"></stack-lab-trainer>`;
  const page = await lab.open(t, lab.host(styles + GAME + duel + trainer));
  await page.locator("stack-lab-trainer .frame").first().waitFor();
  await shows(page, "light", 3);
  const switches = [
    () => document.body.classList.toggle("night"),
    () =>
      Object.assign(document.documentElement.dataset, { mode: document.documentElement.dataset.mode ? "" : "night" }),
    () => document.body.classList.add("slow") ?? document.body.classList.toggle("night"),
  ];
  for (const toggle of switches) {
    for (const theme of ["dark", "light"]) {
      await page.evaluate(toggle);
      await shows(page, theme, 3);
    }
  }
  await page.emulateMedia({ colorScheme: "dark" });
  await page.evaluate(() =>
    document.head.insertAdjacentHTML("beforeend", '<meta name="color-scheme" content="light dark">'),
  );
  await shows(page, "dark", 3);
  await page.emulateMedia({ colorScheme: "light" });
  await shows(page, "light", 3);
});

test("the site and a frame follow the device", async (t) => {
  for (const address of ["index.html#agent=greedy&autoplay=off", "embed.html#agent=greedy&autoplay=off"]) {
    const page = await lab.open(t, address, { colorScheme: "dark" });
    await shows(page, "dark");
    await page.emulateMedia({ colorScheme: "light" });
    await shows(page, "light");
  }
});
