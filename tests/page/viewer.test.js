// The pages that the program writes.
import assert from "node:assert/strict";
import { copyFileSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertFits, fewest, folder, goTo, nextFrame, pixelsOf, says, timeOn, visit } from "./browser.js";

const file = join(folder, "page.html");

function withPage(words, check, settings) {
  const printed = fewest(...words, "-o", file);
  return visit(file, (page) => check(page, printed), settings);
}

function saved(name, text) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const openMap = (side) => saved("open.txt", `${"0".repeat(side)}\n`.repeat(side));
const weighted = saved("weights.txt", "1 11 40 1\n2 # # 1\n90 1 1 1\n");
const waitingOn = (page) => page.locator("tr.waiting td:nth-child(3)").allTextContents();

// Each moment's sentence, and how many lines of the pseudocode are lit.
const momentsOf = (page, most = Infinity) =>
  page.evaluate(
    (most) =>
      Array.from({ length: Math.min(document.getElementById("position").max, most) }, () => {
        document.getElementById("forward").click();
        return [document.getElementById("sentence").textContent, document.querySelectorAll("#code .lit").length];
      }),
    most,
  );
const storyOf = async (page) => (await momentsOf(page)).map(([sentence]) => sentence).join("\n");

// What the engine's frontier holds before each state is taken, and which state that is.
function frontiersIn(file) {
  const waiting = new Set();
  const frontiers = [];
  for (const { type, x, y, board } of JSON.parse(readFileSync(file, "utf8")).events) {
    const name = board?.replaceAll(" ", "").replace("0", "_").match(/.../g).join("/") ?? `(${y}, ${x})`;
    if (type === "source" || type === "generating") waiting.add(name);
    if (type !== "expanding") continue;
    frontiers.push({ waiting: [...waiting], taken: name });
    waiting.delete(name);
  }
  return frontiers;
}

for (const [algorithm, ...problem] of [
  ["bfs", "maze", "examples/classic.txt"],
  ["dfs", "maze", "examples/classic.txt"],
  ["astar", "maze", "examples/classic.txt", "--diagonals", "cut"],
  ["bfs", "puzzle", "1 2 3/0 4 6/7 5 8"],
  ["astar", "puzzle", "2 8 3/1 6 4/7 0 5", "--goal", "spiral"],
]) {
  test(`the frontier is the engine's, forward and back: ${algorithm} on a ${problem[0]}`, () => {
    const trace = join(folder, "search.trace.json");
    return withPage(
      [...problem, "--algorithm", algorithm, "-o", trace],
      async (page) => {
        const frontiers = frontiersIn(trace);
        const compare = async ({ waiting, taken }) => {
          const shown = await waitingOn(page);
          assert.equal(shown[0], taken);
          if (algorithm === "astar") assert.deepEqual(new Set(shown), new Set(waiting));
          else assert.deepEqual(algorithm === "dfs" ? shown.reverse() : shown, waiting);
        };
        await page.keyboard.press("ArrowUp");
        for (const frontier of frontiers) {
          await page.keyboard.press("ArrowRight");
          await compare(frontier);
        }
        for (const frontier of frontiers.reverse()) {
          await compare(frontier);
          await page.click("#back");
        }
        assert.equal(await timeOn(page), 0);
      },
      { viewport: { width: 1280, height: 1800 } },
    );
  });
}

test("every moment of every algorithm has a sentence and a lit line", async () => {
  for (const algorithm of ["bfs", "dfs", "bidirectional", "dijkstra", "astar", "ida"]) {
    for (const problem of [
      ["maze", "examples/classic.txt"],
      ["puzzle", "4 1 2/5 3 0"],
      ...(algorithm === "bidirectional" ? [["maze", "examples/classic.txt", "--diagonals", "cut"]] : []),
    ]) {
      await withPage([...problem, "--algorithm", algorithm], async (page) => {
        for (const [sentence, lit] of await momentsOf(page, 90))
          assert.ok((lit > 0 || sentence.startsWith("Move")) && !/undefined|NaN/.test(sentence), sentence);
        await page.keyboard.press("End");
        assert.match(await page.textContent("#sentence"), /The whole answer has been read|Move (\d+) of \1/);
      });
    }
  }
});

test("it plays and pauses, and leaves a focused control its own keys", () =>
  withPage(["maze", "examples/maze.txt"], async (page) => {
    await page.keyboard.press(" ");
    await page.waitForFunction(() => document.getElementById("position").value > 1);
    await page.keyboard.press(" ");
    const [time, speed] = [await timeOn(page), Number(await page.inputValue("#speed"))];
    await page.press("#speed", "ArrowRight");
    await page.press("#stride", "ArrowDown");
    await page.press("#view canvas", "ArrowRight");
    await page.press("#theme", " ");
    assert.deepEqual([await timeOn(page), Number(await page.inputValue("#speed"))], [time, speed + 0.5]);
    assert.deepEqual([await page.inputValue("#stride"), await page.textContent("#play")], ["state", "Play"]);
    assert.equal(await page.getAttribute("html", "class"), "dark");
  }));

