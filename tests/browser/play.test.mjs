import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { played, press, sleep, startLab, stateOf, type, until, visit } from "./harness.mjs";

const lab = await startLab();
after(lab.close);

const HEAVY = "uct:preset=textbook,simulations=100000";
const sceneOf = (page) => page.locator(".playfield > .well > stack-lab-board").evaluate((board) => board.scene);
const statOf = async (page, name) =>
  Number((await page.locator(`.playfield dt:text-is("${name}") + dd`).textContent()).replaceAll(",", ""));
const leftEdge = async (page) => Math.min(...(await sceneOf(page)).active.cells.map(([x]) => x));

const iconsOf = (page) => page.locator(".playfield .piece").evaluateAll((icons) => icons.map((icon) => icon.ariaLabel));
const look = async (page) => [
  await sceneOf(page),
  await page.locator(".playfield .side").allInnerTexts(),
  await iconsOf(page),
];
const rivalOf = (page) => page.locator(".rival stack-lab-board").evaluate((board) => board.scene);
const rivalPieces = async (page) =>
  Number((await page.locator(".rival figcaption").textContent()).match(/(\d+) piece/)[1]);
const hasFocus = (page) => page.locator(".playfield").evaluate((field) => field === document.activeElement);
const fixture = (name) => JSON.parse(readFileSync(`tests/fixtures/${name}.json`, "utf8"));
const storing = (keys) => ({ init: `if (location.host) localStorage["stacklab.keys"] ??= ${JSON.stringify(keys)}` });

function fragmentOf(settings) {
  const pairs = Object.entries({ level: 0, ...settings }).map(([key, value]) => `play.${key}=${value}`);
  return `#view=play&${pairs.join("&")}`;
}

const go = (page, fragment) => page.evaluate((hash) => location.assign(hash), fragment);

/** The address, once it lists this many moves. */
async function linkWith(page, moves) {
  await until(
    () =>
      page
        .url()
        .match(/play\.moves=(\w*)/)?.[1]
        .match(/[A-Z]/g)?.length === moves,
  );
  return page.url();
}

async function start(t, settings, options) {
  const page = await lab.open(t, `index.html${fragmentOf(settings)}`, options);
  await press(page, "Start");
  return page;
}

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
}

async function unfold(page, ...titles) {
  for (const title of titles) await page.locator("summary").getByText(title, { exact: true }).click();
}

test("a T-spin triple can be played with real keys", async (t) => {
  const page = await start(t, {
    board: "XX......../X........./X.XXXXXXXX/X..XXXXXXX/X.XXXXXXXX",
    opening: "T",
    rows: 10,
    coach: "agent",
  });
  await page.keyboard.down("ArrowDown");
  await until(async () => (await sceneOf(page)).active.cells.some(([, y]) => y === 3));
  await page.keyboard.up("ArrowDown");
  await keys(page, "ArrowLeft", "ArrowLeft", "ArrowUp", "Space");
  assert.equal(await statOf(page, "Lines"), 3);
  await page.getByText("You slid or spun the piece").waitFor();
  await page.getByText("The best of").waitFor();
});

test("a hard drop and Left within one frame lock the piece at its ghost", async (t) => {
  const page = await start(t, { opening: "OT", level: 1 });
  await page.locator(".playfield").evaluate((field) => {
    for (const code of ["Space", "ArrowLeft"]) field.dispatchEvent(new KeyboardEvent("keydown", { code }));
  });
  assert.deepEqual((await sceneOf(page)).board, ["....OO....", "....OO...."]);
});

test("holding, placing three and undoing to the start brings back the same game", async (t) => {
  const page = await start(t, { seed: 4 });
  const first = await look(page);
  await keys(page, "c", "Space", "Space", "Space");
  const later = await look(page);
  await keys(page, "u", "u", "u");
  assert.deepEqual(await look(page), first);
  await keys(page, "c", "Space", "Space", "Space");
  assert.deepEqual(await look(page), later);
});

