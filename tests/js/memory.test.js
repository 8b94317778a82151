// Nothing needs freeing by hand.
import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";

// The engine's memory and its calls are seen as it is instantiated.
let memory;
let calls = 0;
const { instantiate } = WebAssembly;
WebAssembly.instantiate = async (...given) => {
  const { exports } = await instantiate(...given);
  memory = exports.memory;
  return { exports: { ...exports, fewest_call: (...numbers) => (calls++, exports.fewest_call(...numbers)) } };
};
const fewest = await (await import("fewest")).load();

test("a collected object is freed", async () => {
  setFlagsFromString("--expose-gc");
  for (let i = 0; i < 20; i++) new fewest.Router(new fewest.Map({ rows: 5, cols: 5 }));
  const before = calls;
  for (let round = 0; round < 100 && calls - before < 38; round++) {
    runInNewContext("gc")();
    await setTimeout(5);
  }
  assert.ok(calls - before >= 38, `${calls - before} were freed`);
});

test("a loop that makes a map for each query stays small, and spoils nothing that is still held", () => {
  const map = new fewest.Map({
    weights: [
      [1, 2, 4],
      [1, 1, 1],
    ],
    kinds: [
      [0, 0, 0],
      [0, 3, 0],
    ],
  });
  const router = new fewest.Router(map, { kindWeights: { 3: 9 } });
  const [field, job] = [router.field([0, 0]), router.begin([0, 0], [0, 2])];

  const side = 600;
  const weights = new Float64Array(side * side).fill(2);
  for (let i = 0; i < 400; i++) {
    const route = new fewest.Router(new fewest.Map({ rows: side, cols: side, weights })).route([0, 0], [0, 5]);
    assert.equal(route.cost, 10);
  }
  assert.ok(memory.buffer.byteLength < 400e6, `${memory.buffer.byteLength} bytes`); // Their weights alone are 1.15 GB.

  assert.deepEqual([...field.distances], [0, 2, 6, 1, 10, 7]);
  assert.ok(job.run());
  assert.equal(job.result.cost, 6);
  map.setOpen([0, 1], false);
  assert.equal(router.route([0, 0], [0, 2]).cost, 15);
  router.repair(field);
  assert.equal(field.at([0, 2]), 15);
});

test("what has been disposed of says so, and takes its routers and jobs along", () => {
  const map = new fewest.Map({ rows: 2, cols: 2 });
  const router = new fewest.Router(map);
  const [field, job, route] = [router.field([0, 0]), router.begin([0, 0], [1, 1]), router.route([0, 0], [1, 1])];
  map[Symbol.dispose]();
  map.dispose();
  for (const use of [() => map.walls, () => router.route([0, 0], [1, 1]), () => job.run()])
    assert.throws(use, /disposed of/);
  assert.deepEqual([field.at([1, 1]), route.cells.length], [2, 3]);
});

test("a search may use far more memory than the engine begins with, and no more than its budget", () => {
  const board = fewest.Board.generate([4, 4], { seed: 3 });
  const { status, stats } = fewest.solve(board, { algorithm: "dfs", maxNodes: 2e6 });
  assert.ok(status === "node_limit" && stats.peakBytes > 100e6);
  assert.equal(fewest.solve(board, { algorithm: "dfs", maxMemory: 1e6 }).status, "memory_limit");
});

test("a map that does not fit is refused, and the engine goes on", () => {
  const map = new fewest.Map({ rows: 30000, cols: 30000 });
  assert.throws(
    () => map.setWeight([0, 0], 2),
    ({ diagnostic }) => diagnostic.code === "too_large",
  );
  assert.throws(
    () => map.weights,
    ({ diagnostic }) => diagnostic.code === "too_large",
  );
  map.dispose();
  assert.equal(fewest.route([0, 0], [0, 1], { rows: 1, cols: 2 }).cost, 1);
});
