// The JavaScript package beside PathFinding.js: node bench/js_peers.js [FOLDER of Moving AI maps]. See `./dev bench`.
//
// Each map gets queries that do not repeat, and a new router, so the times include all that it prepares. The peer is
// timed on a sample of them, by the better of its two finders, without the copy of the grid that each query needs.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { load } from "fewest";
import PF from "pathfinding";

const [queries, peerQueries] = [500, 25];

const evenly = (list, count) => list.filter((_, i) => i % Math.ceil(list.length / count) === 0);

function seconds(work) {
  const began = performance.now();
  work();
  return (performance.now() - began) / 1000;
}

const began = performance.now();
const fewest = await load();
console.log(`Loading takes ${(performance.now() - began).toFixed(0)} ms.`);

function* maps(folder) {
  const names = folder ? readdirSync(folder).filter((name) => name.endsWith(".map")) : [];
  for (const name of names) yield [name, fewest.parse(readFileSync(join(folder, name), "utf8")).map];
  if (folder) return;
  yield ["rooms", fewest.Map.generate([512, 512], "rooms", { seed: 1 })];
  yield ["braided", fewest.Map.generate([511, 511], "braided", { seed: 1 })];
  yield ["sparse", fewest.Map.generate([512, 512], "random", { seed: 1, density: 0.002 })];
  yield ["clutter", fewest.Map.generate([512, 512], "random", { seed: 1, density: 0.2 })];
}

function queriesOn(map) {
  let state = 1;
  const below = (limit) => (state = (state * 48271) % 2147483647) % limit;
  const regions = new fewest.Router(map);
  const pairs = [];
  while (pairs.length < queries) {
    const pair = [0, 1].map(() => [below(map.rows), below(map.cols)]);
    if (regions.canReach(...pair)) pairs.push(pair);
  }
  return pairs;
}

// Evenly spaced rows of the map's scenario, if it has one.
function scenarioOf(name) {
  const file = join(process.argv[2] ?? "", `${name}.scen`);
  if (!existsSync(file)) return undefined;
  const rows = readFileSync(file, "utf8").trim().split("\n").slice(1);
  return evenly(rows, queries).map((row) => {
    const [x0, y0, x1, y1] = row.split(/\s+/).slice(4).map(Number);
    return [
      [y0, x0],
      [y1, x1],
    ];
  });
}

const ratios = [];
for (const [name, map] of maps(process.argv[2])) {
  const pairs = scenarioOf(name) ?? queriesOn(map);
  const router = new fewest.Router(map, { diagonals: "strict" });
  const costs = [];
  const ours = seconds(() => pairs.forEach((pair) => costs.push(router.route(...pair).cost))) / pairs.length;

  const { walls, rows, cols } = map;
  const grid = new PF.Grid(Array.from({ length: rows }, (_, row) => [...walls.subarray(row * cols, (row + 1) * cols)]));
  const rules = { diagonalMovement: PF.DiagonalMovement.OnlyWhenNoObstacles, heuristic: PF.Heuristic.octile };
  const sample = evenly([...pairs.entries()], peerQueries);
  const timeOf = (Finder) =>
    sample.reduce((sum, [i, [[y0, x0], [y1, x1]]]) => {
      const copy = grid.clone();
      let path;
      const spent = seconds(() => (path = new Finder(rules).findPath(x0, y0, x1, y1, copy)));
      assert(PF.Util.pathLength(path) > costs[i] - 1e-6, "the peer has a shorter route");
      return sum + spent / sample.length;
    }, 0);
  const peer = Math.min(timeOf(PF.AStarFinder), timeOf(PF.JumpPointFinder));
  ratios.push(peer / ours);
  console.log(
    `${name}: ${(ours * 1e6).toFixed(1)} µs a route; the peer ${(peer * 1e3).toFixed(1)} ms; ${(peer / ours).toFixed(0)} times.`,
  );
}
const mean = Math.exp(ratios.reduce((sum, ratio) => sum + Math.log(ratio), 0) / ratios.length);
console.log(`Geometric mean: ${mean.toFixed(0)} times.`);

const boards = Array.from({ length: 100 }, (_, seed) => fewest.Board.generate([4, 4], { seed }));
const times = boards.map((board) => seconds(() => assert(fewest.solve(board).optimal)));
const total = times.reduce((sum, time) => sum + time);
console.log(
  `100 random 15-puzzles take ${total.toFixed(1)} s: the first ${times[0].toFixed(2)} s, and the slowest ${Math.max(...times).toFixed(2)} s.`,
);