test("a key is drawn in the next frame while the heaviest hint is searched", async (t) => {
  const page = await start(t, { agent: HEAVY, coach: "agent", hints: "on", opening: "O" });
  await sleep(500);
  const changes = await page.locator(".playfield").evaluate(async (field) => {
    const picture = () => field.querySelector("canvas").toDataURL();
    const changes = [];
    for (const code of ["ArrowLeft", "ArrowLeft", "ArrowRight"]) {
      const before = picture();
      for (const name of ["keydown", "keyup"]) field.dispatchEvent(new KeyboardEvent(name, { code }));
      // After the page's own updates, so that this waits for the same frame as its drawing does.
      await field.closest("stack-play").updateComplete;
      await new Promise(requestAnimationFrame);
      changes.push(picture() !== before);
    }
    return changes;
  });
  assert.deepEqual(changes, [true, true, true]);
  assert.equal((await page.locator(".hint-line").textContent()).trim(), "");
});

test("a hint is a ghost with a reason, and an undo during its search drops the answer", async (t) => {
  const page = await start(t, {
    agent: "uct:simulations=100000,candidates=17,depth=0",
    coach: "agent",
    opening: "IO",
    hold: "off",
    preview: 0,
    board: "XXXXXX....",
  });
  await keys(page, "Space", "h", "u");
  await sleep(2500);
  assert.equal((await sceneOf(page)).ghosts.length, 1);
  await keys(page, "h");
  await page.getByText("I in columns 7–10. This move clears more lines").waitFor();
  assert.deepEqual((await sceneOf(page)).ghosts[0].cells, [
    [6, 0],
    [7, 0],
    [8, 0],
    [9, 0],
  ]);
});

test("an agent can rank each move, and the review leads back to the worst", async (t) => {
  const page = await start(t, { rows: 8, agent: "network", coach: "agent" });
  await keys(page, "Space", "Space");
  await page
    .locator(".last-move")
    .getByText(/Ranked \d+ of/)
    .waitFor();
  await keys(page, ...Array(10).fill("Space"));
  await page.getByText("Game over").waitFor();
  await page.locator(".review stack-plot canvas").waitFor();
  await page.getByText("This move lost the game.").or(page.getByText("the game was lost before")).first().waitFor();
  await page.getByText("still reviewing").waitFor({ state: "detached" });
  const retry = page.getByRole("button", { name: /^Try piece/ }).first();
  const number = Number((await retry.textContent()).match(/\d+/));
  await retry.click();
  assert.equal(await statOf(page, "Pieces"), number - 1);
});

const SLOT = "XXXX....../XXX...XXXX/XXXX.XXXXX";
const judged = (page) => page.locator(".word[aria-busy=false]").waitFor();

test("a hint shows the keys and the pieces that follow, and outlasts its own hold", async (t) => {
  const page = await start(t, { mode: "modern", pressure: 0.1, board: SLOT, opening: "O", held: "T" });
  await keys(page, "h");
  await page.getByText("Hold, then T in columns 4–6. A T-spin double for 4 rows of attack.").waitFor();
  const labels = (await sceneOf(page)).ghosts.map(({ label }) => label);
  assert.deepEqual(labels.slice(0, 3), ["★", "+1", "+2"]);
  const shown = () => page.locator(".presses kbd").allInnerTexts();
  assert.deepEqual(await shown(), ["C", "↑", "↓ all the way", "↑", "Space"]);
  await keys(page, "c");
  assert.deepEqual(await shown(), ["↑", "↓ all the way", "↑", "Space"]);
  await keys(page, "ArrowUp", ...Array(20).fill("ArrowDown"), "ArrowUp", "Space");
  await page.locator(".last-move", { hasText: "Well played. A T-spin double" }).waitFor();
});

test("the coach is quiet about a sound move, and its review shows a better line to try", async (t) => {
  const page = await start(t, { mode: "modern", board: SLOT, opening: "OOT", hold: "off" });
  await keys(page, ...Array(4).fill("ArrowRight"), "Space");
  await judged(page);
  assert.equal(await page.locator(".last-move").innerText(), "");
  await keys(page, "ArrowRight", "Space");
  const complaint = /This move spoiled the T-slot in column 5\. That costs about \d+ points/;
  await page.locator(".last-move").getByText(complaint).waitFor();
  await unfold(page, "Coach and race");
  await page.getByLabel("Judge by").selectOption("attack");
  await press(page, "Review");
  await page.getByText("The coach found 1 mistake in 2 moves.").waitFor();
  const card = page.locator("stack-lab-review li", { hasText: /This move spoiled the T-slot .* rows of attack/ });
  assert.equal(await card.locator(".thumbnail").count(), 7);
  await press(page, "Try piece 2 again");
  assert.equal(await statOf(page, "Pieces"), 1);
});

