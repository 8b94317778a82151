// Routes, fields and jobs against the plain search, and any-angle routes against the native program.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { load } from "fewest";
import { distancesFrom, isNear, randomCell, randomFrom, randomGrid, stepCost } from "./plain.js";

const fewest = await load();

function* problems(count) {
  for (let seed = 0; seed < count; seed++) {
    const below = randomFrom(seed);
    const grid = randomGrid(below, seed % 2 ? 9 : 1);
    const rules = { diagonals: ["none", "strict", "cut", "squeeze"][below(4)], stepCost: ["enter", "mean"][below(2)] };
    const map = new fewest.Map({ weights: grid });
    yield { below, grid, rules, map, router: new fewest.Router(map, rules), cell: () => randomCell(below, grid) };
  }
}

function assertShortest(route, grid, start, goal, rules) {
  const expected = distancesFrom(grid, [start], rules)[goal[0] * grid[0].length + goal[1]];
  assert.ok(isNear(route.cost, expected), `${route.cost} for ${expected}`);
  assert.equal(route.found, expected < Infinity);
  if (!route.found) return assert.deepEqual(route.cells, []);
  const { cells } = route;
  assert.deepEqual([cells[0], cells.at(-1)], [start, goal]);
  assert.ok(
    isNear(
      cells.slice(1).reduce((sum, cell, i) => sum + stepCost(grid, cells[i], cell, rules), 0),
      expected,
    ),
  );
}

const assertDistances = (field, expected) =>
  assert.ok(expected.every((distance, i) => isNear(field.distances[i], distance)));

function edit({ below, grid, map, cell }) {
  const [row, col] = cell();
  const area = {
    row,
    col,
    rows: 1 + below(Math.min(3, grid.length - row)),
    cols: 1 + below(Math.min(3, grid[0].length - col)),
  };
  const weight = below(3);
  map.setWeight(area, weight);
  for (let down = 0; down < area.rows; down++) grid[row + down].fill(weight, col, col + area.cols);
}

test("routes are shortest, through edits and with an index", () => {
  for (const problem of problems(120)) {
    const { grid, rules, router, cell } = problem;
    for (let round = 0; round < 4; round++) {
      const [start, goal] = [cell(), cell()];
      assertShortest(router.route(start, goal), grid, start, goal, rules);
      assert.equal(router.canReach(start, goal), router.route(start, goal).found);
      if (round === 1) router.prepare();
      else edit(problem);
    }
  }
});

test("batches and matrices agree with single routes", () => {
  for (const { router, cell } of problems(30)) {
    const [starts, goals] = [0, 1].map(() => Array.from({ length: 5 }, cell));
    const matrix = router.matrix(starts, goals.slice(0, 3));
    const [routes, costs] = [router.routes(starts, goals), router.costs(starts, goals)];
    assert.deepEqual([matrix.length, matrix[0].length, routes.length], [5, 3, 5]);
    starts.forEach((start, i) => {
      const { cost } = router.route(start, goals[i]);
      assert.ok(isNear(routes[i].cost, cost) && isNear(costs[i], cost));
      assert.ok(isNear(matrix[i][2], router.route(start, goals[2]).cost));
    });
  }
});

test("fields have every distance, lead to their ends, and are repaired", () => {
  for (const problem of problems(80)) {
    const { grid, rules, router, cell } = problem;
    const starts = [cell(), cell()];
    const field = router.field(starts);
    assertDistances(field, distancesFrom(grid, starts, rules));
    const from = cell();
    const [path, index] = [field.path(from), from[0] * field.cols + from[1]];
    assert.equal(field.at(from), field.distances[index]);
    assert.deepEqual(path[0], starts[field.sources[index]]);
    assert.equal(field.source(from), path.length > 0 ? field.sources[index] : null);
    assert.deepEqual(field.next(from), path.at(-2) ?? null);
    assert.equal(field.directions[index] === 8, path.length === 1);
    const toGoals = router.field({ to: starts });
    assert.ok(isNear(toGoals.at(from), router.route(from, starts).cost));
    assert.deepEqual(toGoals.path(from)[1] ?? null, toGoals.next(from));
    edit(problem);
    router.repair(field);
    assertDistances(field, distancesFrom(grid, starts, rules));
  }
});

