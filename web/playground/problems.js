// The two problems that the playground holds, and each as text. A problem is never changed once it is in the history.

/** @import { Ground } from "../viewer/data.js" */

/**
 * @typedef {object} MazeProblem
 * @property {Ground} ground The whole map. A cell is 0 or 1, and a wall's weight means nothing.
 * @property {number[]} starts
 * @property {number[]} goals
 * @property {boolean} rooms
 * @property {boolean} isPicture
 * @property {Record<string, string>} settings The values of its form's fields.
 * @property {"lesson" | "race"} view
 */

/**
 * @typedef {object} PuzzleProblem
 * @property {number} rows
 * @property {number} cols
 * @property {number[]} start
 * @property {number[]} goal With -1 for any tile.
 * @property {boolean} isSolvable
 * @property {string} moves The blank's steps so far.
 * @property {number} ownSteps How many of those the user made. The rest are the solver's.
 * @property {Record<string, string>} settings
 * @property {"play" | "lesson" | "race"} view
 */

/** @typedef {{kind: "maze" | "puzzle", maze: MazeProblem, puzzle: PuzzleProblem}} State */

// The viewer keeps a canvas with a pixel for each cell, and phones allow no larger one.
export const largestSide = 4096;

/**
 * Finds the range of the weights, and leaves them out if all are 1.
 * @param {{rows: number, cols: number, cells: Uint8Array, weights: Float64Array | null}} map
 * @returns {Ground}
 */
export function groundOf({ rows, cols, cells, weights }) {
  let [least, most] = [Infinity, 0];
  for (let i = 0; weights && i < cells.length; i++) {
    if (cells[i]) continue;
    least = Math.min(least, weights[i]);
    most = Math.max(most, weights[i]);
  }
  const whole = { top: 0, left: 0, rows, cols, cells };
  const isPlain = most === 0 || (least === 1 && most === 1);
  return isPlain ? { ...whole, weights: null, least: 1, most: 1 } : { ...whole, weights, least, most };
}

/**
 * The tiles in order, with the blank last.
 * @param {number} rows
 * @param {number} cols
 */
export const usualGoal = (rows, cols) => Array.from({ length: rows * cols }, (_, cell) => (cell + 1) % (rows * cols));

/**
 * The two classic problems.
 * @param {Record<string, string>} mazeSettings
 * @param {Record<string, string>} puzzleSettings
 * @returns {State}
 */
export function firstState(mazeSettings, puzzleSettings) {
  const cells = Uint8Array.from(["01000", "01010", "00000", "01110", "00010"].join(""), Number);
  const ground = groundOf({ rows: 5, cols: 5, cells, weights: null });
  const [start, goal] = [
    [2, 8, 3, 1, 6, 4, 7, 0, 5],
    [1, 2, 3, 8, 0, 4, 7, 6, 5],
  ];
  return {
    kind: "maze",
    maze: { ground, starts: [0], goals: [24], rooms: false, isPicture: false, settings: mazeSettings, view: "lesson" },
    puzzle: {
      rows: 3,
      cols: 3,
      start,
      goal,
      isSolvable: true,
      moves: "",
      ownSteps: 0,
      settings: puzzleSettings,
      view: "play",
    },
  };
}

/**
 * @param {number} rows
 * @param {number} cols
 * @param {(index: number, row: number, col: number) => string | number} textOf
 * @param {string} between
 */
function linesOf(rows, cols, textOf, between) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: cols }, (_, col) => textOf(row * cols + col, row, col)).join(between),
  );
}

/**
 * @param {number[]} tiles
 * @param {number} cols
 */
export function boardText(tiles, cols, betweenRows = "/") {
  return linesOf(tiles.length / cols, cols, (cell) => (tiles[cell] < 0 ? "?" : tiles[cell]), " ").join(betweenRows);
}

/** A text that begins so is read with its numbers as costs. */
export const openingOfWeights = "weights = [";

/**
 * A drawing, where that can say it all. A mark stands for an open cell of weight 1, so otherwise it is an array with
 * the first start and the first goal named after it.
 * @param {MazeProblem} maze
 */
export function mazeText({ ground, starts, goals, rooms }) {
  const { rows, cols, cells, weights } = ground;
  /** @type {Map<number, string>} */
  const marks = new Map();
  for (const state of starts) marks.set(state, "S");
  for (const state of goals) marks.set(state, "G");
  const canMark = marks.size === starts.length + goals.length && [...marks.keys()].every((state) => !cells[state]);
  /** @type {(state: number, row: number, col: number) => string} */
  const partOfARoom = (state, row, col) => {
    if (col % 2 === 0) return row % 2 === 0 ? "+" : cells[state] ? "|" : " ";
    return row % 2 === 0 ? (cells[state] ? "---" : "   ") : ` ${marks.get(state) ?? " "} `;
  };
  const symbolOf = (/** @type {number} */ state) => marks.get(state) ?? (cells[state] ? "#" : ".");
  if (rooms || (canMark && !weights)) return `${linesOf(rows, cols, rooms ? partOfARoom : symbolOf, "").join("\n")}\n`;

  const numberOf = (/** @type {number} */ state) => (!weights ? cells[state] : cells[state] ? "inf" : weights[state]);
  const lines = linesOf(rows, cols, numberOf, ", ").map((line) => `  [${line}],`);
  /** @type {(name: string, state: number) => string} */
  const end = (name, state) => `${name} = {"row": ${Math.floor(state / cols)}, "col": ${state % cols}}`;
  return [
    weights ? openingOfWeights : "walls = [",
    ...lines,
    "]",
    end("start", starts[0]),
    end("goal", goals[0]),
    "",
  ].join("\n");
}