test("the goal follows the game, and one that the game lacks is refused", async (t) => {
  const page = await lab.open(t, "index.html#view=play");
  for (const [settings, words] of [
    [{ mode: "modern" }, "judges by points"],
    [{ mode: "modern", pressure: 0.3 }, "judges by attack"],
    [{ mode: "modern", sprint: "on" }, "judges by how low and clean your stack is"],
    [{ mode: "cheese" }, "judges by digging"],
    [{ mode: "modern", agent: "beam:goal=attack" }, "judges by attack"],
    [{}, "judges by points"],
    [{ mode: "cheese", coach: "attack" }, "coach must be one of auto, dig"],
  ]) {
    await go(page, fragmentOf(settings));
    await page.getByText(words).waitFor();
  }
});

test("a watched game can be taken over, handed back and taken again", async (t) => {
  const page = await lab.open(t, "index.html#agent=greedy&speed=30&preview=2");
  await played(page, 12);
  await press(page, "Pause");
  const { board, pieces: taken, lines } = await stateOf(page);
  const upcoming = await page.locator("stack-lab").evaluate(({ frame }) => frame.preview);
  await press(page, "Take over this game");
  const first = await look(page);
  assert.deepEqual([first[0].board, await statOf(page, "Pieces"), await statOf(page, "Lines")], [board, taken, lines]);
  assert.deepEqual(await iconsOf(page), upcoming);
  await page.locator(".playfield:focus").waitFor();
  await press(page, "Let the AI play");
  await until(async () => (await statOf(page, "Pieces")) >= taken + 2);
  await press(page, "Take over");
  const pieces = await statOf(page, "Pieces");
  await sleep(900);
  await keys(page, "Space");
  assert.equal(await statOf(page, "Pieces"), pieces + 1);

  await press(page, "Restart");
  assert.deepEqual(await look(page), first);
  await press(page, "Start from the first piece");
  assert.equal(await statOf(page, "Pieces"), 0);
  assert.ok(await hasFocus(page));
});

test("the rival meets the same pieces, and only while the player plays", async (t) => {
  const page = await start(t, { race: "on", pace: 5, hold: "off", agent: "greedy", seed: 3 });
  const { piece } = (await sceneOf(page)).active;
  await until(async () => (await rivalPieces(page)) >= 1);
  await keys(page, "p");
  const pieces = await rivalPieces(page);
  assert.ok((await rivalOf(page)).board.join("").includes(piece));
  await sleep(700);
  assert.equal(await rivalPieces(page), pieces);
});

test("keys can be rebound and stay so, and a held key repeats", async (t) => {
  const page = await start(t, { opening: "O" });
  await page.getByText("Keys", { exact: true }).click();
  await press(page, "Left key: ←");
  await keys(page, "a");
  await type(page, "Repeat delay (ms)", 16.7);
  await page.reload();
  assert.equal(await page.getByLabel("Repeat delay (ms)", { exact: true }).inputValue(), "16.7");
  await press(page, "Start");
  await keys(page, "ArrowLeft");
  assert.equal(await leftEdge(page), 4);
  await page.keyboard.down("a");
  await until(async () => (await leftEdge(page)) === 0);
});

