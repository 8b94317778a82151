// The playground, from file://.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { groundOf, mazeText } from "../../web/playground/problems.js";
import { distancesFrom, randomFrom } from "../js/plain.js";
import { assertFits, fewest, folder, goTo, pixelsOf, says, visit } from "./browser.js";

const play = (check, settings) =>
  visit(
    "build/dist/playground.html",
    async (page) => {
      await says(page, "#verdict", /\w/);
      await check(page);
    },
    settings,
  );

const hasLength = (page, length) => says(page, "#verdict", `Length ${length},`);
const isRecorded = (page) => page.locator("#play:enabled").waitFor();
const slide = async (page, ...tiles) => {
  for (const tile of tiles) await page.click(`#board b:text-is("${tile}")`);
};

const paste = (page, text) =>
  page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);

const drop = (page, name, type, bytes) =>
  page.evaluate(
    ([name, type, bytes]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([Uint8Array.from(bytes)], name, { type }));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [name, type, [...bytes]],
  );

async function save(page, button) {
  await page.click("#save");
  const [download] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  return download.path();
}

async function linkOf(page) {
  await page.click("#save");
  await page.locator("#link:visible").waitFor();
  const { hash } = new URL(await page.inputValue("#link"));
  await page.keyboard.press("Escape");
  return hash;
}

test("it opens on the classic maze, and steps as the program's page does", async () => {
  const storyOf = (page) =>
    page.evaluate(() =>
      Array.from({ length: 76 }, () => {
        document.getElementById("forward").click();
        return document.getElementById("sentence").textContent;
      }),
    );
  let expected;
  fewest("maze", "examples/classic.txt", "-o", join(folder, "classic.html"));
  await visit(join(folder, "classic.html"), async (page) => (expected = await storyOf(page)));
  await play(async (page) => {
    await hasLength(page, 8);
    await isRecorded(page);
    assert.deepEqual(await storyOf(page), expected);
    await page.selectOption("#maze-settings [name=algorithm]", "astar");
    await page.selectOption("#maze-settings [name=visited]", "linear");
    await isRecorded(page);
    await page.click("#forward");
    await says(page, "#sentence", "f = g + h = 0 + 8 = 8");
    await says(page, "#sets .chosen", "linear");
  });
});

test("the route follows the mouse as it draws and drags, and each stroke can be undone", () =>
  play(async (page) => {
    const pixel = await pixelsOf(page, [0, 0], [4, 4]);
    await page.mouse.click(...pixel(2, 3));
    await hasLength(page, 12);
    await page.mouse.move(...pixel(4, 4));
    await page.mouse.down();
    await page.mouse.move(...pixel(2, 4));
    await hasLength(page, 10);
    await page.mouse.move(...pixel(1, 3));
    await page.mouse.up();
    await hasLength(page, 10);
    await page.mouse.move(...pixel(0, 2));
    await page.mouse.down();
    await page.mouse.move(...pixel(0, 4));
    await says(page, "#verdict.bad", "cannot be reached");
    await page.mouse.up();
    for (const length of [10, 12, 8]) {
      await page.keyboard.press("Control+z");
      await hasLength(page, length);
    }
    await page.click("#redo");
    await hasLength(page, 12);
    await page.mouse.click(...pixel(2, 3));
    await page.fill("#cost", "3");
    await page.mouse.click(...pixel(2, 3));
    await says(page, "#verdict", "Length 8 (cost 10)");
    await says(page, "#algorithm", "Dijkstra");
  }));

test("a finger draws, two zoom without drawing, and the keyboard edits too", () =>
  play(
    async (page) => {
      const pixel = await pixelsOf(page, [0, 0], [4, 4]);
      const session = await page.context().newCDPSession(page);
      const touch = (type, ...cells) =>
        session.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: cells.map((cell, id) => ({ id, x: pixel(...cell)[0], y: pixel(...cell)[1] })),
        });
      await touch("touchStart", [4, 4]);
      await touch("touchMove", [3, 4]);
      await touch("touchEnd");
      await hasLength(page, 7);
      await touch("touchStart", [2, 1]);
      await says(page, "#verdict.bad", "cannot be reached");
      await touch("touchStart", [2, 1], [2, 3]);
      await touch("touchMove", [2, 0], [2, 4]);
      await touch("touchEnd");
      await hasLength(page, 7);
      await page.click('#brushes [value="look"]');
      await page.touchscreen.tap(...pixel(2, 0));
      await says(page, ".tip", "(2, 1)");

      await page.click('#brushes [value="wall"]');
      for (const key of ["ArrowRight", "Enter", "ArrowRight", "g"]) await page.press("#view canvas", key);
      await hasLength(page, 2);
    },
    { viewport: { width: 390, height: 800 }, hasTouch: true },
  ));

