import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "fewest";

const fewest = await load();
const hardest = "8 6 7/2 5 4/3 0 1";

test("the tuned solver agrees with breadth-first search, and its boards end at the goal", () => {
  for (let seed = 0; seed < 16; seed++) {
    const board = fewest.Board.generate(
      [
        [3, 3],
        [2, 4],
      ][seed % 2],
      { seed },
    );
    const metric = seed < 10 ? "stm" : "mtm";
    const solution = fewest.solve(board, { metric });
    assert.equal(solution.cost, fewest.solve(board, { metric, algorithm: "bfs" }).cost);
    assert.deepEqual(solution.boards[0], board);
    assert.ok(
      solution.boards
        .at(-1)
        .flat()
        .every((tile, cell, all) => tile === (cell + 1) % all.length),
    );
  }
});

// Korf (1985), instance 1.
test("a 15-puzzle has its published length", () => {
  const solution = fewest.solve("14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3", { goal: "first" });
  assert.deepEqual([solution.status, solution.cost, solution.optimal, solution.lowerBound], ["found", 57, true, 57]);
});

test("a board and a goal may be text or arrays", () => {
  for (const board of [
    "1 2 3/4 _ 5",
    [
      [1, 2, 3],
      [4, 0, 5],
    ],
    Uint8Array.of(1, 2, 3, 4, 0, 5),
  ])
    assert.equal(fewest.solve(board, { size: [2, 3] }).moves, "R");
  assert.equal(fewest.solve([[1], [0], [2]]).moves, "D");
  assert.equal(
    fewest.solve(hardest, {
      goal: [
        [8, -1, -1],
        [-1, -1, -1],
        [-1, -1, 0],
      ],
    }).cost,
    1,
  );
  assert.equal(fewest.solve("1 0\n3 2\n\n0 1\n3 2").moves, "L");
  assert.equal(fewest.solve("1 2 3/4 0 6/7 5 8").write("numbers"), "5 8");
  assert.equal(fewest.solve(hardest, { all: true }).solutions.length, 40);
  assert.ok(fewest.solve(fewest.Board.generate([10, 10], { seed: 1 }), { quick: true }).found);
  for (const board of ["1 1/2 0", [[1, 2], [3]], [1.5, 0], undefined])
    assert.throws(() => fewest.solve(board), fewest.Error);
  assert.throws(
    () =>
      fewest.solve(
        [
          [1, 2, 3],
          [4, 0, 5],
        ],
        { size: [3, 2] },
      ),
    /the board is 2x3/,
  );
});

test("an unsolvable board is an outcome, with its reason", () => {
  const { status, cost, boards, diagnostics } = fewest.solve("2 1/3 0", { goal: "last" });
  assert.deepEqual([status, cost, boards, diagnostics.at(-1).code], ["unreachable", Infinity, [], "no_answer"]);
});

test("a review names the wasted moves", () => {
  const { solved, length, wasted, shortest } = fewest.checkMoves("1 2 3/4 0 6/7 5 8", "UDDR");
  assert.deepEqual([solved, length, wasted, shortest.cost], [true, 4, [1], 2]);
  assert.equal(fewest.checkMoves("1 2 3/4 0 6/7 5 8", "UU").illegalMove, 2);
  assert.equal(fewest.checkMoves("1 2 3/4 0 6/7 5 8", "UU").shortest, null);
});

test("the census of the 8-puzzle is whole", () => {
  const { counts, farthest } = fewest.census([3, 3]);
  assert.deepEqual([counts.reduce((sum, count) => sum + count), counts.length - 1, farthest.length], [181440, 31, 2]);
  assert.deepEqual(fewest.census([4, 4], { depth: 3 }).counts, [1, 2, 4, 10]);
});

test("progress can cancel, or throw, and may not call the library", () => {
  const board = fewest.Board.generate([5, 5], { seed: 1 });
  const stopper = new AbortController();
  const stopped = fewest.solve(board, {
    cancel: stopper.signal,
    progress: ({ seconds }) => seconds > 0 && stopper.abort(),
  });
  assert.ok(stopped.status === "cancelled" && !stopped.optimal);
  assert.equal(fewest.solve(board, { cancel: stopper.signal }).status, "cancelled");
  assert.throws(() => fewest.solve(board, { progress: () => fewest.solve(hardest) }), /cannot call the library/);
  assert.throws(() => fewest.solve(board, { progress: () => assert.fail("mine") }), /mine/);
  assert.equal(fewest.solve(board, { maxTime: 0.05 }).status, "time_limit");
  assert.equal(fewest.solve(hardest).cost, 31);
});