test("it can be played by touch on a phone, with the board and the buttons in view", async (t) => {
  const page = await start(
    t,
    { opening: "O" },
    { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true },
  );
  for (const name of ["Left", "Left", "Hard drop"])
    await page.locator(".pad").getByRole("button", { name, exact: true }).tap();
  assert.deepEqual((await sceneOf(page)).board, ["..OO......", "..OO......"]);
  const [board, pad] = [await page.locator(".playfield").boundingBox(), await page.locator(".pad").boundingBox()];
  assert.ok(board.y >= 0 && pad.y + pad.height <= 700);

  for (const name of ["Restart", "New game"]) {
    const button = page.getByRole("button", { name, exact: true });
    assert.ok((await button.boundingBox()).y >= pad.y + pad.height + 20, name);
    await button.dispatchEvent("pointerdown");
  }
  assert.equal(await statOf(page, "Pieces"), 1);
  await page.getByRole("button", { name: "New game" }).tap();
  assert.equal(await statOf(page, "Pieces"), 0);
});

test("released links open as they did", async (t) => {
  for (const { fragment, ...expected } of fixture("play-links-v1")) {
    const page = await lab.open(t, `index.html${fragment}`);
    await press(page, "Start");
    await keys(page, "Space", "c", "Space", "Space");
    const { rows, board } = await sceneOf(page);
    assert.deepEqual({ rows, board, pieces: (await iconsOf(page)).join("") }, expected);
  }
});

test("the address gives the game on screen, with its undo, after a reload and in an open tab", async (t) => {
  const page = await start(t, { seed: 4 });
  await keys(page, "c", "Space", "ArrowLeft", "Space");
  const earlier = await look(page);
  await keys(page, "Space");
  const [game, link] = [await look(page), await linkWith(page, 3)];
  await page.reload();
  assert.deepEqual(await look(page), game);
  await press(page, "Undo");
  assert.deepEqual(await look(page), earlier);
  await linkWith(page, 2);
  await go(page, link);
  await until(async () => (await statOf(page, "Pieces")) === 3);
  assert.deepEqual(await look(page), game);

  await linkWith(page, 3);
  await unfold(page, "Gravity and seed");
  await type(page, "Seed", "04");
  assert.equal(await statOf(page, "Pieces"), 3);
  // A request for the same setup is for a new game.
  await go(page, fragmentOf({ seed: 4 }));
  await until(async () => (await statOf(page, "Pieces")) === 0);
});

test("a long game's link holds its last moves, and Restart still goes to its start", async (t) => {
  const page = await start(t, { opening: "O".repeat(320), agent: "random" });
  await page.locator(".playfield").evaluate((field) => {
    for (let piece = 0; piece < 310; piece++) {
      const codes = [...Array(4).fill("ArrowLeft"), ...Array(2 * (piece % 5)).fill("ArrowRight"), "Space"];
      for (const code of codes)
        for (const name of ["keydown", "keyup"]) field.dispatchEvent(new KeyboardEvent(name, { code }));
    }
  });
  // The address follows at intervals, and has 300 moves from the 300th piece on.
  await until(() => decodeURIComponent(page.url()).includes("from=pieces=10,"));
  await linkWith(page, 300);
  await page.reload();
  assert.deepEqual([await statOf(page, "Pieces"), await statOf(page, "Lines")], [310, 124]);
  await press(page, "Restart");
  assert.equal(await statOf(page, "Pieces"), 0);
});

test("a game that a change of rules replaced comes back by a button, or by Back", async (t) => {
  const page = await start(t, {});
  await keys(page, "Space", "Space");
  const game = await look(page);
  await page.getByText("Rules", { exact: true }).click();
  for (const undo of [() => press(page, "Bring it back"), () => page.goBack()]) {
    await type(page, "Board height", 12);
    assert.equal((await sceneOf(page)).rows, 12);
    await undo();
    await until(async () => (await statOf(page, "Pieces")) === 2);
    assert.deepEqual(await look(page), game);
  }
});

test("a starting board is a setting that can be cleared", async (t) => {
  const page = await start(t, { board: "XXXX......", opening: "T" });
  await press(page, "Start from an empty board");
  assert.deepEqual((await sceneOf(page)).board, []);
});