test("text is pasted, and bad text gets the engine's message and loses nothing", () =>
  play(async (page) => {
    await paste(page, "0 1 0\n0 0\n0 1 0");
    await says(page, "#open-dialog .fault", /line 2/);
    assert.equal(await page.inputValue("#open-dialog textarea"), "0 1 0\n0 0\n0 1 0");
    await hasLength(page, 8);
    await page.fill("#open-dialog textarea", "<b>Title</b>\nS#...\n.#.#.\n...#G");
    await page.click("#open-dialog .main");
    await hasLength(page, 10);
    await says(page, "#message", "Read as");
    await paste(page, "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n");
    await hasLength(page, 3);
    assert.equal(fewest("maze", await save(page, "#save-text"), "--print", "length"), "3\n");
  }));

test("files and pictures are dropped", () =>
  play(async (page) => {
    await drop(
      page,
      "maze.txt",
      "text/plain",
      Buffer.from(`\uFEFF${readFileSync("examples/maze.txt", "utf8")}`, "utf16le"),
    );
    await hasLength(page, 50);
    const png = await page.evaluate(async () => {
      const canvas = new OffscreenCanvas(120, 100);
      const pen = canvas.getContext("2d");
      for (const wall of [
        [10, 10, 4, 80],
        [106, 10, 4, 80],
        [34, 10, 76, 4],
        [10, 86, 76, 4],
        [10, 48, 70, 4],
      ])
        pen.fillRect(...wall);
      return [...new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer())];
    });
    writeFileSync(join(folder, "drawn.png"), Buffer.from(png));
    await drop(page, "drawn.png", "image/png", png);
    await hasLength(page, fewest("maze", join(folder, "drawn.png"), "--print", "length").trim());
    await drop(page, "cut.png", "image/png", png.slice(0, 30));
    await says(page, "#open-dialog .fault", /cut\.png: it is cut short/);
  }));

test("rules are chosen, a maze is generated and compared, and a link and a file hold it all", () =>
  play(async (page) => {
    await page.click("#generate");
    await page.click("#generate-dialog .main");
    await page.waitForFunction(() => document.getElementById("position").max > 100);
    await page.click('#brushes [value="cost"]');
    for (const key of ["ArrowDown", "Enter"]) await page.press("#view canvas", key);
    await page.click("#rules");
    await page.selectOption("[name=moves]", "any");
    await says(page, "#message.bad", /weights/);
    await page.selectOption("[name=moves]", "cut");
    await page.click("#rules-dialog .main");
    await isRecorded(page);
    const verdict = await page.textContent("#verdict");
    const { cost } = JSON.parse(
      fewest("maze", await save(page, "#save-text"), "--weights", "--diagonals", "cut", "--json"),
    );
    assert.ok(Math.abs(Number(verdict.match(/cost ([\d.]+)/)[1]) - cost) < 1e-4);
    assert.equal(readFileSync(await save(page, "#save-picture")).toString("latin1", 1, 4), "PNG");
    const hash = await linkOf(page);
    await play((other) => says(other, "#verdict", verdict), { hash });
    await play((other) => says(other, "#message.bad", "cut short or damaged"), { hash: hash.slice(0, -9) });
    await page.waitForURL((address) => address.hash === hash);
    await assertFits(page);
    await page.click("#compare-mazes");
    await says(page, "#results", "Dijkstra");
    await assertFits(page);
  }));

test("a reload keeps both problems", () =>
  play(async (page) => {
    await page.mouse.click(...(await pixelsOf(page, [0, 0], [4, 4]))(2, 3));
    await page.click("#puzzle-tab");
    await slide(page, 7, 1);
    await page.waitForURL(/moves=LU/);
    await page.reload();
    await says(page, "#verdict", "2 moves of your own");
    await page.click("#maze-tab");
    await hasLength(page, 12);
  }));

test("a large maze is routed at once, and recorded when that is asked for", () =>
  play(async (page) => {
    await paste(page, `${"0".repeat(300)}\n`.repeat(300));
    await says(page, "#verdict", /^Length 598, proven shortest\.$/);
    await page.click("#record");
    await says(page, "#verdict", "89,999 expanded");
    await isRecorded(page);
  }));

test("the solver may lengthen a run of the user's, which is then not wasted", () =>
  play(async (page) => {
    await page.click("#puzzle-tab");
    await page.selectOption("[name=metric]", "mtm");
    await slide(page, 6);
    await page.click("#solve");
    await says(page, "#verdict", "4 moves from here, of which the first lengthens your last");
    assert.equal(await page.locator(".moves .solver").count(), 4);
  }));

test("links of version 1 open", () =>
  play(async (page) => {
    for (const line of readFileSync("tests/fixtures/links-v1.txt", "utf8").trim().split("\n")) {
      const [hash, words] = line.split("\t");
      await page.evaluate((hash) => (location.hash = hash), hash);
      await says(page, "#verdict", words);
    }
    await page.evaluate(() => (location.hash = "#v=2&maze=1x1"));
    await says(page, "#message.bad", "a later release");
  }));