test("jobs go on through edits, and end on the answer for the map as it then is", () => {
  let pauses = 0;
  for (const problem of problems(60)) {
    const { grid, rules, router, cell } = problem;
    const [start, goal] = [cell(), cell()];
    const [job, fieldJob] = [router.begin(start, goal), router.beginField(start)];
    for (let edits = 0; !job.run({ maxNodes: 1 }); pauses++) {
      assert.equal(job.result.status, "node_limit");
      if (edits++ < 3) edit(problem);
    }
    assertShortest(job.result, grid, start, goal, rules);
    while (!fieldJob.run({ maxNodes: 5 })) assert.throws(() => fieldJob.result.distances, fewest.Stopped);
    assertDistances(fieldJob.result, distancesFrom(grid, [start], rules));
    assert.ok(job.hasEnded && job.run());
  }
  assert.ok(pauses > 50);
});

test("any-angle routes are the native program's", () => {
  for (let seed = 0; seed < 8; seed++) {
    const map = fewest.Map.generate([30, 40], "random", { seed, density: 0.15 });
    const route = new fewest.Router(map, { anyAngle: true }).route([0, 0], [29, 39]);
    const command = `$0 generate maze 30x40 --kind random --seed ${seed} --density 0.15 | $0 maze - --any-angle --from 0,0 --to 29,39 --json || true`;
    const native = JSON.parse(execFileSync("sh", ["-c", command, "build/release/fewest"], { stdio: "pipe" }));
    assert.ok(isNear(route.cost, native.cost ?? Infinity));
    assert.throws(() => route.cells, fewest.Error);
  }
  const corner = fewest.route([0, 0], [0, 2], {
    walls: [
      [0, 1, 0],
      [0, 0, 0],
    ],
    anyAngle: true,
  });
  assert.deepEqual(corner.waypoints, [
    [0, 0],
    [0.5, 0.5],
    [0.5, 1.5],
    [0, 2],
  ]);
});

test("each rule reaches the engine", () => {
  const walls = [
    [0, 0, 0, 0],
    [0, 0, 0, 0],
    [0, 0, 1, 0],
  ];
  const kinds = [
    [0, 1, 0, 0],
    [0, 1, 0, 0],
    [0, 1, 0, 0],
  ];
  const route = (rules, goal = [0, 3]) => fewest.route([0, 0], goal, { walls, kinds, ...rules });
  assert.equal(route({ kindWeights: { 1: 5 } }).cost, 7);
  assert.equal(route({ kindWeights: { 1: Infinity } }).status, "unreachable");
  assert.deepEqual(route({ kindWeights: { 1: 0 }, nearest: true }).waypoints, [[0, 0]]);
  assert.equal(route({ diagonals: "cut", diagonalCost: 1 }, [1, 1]).cost, 1);
  assert.equal(route({ radius: 1 }, [1, 2]).status, "blocked_goal");
  assert.ok(route({ snap: true }, [2, 2]).snapped);
  assert.ok(route({ inflate: [3, 4] }).cost > 3);
  assert.equal(route({ algorithm: "dfs", visited: "ordered" }).algorithm, "dfs");
  assert.equal(fewest.field([0, 0], { walls, maxDistance: 1 }).at([0, 2]), Infinity);
  const router = new fewest.Router(new fewest.Map({ walls }));
  assert.deepEqual(
    [router.inSight([2, 0], [2, 3]), router.inSight([0, 0], [0, 3]), router.snap([2, 2])],
    [false, true, [1, 2]],
  );
});