test("a refused value leaves its box, and is neither stored nor linked", async (t) => {
  const page = await start(t, { race: "on" });
  await unfold(page, "Keys", "Gravity and seed", "Coach and race", "Edit as text");
  const refused = [
    ["Repeat delay (ms)", "0", "160"],
    ["Seed", "1.5", "1"],
    ["AI that races or replaces you, as text", "mcts:c=abc", "mcts"],
    ["The rival's pieces a second", "77", "1"],
  ];
  for (const [label, text, inForce] of refused) {
    await type(page, label, text);
    const box = page.getByLabel(label, { exact: true });
    await page.locator(".field", { has: box }).getByRole("alert").waitFor();
    assert.equal(await box.inputValue(), inForce);
  }
  assert.equal(await page.evaluate(() => localStorage["stacklab.keys"]), undefined);
  assert.doesNotMatch(page.url(), /1\.5|abc|77&/);

  await go(page, fragmentOf({ moves: "T009" }));
  await page.getByText("move 1 cannot be played").waitFor();
  await press(page, "Go back to your game");
  await page.getByText("Race to 40 lines").waitFor();
});

test("a lost race is a new race after Restart, and goes on after an undo", async (t) => {
  const page = await start(t, { race: "on", rows: 4, opening: "OOO", pace: 0.1 });
  for (const action of ["Undo", "Play again"]) {
    await keys(page, "Space", "Space", "Space");
    await page.getByText("The AI wins the race: your board filled up").waitFor();
    await page.locator(".last-move").getByText("This move lost the game.").waitFor();
    await press(page, action);
    await page.getByText("Race to 40 lines", { exact: true }).waitFor();
    assert.ok(await hasFocus(page));
  }
  assert.equal(await rivalPieces(page), 0);
});

test("the rival plays off screen, outlasts another view and a reload, and can top out", async (t) => {
  const page = await start(t, { race: "on", pace: 5, agent: "random", rows: 10 });
  await page.locator(".rival").evaluate((rival) => rival.style.setProperty("translate", "0 5000px"));
  await until(async () => (await rivalPieces(page)) >= 2);
  await keys(page, "p");
  const rival = await rivalOf(page);
  await visit(page, "Watch");
  await visit(page, "Play");
  assert.deepEqual(await rivalOf(page), rival);
  await page.reload();
  assert.deepEqual(await rivalOf(page), rival);
  await press(page, "Let the AI play");
  await page.getByText("(the AI played for you)").waitFor();
  await press(page, "Take over");
  await page.getByText("You win the race: the AI's board filled up (the AI played for you)").waitFor();
});

test("keys work after a first click on Hint, and a game can be reviewed before it is lost", async (t) => {
  const board = Array(4).fill("XXXX..XXX.").join("/");
  const page = await lab.open(t, `index.html${fragmentOf({ board, opening: "OI", hold: "off" })}`);
  await press(page, "Hint");
  await keys(page, "Space", "Space");
  await press(page, "Review");
  await press(page, "Try piece 2 again");
  assert.equal(await statOf(page, "Pieces"), 1);
});

test("keys go by what is printed on them, and work while a bound Ctrl is down", async (t) => {
  const german = () => {
    const keyboard = { getLayoutMap: async () => new Map([["KeyZ", "y"]]) };
    Object.defineProperty(navigator, "keyboard", { value: keyboard });
  };
  const told = await start(t, {}, { init: german });
  await told.locator(".key-list", { hasText: /Y\sTurn\sleft/ }).waitFor();

  const page = await start(t, { opening: "IO" }, { init: () => Object.defineProperty(navigator, "keyboard", {}) });
  await page.locator(".playfield").dispatchEvent("keydown", { code: "KeyY", key: "z" });
  assert.equal(await leftEdge(page), 4);
  await page.getByText("Keys", { exact: true }).click();
  await press(page, "Hold key: C");
  await keys(page, "Control");
  await press(page, "Go on");
  await keys(page, "Control+ArrowLeft");
  assert.deepEqual([(await sceneOf(page)).active.piece, await leftEdge(page)], ["O", 3]);
  await press(page, "Reset the keys and the handling");
  await page.getByRole("button", { name: "Hold key: C", exact: true }).waitFor();
});