test("weights have a key and sums, the heuristic and the tie-break are named, and a cell tells its costs", () =>
  withPage(["maze", weighted, "--weights", "--algorithm", "astar"], async (page) => {
    await says(page, ".legend", /weight 1\s*90/);
    await says(
      page,
      "#notes",
      /Manhattan distance to the goal, times the least weight\. Ties in f go to the greater g/,
    );
    const pixel = await pixelsOf(page, [0, 0], [2, 3]);
    assert.match(
      await storyOf(page),
      /\(0, 2\) is new: it joins the heap with g = 11 \+ 40 = 51 and f = g \+ h = 51 \+ 3 = 54/,
    );
    await page.mouse.move(...pixel(0, 2));
    await says(page, ".tip", /\(0, 2\)weight 40.*g = 11 \+ 40 = 51h = 3, f = 54predecessor \(0, 1\)/);
    await says(page, "tr.pointed", "(0, 2)");
    await page.hover('tr:has-text("(1, 3)")');
    await says(page, ".tip", /^\(1, 3\)/);
  }));

test("a large map zooms and pans to single cells, and its whole frontier can be scrolled", () =>
  withPage(["maze", openMap(300), "--diagonals", "strict", "--algorithm", "dijkstra"], async (page) => {
    const pixel = await pixelsOf(page, [0, 0], [299, 299]);
    const cellAt = async (x, y) => {
      await page.mouse.move(x, y);
      await nextFrame(page);
      return (await page.textContent(".tip p")).match(/\d+/g).map(Number);
    };
    const [x, y] = pixel(100, 200);
    const before = await cellAt(x, y);
    await page.mouse.wheel(0, -1500);
    await nextFrame(page);
    const zoomed = await cellAt(x + 1, y);
    assert.ok(zoomed.every((at, axis) => Math.abs(at - before[axis]) <= 1));
    assert.ok((await cellAt(x + 100, y))[1] - zoomed[1] <= 3);
    await page.mouse.down();
    await page.mouse.move(x - 200, y);
    await page.mouse.up();
    assert.ok((await cellAt(x, y))[1] > zoomed[1] + 3);

    await goTo(page, 0.5);
    const waiting = Number((await page.textContent("#frontier-name")).match(/\d+/)[0]);
    const seen = new Set();
    const scroller = page.locator(".scrolls");
    for (let top = 1, height = await scroller.evaluate((part) => part.scrollHeight); top < height; top += 200) {
      await scroller.evaluate((part, top) => (part.scrollTop = top), top);
      await nextFrame(page);
      for (const name of await waitingOn(page)) seen.add(name);
    }
    assert.ok(waiting > 200);
    assert.equal(seen.size, waiting);
  }));

test("a map too large to hold whole has its cells about the search", () =>
  withPage(
    ["maze", saved("long.txt", `${"0".repeat(9000)}\n`.repeat(3)), "--from", "1,7000", "--to", "1,7005"],
    async (page) => {
      await page.keyboard.press("End");
      await page.press("#view canvas", "ArrowRight");
      await says(page, ".tip", /\(1, 7001\)weight 1.*depth 1/);
    },
  ));

test("rooms have whole names, and other ends are marked", async () => {
  await withPage(["maze", saved("rooms.txt", "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n")], async (page) => {
    const story = await storyOf(page);
    assert.match(story, /\(0, 0\) east door is new/);
    assert.doesNotMatch(story, /\.5[,)]/);
  });
  await withPage(["maze", saved("apart.txt", "S..#G\n...#G\nS..##\n"), "--nearest"], async (page) => {
    await says(page, ".legend", "nearest");
    assert.match(await storyOf(page), /it is the nearest cell to the goal/);
    for (const key of [...Array(4).fill("ArrowRight"), "ArrowDown"]) await page.press("#view canvas", key);
    await says(page, ".tip", "(1, 4), a goal");
  });
});

test("a bidirectional answer is read outwards from the meeting", () =>
  withPage(["maze", saved("line.txt", "S..#\n##.#\n##.G\n"), "--algorithm", "bidirectional"], async (page) => {
    const story = (await storyOf(page)).split("\n").slice(-6);
    assert.match(story[0], /^The answer is read/);
    const links = story.slice(1).map((sentence) => {
      const [first, second] = sentence.match(/\(\d, \d\)/g);
      return sentence.includes("predecessor") ? second + first : first + second;
    });
    assert.deepEqual(links.sort(), ["(0, 0)(0, 1)", "(0, 1)(0, 2)", "(0, 2)(1, 2)", "(1, 2)(2, 2)", "(2, 2)(2, 3)"]);
  }));