test("a saved maze is read back as it was", () => {
  for (let seed = 0; seed < 60; seed++) {
    const below = randomFrom(seed);
    const [rows, cols, clutter] = [2 + below(7), 2 + below(7), below(60)];
    const cells = Uint8Array.from({ length: rows * cols }, () => below(100) < clutter);
    const ends = [below(rows * cols), below(rows * cols)];
    for (const end of ends) cells[end] = 0;
    const ground = groundOf({
      rows,
      cols,
      cells,
      weights: seed % 2 ? Float64Array.from(cells, () => [1, 1, 0.5, 1200][below(4)]) : null,
    });
    const text = mazeText({ ground, starts: [ends[0]], goals: [ends[1]], rooms: false });
    writeFileSync(join(folder, "saved.txt"), text);
    const flags = ground.weights ? ["--weights"] : [];
    const read = JSON.parse(fewest("maze", join(folder, "saved.txt"), ...flags, "--json"));
    const grid = Array.from({ length: rows }, (_, row) =>
      Array.from({ length: cols }, (_, col) =>
        cells[row * cols + col] ? 0 : (ground.weights?.[row * cols + col] ?? 1),
      ),
    );
    const [start, goal] = ends.map((end) => [Math.floor(end / cols), end % cols]);
    const cost = distancesFrom(grid, [start], {})[ends[1]];
    assert.deepEqual([read.start, read.goal, read.cost ?? Infinity], [start, goal, cost], text);
  }
});

test("tiles slide, with a hint, a review of wasted moves, a search and a link", () =>
  play(async (page) => {
    await page.click("#puzzle-tab");
    await slide(page, 7, 7);
    await page.click("#hint");
    await says(page, "#sentence", "Slide tile 6 ↓. From here it takes 5 moves.");
    await slide(page, 6, 8, 2, 1);
    await page.keyboard.press("ArrowLeft");
    await says(page, "#verdict", "Solved in 7 moves: 1 wasted");
    assert.deepEqual(await page.locator(".wasted").allTextContents(), ["17→"]);
    await assertFits(page);
    await play((other) => says(other, "#verdict", "Solved in 7 moves"), { hash: await linkOf(page) });
    assert.equal(fewest("puzzle", await save(page, "#save-text"), "--print", "length"), "5\n");
    await page.click("#search");
    await says(page, "#algorithm", "A*");
    await goTo(page, 0.3);
    await assertFits(page);
  }));

test("a board is typed, refused, found unsolvable, shuffled and solved", () =>
  play(async (page) => {
    await page.click("#puzzle-tab");
    await paste(page, "1 2 3\n4 5 5\n7 8 0");
    await says(page, "#board-dialog .fault", /5/);
    await assertFits(page);
    await page.fill("[name=board]", "2 1 3/4 5 6/7 8 _");
    await page.fill("[name=goal]", "last");
    await page.click("#board-dialog .main");
    await says(page, "#verdict.bad", "Unsolvable");
    await page.selectOption("#size", "4x4");
    await page.locator("#solve:enabled").click();
    await says(page, "#verdict", /\d\d moves from the start, proven shortest/);
    await page.click("#last");
    assert.equal(await page.locator("#board :is(.home, .moved)").count(), 15);
  }));

test("long work shows its progress, and can be cancelled", () =>
  play(async (page) => {
    await page.click("#puzzle-tab");
    await page.selectOption("#size", "5x5");
    await page.locator('#board b:text-is("24")').waitFor();
    await page.click("#solve");
    await says(page, "#progress", /at least \d+/);
    await page.click("#cancel");
    await page.locator("#progress").waitFor({ state: "hidden" });
    await page.click("#compare-puzzles");
    await page.click("#cancel");
    assert.equal(await page.getAttribute("#compare-puzzles", "aria-pressed"), "false");
    await page.click("#undo");
    await page.click("#undo");
    await page.click("#hint");
    await says(page, "#sentence", "From here it takes 5 moves");
  }));

test("the package works in a page and in a module worker", () =>
  play(async (page) => {
    const costs = await page.evaluate(
      async (library) => {
        const address = `data:text/javascript,${encodeURIComponent(library)}`;
        const { load } = await import(URL.createObjectURL(new Blob([library], { type: "text/javascript" })));
        const worker = new Worker(
          `${address}${encodeURIComponent(';load().then((fewest) => postMessage(fewest.solve("1 2/0 3").cost))')}`,
          { type: "module" },
        );
        const inWorker = new Promise((done) => (worker.onmessage = ({ data }) => done(data)));
        return [(await load()).route([0, 0], [0, 2], { rows: 1, cols: 3 }).cost, await inWorker];
      },
      readFileSync("node_modules/fewest/fewest.js", "utf8"),
    );
    assert.deepEqual(costs, [2, 1]);
  }));