test("released keys open whole, even beside a value that is refused", async (t) => {
  const stored = fixture("storage-v1")["stacklab.keys"];
  for (const [text, delay] of [
    [stored, "120"],
    [stored.replace("120", "0"), "160"],
  ]) {
    const page = await start(t, { opening: "O" }, storing(text));
    await keys(page, "a");
    assert.equal(await leftEdge(page), 3);
    assert.doesNotMatch(await page.locator(".key-list").textContent(), /180/);
    assert.equal(await page.getByLabel("Repeat delay (ms)", { exact: true }).inputValue(), delay);
    assert.equal(await page.getByText('setting "Repeat delay (ms)" is not valid').count(), Number(text !== stored));
  }
});

test("a phone shows the board with the verdict, the rival and the buttons, either way up", async (t) => {
  for (const viewport of [
    { width: 360, height: 700 },
    { width: 780, height: 360 },
  ]) {
    const settings = { race: "on", agent: "greedy", board: "....X.....", opening: "O" };
    const page = await start(t, settings, { viewport, hasTouch: true, isMobile: true });
    await page.locator(".pad").getByRole("button", { name: "Hard drop" }).tap();
    await page.locator(".last-move b").waitFor();
    for (const part of [".playfield", ".last-move p", ".rival", ".race", ".pad"]) {
      const { x, y, width, height } = await page.locator(part).boundingBox();
      assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height, part);
    }
  }
});

test("a position is played by its own rules, as a new game each time", async (t) => {
  const page = await lab.open(t, "index.html#view=positions&positions.board=XXXX......&positions.opening=T");
  for (let round = 0; round < 2; round++) {
    await page.getByRole("link", { name: "Play this position yourself" }).click();
    assert.deepEqual([await statOf(page, "Pieces"), (await sceneOf(page)).active.piece], [0, "T"]);
    assert.equal(
      await page.locator("summary", { hasText: "Rules" }).locator(".hint").innerText(),
      "20 rows, 2 previews",
    );
    await press(page, "Start");
    await keys(page, "Space");
    await visit(page, "Positions");
  }
  await visit(page, "Play");
  assert.equal(await statOf(page, "Pieces"), 1);
});

test("a modern game calls out a spin, and its link keeps the attack, the clock and the wasted keys", async (t) => {
  const board = "XXXX....../XXX...XXXX/XXXX.XXXXX";
  const page = await start(t, { mode: "modern", board, opening: "TO", agent: "network" });
  await keys(page, "a", "z", ...Array(18).fill("ArrowDown"), "ArrowUp", "Space");
  await page.locator(".call-out", { hasText: "T-spin double" }).waitFor();
  await page.locator(".last-move", { hasText: "A T-spin double for 1200 points." }).waitFor();
  await until(() => /play\.effort=\d+,1,4,1&/.test(decodeURIComponent(page.url())));
  await page.reload();
  assert.deepEqual([await statOf(page, "Score"), await statOf(page, "Wasted keys")], [1200, 1]);
  assert.ok((await statOf(page, "Attack/min")) > 0);
  await page.getByText("This game cannot set a personal best.").waitFor();
});

test("one control chooses the game, Play again deals fresh pieces, and a best is kept", async (t) => {
  const page = await lab.open(t, `index.html${fragmentOf({ agent: "hamming" })}`);
  const seed = () => page.getByLabel("Seed", { exact: true }).inputValue();
  await press(page, "Under pressure");
  await page.locator(".playfield:focus .pending").waitFor({ state: "attached" });
  await keys(page, ...Array(25).fill("Space"));
  await page.getByText("A new personal best").waitFor();
  const best = `Your best: ${await statOf(page, "Pieces")} pieces.`;
  const seeds = new Set([await seed()]);
  for (const again of [() => press(page, "Play again"), () => keys(page, "r")]) {
    await again();
    seeds.add(await seed());
  }
  assert.deepEqual([seeds.size, await statOf(page, "Pieces")], [3, 0]);
  await page.reload();
  await page.getByText(best).waitFor();
  await press(page, "40-line sprint");
  assert.equal(await statOf(page, "To clear"), 40);

  await go(page, fragmentOf({ mode: "cheese", garbage: 3, race: "on", agent: "greedy" }));
  await page.getByText(/The AI cleared the garbage in \d+ pieces/).waitFor();
  await press(page, "Let the AI play");
  await page.getByText("The race is a tie (the AI played for you)").waitFor();
});