test("the four visited sets count the probes that the engine does", async () => {
  for (const problem of [
    ["maze", "examples/maze.txt"],
    ["puzzle", "4 1 3/7 2 6/0 5 8"],
  ]) {
    const trials = fewest("compare", ...problem, "--json", "--max-time", "0.2")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const probes = trials.filter(({ algorithm }) => algorithm === "bfs").map((trial) => trial.probes);
    await withPage([...problem, "--visited", "ordered"], async (page) => {
      await page.keyboard.press("End");
      const counts = await page.locator("#sets .count").allTextContents();
      assert.deepEqual(
        counts.map((text) => Number(text.match(/([\d,]+) in all/)[1].replaceAll(",", ""))),
        probes,
      );
      await says(page, "#sets .chosen", "ordered");
    });
  }
});

test("a puzzle's lesson shows the goal and the moves, and plays them both ways", () =>
  withPage(["puzzle", "1 2 3/0 4 6/7 5 8"], async (page) => {
    assert.equal(await page.textContent("figure.goal .board"), "12345678");
    assert.deepEqual(await page.locator(".moves button").allTextContents(), ["14←", "25↑", "38←"]);
    await page.click(".moves li:nth-child(2) button");
    await says(page, "#sentence", "Move 2 of 3: tile 5 slides up.");
    await page.click("#back");
    await says(page, "#sentence", "Move 2 of 3 is taken back: tile 5 slides down.");
    assert.equal(await page.textContent("figure.current .moved"), "5");
  }));

test("no answer is said loudly", async () => {
  for (const problem of [
    ["puzzle", "2 1/3 0", "--goal", "last"],
    ["maze", "examples/classic.txt", "--from", "0,1"],
  ]) {
    await withPage(problem, async (page) => {
      await says(page, "#verdict.bad", /solvable|blocked|No solution/i);
      assert.doesNotMatch(await page.textContent("#sentence"), /Play/);
      assert.ok(await page.isDisabled("#play"));
    });
  }
});

test("every kind of page fits every screen", async () => {
  for (const words of [
    ["maze", openMap(400), "--diagonals", "strict", "--from", "100,120", "--to", "399,300", "--algorithm", "astar"],
    ["maze", weighted, "--weights", "--algorithm", "bidirectional", "--all"],
    ["puzzle", "5 1 2 4/9 6 3 8/13 10 7 11/0 14 15 12", "--algorithm", "astar"],
    ["compare", "maze", weighted, "--weights"],
  ]) {
    await withPage(words, async (page) => {
      await goTo(page, 0.41);
      await assertFits(page);
    });
  }
});

test("a large map goes a layer at a time, and a trace that is cut short says so", async () => {
  for (const side of [512, 800]) {
    await withPage(["maze", openMap(side)], async (page) => {
      for (let layer = 0; layer < 10; layer++) await page.click("#forward");
      assert.equal(await page.textContent("#frontier-name"), "The queue: 10 waiting");
      assert.equal(await page.isVisible("#notice"), side > 512);
    });
  }
});

test("a hard puzzle has its playback alone", () =>
  withPage(["puzzle", "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", "--goal", "first"], async (page) => {
    assert.equal(await page.isVisible("#lesson"), false);
    await page.keyboard.press("End");
    assert.equal(await timeOn(page), 57);
    assert.equal(await page.locator("#board :is(.home, .moved)").count(), 15);
  }));

test("a comparison has a table, and lanes that can be chosen", () =>
  withPage(["compare", "maze", "examples/maze.txt"], async (page) => {
    await page.keyboard.press("End");
    const notes = await page.locator("#lanes .note").allTextContents();
    assert.equal(notes.filter((note) => note.startsWith("Length 50, proven")).length, 4);
    assert.equal(await page.locator("#results tr:has(td)").count(), 10);
    await page.getByLabel("Depth-first").uncheck();
    assert.equal(await page.locator("#lanes section:visible").count(), 4);
  }));

test("a comparison on a hard board is small, and has the answer", () =>
  withPage(
    ["compare", "puzzle", "14 13 15 7 11 12 9 5 6 0 2 1 4 8 10 3", "--goal", "first", "--max-time", "0.3"],
    async (page) => {
      assert.ok(statSync(file).size < 2e6);
      assert.ok((await page.locator("#results .moves button").count()) >= 57);
      await page.keyboard.press("End");
      await says(page, "#lanes .note", "Stopped");
      await assertFits(page);
    },
  ));

test("a file's name stays text", () => {
  const name = `<img src=x onerror=alert(1)><!--<script>{{data}}&'".txt`;
  copyFileSync("examples/classic.txt", join(folder, name));
  return withPage(["maze", join(folder, name)], async (page) => {
    assert.equal(await page.textContent("h1"), name);
    assert.ok((await page.title()).startsWith(name));
  });
});
