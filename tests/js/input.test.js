// Each form of input gives the same answer, and a bad one an error that names the cause.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "fewest";

const fewest = await load();
const refuses = (call, words) =>
  assert.throws(call, (error) => error instanceof fewest.Error && words.test(error.message));

test("a grid may be nested, flat, typed or boolean", () => {
  const flat = [0, 1, 0, 0, 0, 0];
  const larger = Uint8Array.of(9, ...flat, 9);
  const forms = [
    {
      walls: [
        [0, 1, 0],
        [0, 0, 0],
      ],
    },
    { walls: [[false, true, false], Int16Array.of(0, 0, 0)] },
    {
      walls: [
        [0, 256, 0],
        [0, -0, 0],
      ],
    },
    {
      walls: [
        [0, 0.5, 0],
        [0, 0, 0],
      ],
      rows: 2,
    },
    ...[flat, Float32Array.from(flat), larger.subarray(1, 7), Buffer.from(flat)].map((walls) => ({
      walls,
      rows: 2,
      cols: 3,
    })),
    ...[0, -1, NaN, Infinity].map((wall) => ({
      weights: [
        [1, wall, 1],
        [1, 1, 1],
      ],
    })),
    { weights: Float64Array.of(7, 1, 0, 1, 1, 1, 1).subarray(1), rows: 2, cols: 3 },
  ];
  for (const form of forms) assert.deepEqual([...new fewest.Map(form).walls], flat, JSON.stringify(form));
});

test("a map can be read back", () => {
  const map = new fewest.Map({ rows: 2, cols: 2 });
  map.setWeight([0, 1], 2.5);
  map.setOpen([1, 0], false);
  map.setKind({ row: 1, col: 0, rows: 1, cols: 2 }, 7);
  assert.deepEqual([...map.weights, ...map.kinds], [1, 2.5, Infinity, 1, 0, 0, 7, 7]);
  assert.deepEqual(
    [map.isOpen([1, 0]), map.isOpen([5, 5]), map.weight([0, 1]), map.kind([1, 1])],
    [false, false, 2.5, 7],
  );
});

test("a bad grid is refused", () => {
  const make = (grid) => () => new fewest.Map(grid);
  refuses(make([[0, 1]]), /what 0 means/);
  refuses(make({ walls: [[0, 1], [0]] }), /row 1 of walls must be an array of 2 cells/);
  refuses(make({ walls: [[0, "0"]] }), /row 0, column 1 of walls must be a number/);
  refuses(make({ weights: [[1, undefined]] }), /must be a number, and not undefined/);
  refuses(make({ walls: ["01", "00"] }), /parse/);
  refuses(make({ walls: [0, 1] }), /give rows and cols/);
  refuses(make({ walls: [0, 1], rows: 3, cols: 1 }), /has 2 cells/);
  refuses(make({ walls: [[0, 1]], rows: 2, cols: 1 }), /not what rows and cols say/);
  refuses(make({ walls: [[0]], weights: [[1]] }), /not both/);
  refuses(make({ walls: [[0, 0]], kinds: [[1]] }), /kinds/);
  refuses(make({ rows: 1e6, cols: 1e6 }), /./);
  refuses(make({ weights: [[1e-200]] }), /weight/);
});

test("a bad query or rule is refused, and the router goes on", () => {
  const map = new fewest.Map({ rows: 3, cols: 3 });
  const router = new fewest.Router(map);
  refuses(() => router.route([0.5, 0], [0, 0]), /whole numbers/);
  refuses(() => router.route([NaN, 0], [0, 0]), /whole numbers/);
  refuses(() => router.route([2 ** 32, 0], [0, 0]), /outside/);
  refuses(() => router.route([-1, 0], [0, 0]), /outside/);
  refuses(() => router.route({ x: 1, y: 1 }, [0, 0]), /a start must be \[row, col\]/);
  refuses(() => router.route(["0", "0"], [0, 0]), /\[row, col\]/);
  refuses(() => router.route([0, 0, 1], [0, 0]), /\[row, col\]/);
  refuses(() => router.route([], [0, 0]), /start/);
  refuses(() => router.routes([[0, 0]], []), /a goal for each start/);
  refuses(() => router.route([0, 0], [1, 1], { maxTime: "1" }), /maxTime/);
  refuses(() => map.setKind([0, 0], 256), /0 to 255/);
  refuses(() => map.setOpen([0, 0]), /true or false/);
  refuses(() => new fewest.Router(map, { diagonals: true }), /diagonals: 'true' is not one of none, strict/);
  refuses(() => new fewest.Router(map, { radius: "2" }), /radius/);
  refuses(() => new fewest.Router(map, { radius: NaN }), /radius/);
  assert.match(new fewest.Router(map, { diagonalCost: 1.5 }).diagnostics[0].message, /give diagonals: "strict"/);
  refuses(
    () => new fewest.Router(fewest.parse("+-+-+\n|   |\n+-+ +\n|   |\n+-+-+"), { radius: 1 }),
    /drawing of rooms/,
  );
  refuses(() => fewest.solve("1 2/3 0\n\n1 2/0 3", { goal: "first" }), /second board/);
  assert.equal(fewest.field({ to: [0, 0], weights: [[1, 5]] }).at([0, 1]), 1);
  refuses(() => new fewest.Router(map, { anyAngle: true }).field([0, 0]), /leave out anyAngle/);
  refuses(() => new fewest.Router(new Map()), /fewest\.Map/);
  assert.throws(() => new fewest.Router(map, { allowDiagonal: true }), /no option allowDiagonal/);
  assert.equal(router.route(Int32Array.of(0, 0), [2, 2]).cost, 4);
});

test("text is read as the program reads it", () => {
  for (const text of ["S#.\n..G\n", "\uFEFFS#.\r\n..G", "0,1,0\n0,0,0", "[[0,1,0],[0,0,0]]", "S█ \n  G\n"]) {
    const { map, starts, goals } = fewest.parse(text);
    assert.deepEqual([[...map.walls], starts, goals], [[0, 1, 0, 0, 0, 0], [[0, 0]], [[1, 2]]], text);
  }
  assert.equal(fewest.parse("5 2\n3 4", { weights: true }).map.weight([1, 1]), 4);
  assert.deepEqual([...fewest.parse("0 1\n1 1", { wall: 0 }).map.walls], [1, 0, 0, 0]);
  const octile = fewest.parse("type octile\nheight 2\nwidth 2\nmap\n..\n..\n");
  assert.equal(new fewest.Router(octile).route([0, 0], [1, 1]).cost, Math.SQRT2);
  const closed = fewest.parse("###\n#.#\n###\n");
  assert.deepEqual([closed.starts, closed.diagnostics[0].code], [[], "missing_ends"]);
  assert.throws(
    () => fewest.parse("0 1 0\n0 0\n0 1 0"),
    ({ diagnostic }) => diagnostic.line === 2 && diagnostic.code === "malformed",
  );
  refuses(() => fewest.parse(new Uint8Array(3)), /a string/);
});