test("an agent plays on the empty board until the person starts, and the key that starts does no more", async (t) => {
  const page = await lab.open(t, "index.html#view=play&play.opening=TOI");
  await played(page, 2);
  await page.locator(".playfield").focus();
  await keys(page, "Shift", "Control");
  await page.getByRole("button", { name: "Start", exact: true }).waitFor();
  await keys(page, "Space");
  await page.locator("stack-lab").waitFor({ state: "detached" });
  assert.deepEqual((await sceneOf(page)).board, []);
  await keys(page, "Control", "Space", "Shift");
  const { board, active } = await sceneOf(page);
  assert.deepEqual([board, active.piece], [["....T.....", "...TT.....", "....T....."], "I"]);
});

test("after a reload, the moves that an agent played are not reviewed and set no best", async (t) => {
  const page = await start(t, { mode: "modern", pressure: 0.01, agent: "random" });
  await keys(page, "Space");
  await press(page, "Let the AI play");
  await until(async () => (await statOf(page, "Pieces")) >= 3);
  await press(page, "Pause");
  await linkWith(page, await statOf(page, "Pieces"));
  await page.reload();
  await page.getByText("This game cannot set a personal best.").waitFor();
  await judged(page);
  assert.equal(await page.locator(".last-move").innerText(), "");
  await press(page, "Go on");
  await keys(page, "Space");
  await press(page, "Review");
  await page.getByText(/^The coach .* (of|in) 2 moves\./).waitFor();
  await page.getByText("Your best: 1 piece.").waitFor();
});

test("one button on the board starts the game or goes on with it, and a pause says so", async (t) => {
  const page = await lab.open(t, `index.html${fragmentOf({ opening: "OO" })}`, { reducedMotion: "reduce" });
  const buttons = page.getByRole("button", { name: /^(Start|Go on)$/ });
  const paused = page.locator(".playfield .well").getByText("Paused");
  await buttons.waitFor();
  assert.deepEqual([await buttons.allInnerTexts(), await paused.count()], [["Start"], 0]);
  await buttons.click();
  await keys(page, "Space");
  assert.deepEqual([await buttons.count(), await paused.count()], [0, 0]);
  for (const pause of [() => press(page, "Pause"), () => linkWith(page, 1).then(() => page.reload())]) {
    await pause();
    await paused.waitFor();
    assert.deepEqual(await buttons.allInnerTexts(), ["Go on"]);
    await buttons.click();
    await paused.waitFor({ state: "detached" });
    assert.ok(await hasFocus(page));
  }
});

test("hold stands left of the board, over the combo and back-to-back, and a phone keeps the figures apart", async (t) => {
  const board = Array(9).fill("XXXXX.XXXX").join("/");
  const viewport = { width: 360, height: 700 };
  const page = await start(t, { mode: "modern", board, opening: "IIO" }, { viewport, hasTouch: true, isMobile: true });
  const streak = async () => [
    await statOf(page, "Combo"),
    await page.locator("dt:text-is('Back-to-back') + dd").innerText(),
  ];
  assert.deepEqual(await streak(), [0, "No"]);
  await keys(page, "ArrowUp", "Space");
  assert.deepEqual(await streak(), [0, "Ready"]);
  await keys(page, "ArrowUp", "Space");
  await page.locator(".call-out", { hasText: "Combo 1" }).waitFor();
  assert.deepEqual(await streak(), [1, "Ready"]);
  await keys(page, "Space");
  assert.deepEqual(await streak(), [0, "Ready"]);

  const boxOf = (name) => page.locator(`.playfield ${name}`).boundingBox();
  const [held, well, next] = await Promise.all([".held", ".well", ".next"].map(boxOf));
  assert.ok(held.x + held.width <= well.x && well.x + well.width <= next.x);
  const figures = await Promise.all((await page.locator(".left > div").all()).map((stat) => stat.boundingBox()));
  for (const [index, { x, y, width }] of figures.slice(1).entries()) {
    assert.ok(y >= figures[index].y + figures[index].height + 3 && x >= 0 && x + width <= well.x);
  }
});
