// Brings cells, grids and boards, in each form that a caller may give, to the one form that the engine takes.
import { mustBe, refusal } from "./errors.js";

/** @import { BoardLike, Cell, CellLike, Ends, Grid, Size, Where } from "../fewest.d.ts" */

/** @type {(value: unknown) => value is ArrayLike<any>} */
const isList = (value) => Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);

/** @type {(value: unknown) => value is CellLike} */
export const isCell = (value) =>
  isList(value) && value.length === 2 && typeof value[0] === "number" && typeof value[1] === "number";

/**
 * @param {number[]} numbers
 * @param {CellLike} cell
 * @param {string} name
 */
export function addCell(numbers, cell, name = "a cell") {
  if (!isCell(cell)) throw mustBe(name, "[row, col]", cell);
  numbers.push(cell[0], cell[1]);
  return numbers;
}

/**
 * @param {number[]} numbers
 * @param {Ends} ends
 * @param {string} name
 */
export function addEnds(numbers, ends, name) {
  if (!isList(ends) || ["number", "string"].includes(typeof ends[0]))
    return addCell(numbers, /** @type {CellLike} */ (ends), name);
  for (const cell of /** @type {CellLike[]} */ (ends)) addCell(numbers, cell, name);
  return numbers;
}

/**
 * @param {ArrayLike<number>} numbers
 * @param {number} first
 * @param {number} count
 */
export function cellsIn(numbers, first, count) {
  /** @type {Cell[]} */
  const cells = new Array(count);
  // Whole numbers are stored as such, which makes the arrays smaller and quicker to use.
  const narrow = (/** @type {number} */ number) => ((number | 0) === number ? number | 0 : number);
  for (let i = 0; i < count; i++) cells[i] = [narrow(numbers[first + 2 * i]), narrow(numbers[first + 2 * i + 1])];
  return cells;
}

/** A row, a column, the rows and the columns. @param {Where} where */
export function areaOf(where) {
  if (isList(where)) return [...addCell([], where), 1, 1];
  const area = [where?.row, where?.col, where?.rows, where?.cols];
  if (area.some((side) => typeof side !== "number"))
    throw mustBe("where", "[row, col] or {row, col, rows, cols}", where);
  return area;
}

/** @param {Size} size */
export function sizeOf(size) {
  if (!isList(size) || size.length !== 2 || !size.every((side) => Number.isInteger(side) && side >= 0))
    throw mustBe("the size", "[rows, cols], in whole numbers", size);
  return [size[0], size[1]];
}

/** @param {number | undefined} seed */
export function seedOf(seed = Math.floor(Math.random() * 2 ** 53)) {
  if (!Number.isSafeInteger(seed) || seed < 0) throw mustBe("seed", "a whole number that is not negative", seed);
  return seed;
}

/**
 * The rows of a grid, and its size.
 * @param {string} name
 * @param {Grid} grid
 * @param {{rows?: number, cols?: number}} given
 */
function rowsOf(name, grid, given) {
  if (!isList(grid)) throw mustBe(name, "an array", grid);
  if (typeof grid[0] === "string") throw refusal(`${name} holds text, which is for parse()`);
  if (grid.length > 0 && !isList(grid[0])) {
    if (given.rows === undefined || given.cols === undefined) throw refusal(`${name} is flat, so give rows and cols`);
    const size = sizeOf([given.rows, given.cols]);
    if (grid.length !== size[0] * size[1])
      throw refusal(`${name} has ${grid.length} cells, but ${size[0]} rows of ${size[1]} make ${size[0] * size[1]}`);
    return { size, lines: [/** @type {ArrayLike<unknown>} */ (grid)] };
  }
  const lines = Array.from(/** @type {ArrayLike<ArrayLike<unknown>>} */ (grid));
  const size = [lines.length, lines[0]?.length ?? 0];
  const ragged = lines.findIndex((line) => !isList(line) || line.length !== size[1]);
  if (ragged >= 0)
    throw mustBe(`row ${ragged} of ${name}`, `an array of ${size[1]} cells, as the first is`, lines[ragged]);
  if ((given.rows ?? size[0]) !== size[0] || (given.cols ?? size[1]) !== size[1])
    throw refusal(`${name} has ${size[0]} rows of ${size[1]}, which is not what rows and cols say`);
  return { size, lines };
}

/**
 * A grid as one array: of bytes for walls, and otherwise of doubles.
 * @param {"walls" | "weights" | "kinds"} name
 * @param {Grid} grid
 * @param {{rows?: number, cols?: number}} given
 */
export function flatten(name, grid, given) {
  const { size, lines } = rowsOf(name, grid, given);
  const isOfWalls = name === "walls";
  const isReady = grid instanceof (isOfWalls ? Uint8Array : Float64Array);
  if (isReady) return { numbers: size, bytes: grid };
  const cells = new (isOfWalls ? Uint8Array : Float64Array)(size[0] * size[1]);
  let at = 0;
  for (const line of lines) {
    for (let i = 0; i < line.length; i++, at++) {
      const value = line[i];
      if (typeof value !== "number" && typeof value !== "boolean")
        throw mustBe(`row ${Math.floor(at / size[1])}, column ${at % size[1]} of ${name}`, "a number", value);
      cells[at] = isOfWalls ? +(+value !== 0) : +value;
    }
  }
  return { numbers: size, bytes: cells };
}

/**
 * A board or a goal as text, which the engine's reader then checks.
 * @param {string} name
 * @param {BoardLike} board
 * @returns {{text: string, size?: number[]}}
 */
export function boardText(name, board) {
  if (typeof board === "string") return { text: board };
  if (!isList(board)) throw mustBe(name, "text or an array", board);
  /** @param {ArrayLike<unknown>} tiles */
  const line = (tiles) =>
    Array.from(tiles, (tile) => {
      if (name === "goal" && (tile === -1 || tile === "?")) return "?";
      if (!Number.isInteger(tile) || Number(tile) < 0)
        throw mustBe(`each tile of the ${name}`, "a whole number from 0", tile);
      return tile;
    }).join(" ");
  if (!isList(board[0])) return { text: line(board) };
  const { size, lines } = rowsOf(`the ${name}`, board, {});
  return { text: lines.map(line).join("/"), size };
}
