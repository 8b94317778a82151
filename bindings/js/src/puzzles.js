// Sliding puzzles.
import { ask, budgetNames } from "./engine.js";
import { mustBe, refusal, requireKnown } from "./errors.js";
import { boardText, seedOf, sizeOf } from "./values.js";

/** @import * as api from "../fewest.d.ts" */

const puzzleNames = ["goal", "size", "metric", ...budgetNames];

/**
 * A call's JSON, as core/words.hpp takes it, and its budgets.
 * @param {api.BoardLike | undefined} board
 * @param {api.SolveOptions & {notation?: string, moves?: string, seed?: number, depth?: number}} options
 */
function requestFor(board, { goal, size, maxTime, maxNodes, maxMemory, progress, cancel, ...rest }) {
  const start = board === undefined ? undefined : boardText("board", board);
  const [given, own] = [size && sizeOf(size).join("x"), start?.size?.join("x")];
  if (given && own && given !== own) throw refusal(`the board is ${own}, but its size is given as ${given}`);
  return {
    json: {
      ...rest,
      board: start?.text,
      goal: goal === undefined ? goal : boardText("goal", goal).text,
      size: given ?? own,
    },
    budgets: { maxTime, maxNodes, maxMemory, progress, cancel },
  };
}

/** @implements {api.Solution} */
class Solution {
  #start;
  #metric;

  /**
   * @param {Omit<api.Solution, "cost"> & {cost: number | null, start: number[][]}} facts
   * @param {api.Metric} [metric]
   */
  constructor(facts, metric) {
    this.#start = facts.start;
    this.#metric = metric;
    this.status = facts.status;
    this.found = facts.status === "found";
    this.cost = facts.cost ?? Infinity;
    this.optimal = facts.optimal;
    this.lowerBound = facts.lowerBound;
    this.moves = facts.moves;
    this.solutions = facts.solutions;
    this.algorithm = facts.algorithm;
    this.stats = facts.stats;
    this.diagnostics = facts.diagnostics;
  }

  get boards() {
    if (this.cost === Infinity) return [];
    const board = structuredClone(this.#start);
    let row = board.findIndex((tiles) => tiles.includes(0));
    let col = board[row].indexOf(0);
    const boards = [structuredClone(board)];
    for (const step of this.moves) {
      const [nextRow, nextCol] = [row + +(step === "D") - +(step === "U"), col + +(step === "R") - +(step === "L")];
      [board[row][col], board[nextRow][nextCol]] = [board[nextRow][nextCol], 0];
      [row, col] = [nextRow, nextCol];
      boards.push(board.map((tiles) => [...tiles]));
    }
    return boards;
  }

  /** @type {api.Solution["write"]} */
  write(notation = "blank") {
    return ask("writeMoves", requestFor(this.#start, { moves: this.moves, notation, metric: this.#metric }));
  }
}

/** @type {api.Fewest["solve"]} */
export function solve(board, options = {}) {
  requireKnown(options, [...puzzleNames, "all", "quick", "algorithm", "visited"]);
  return new Solution(ask("solve", requestFor(board ?? null, options)), options.metric);
}

/** @type {api.Fewest["checkMoves"]} */
export function checkMoves(board, moves, options = {}) {
  requireKnown(options, [...puzzleNames, "notation"]);
  if (typeof moves !== "string") throw mustBe("the moves", "text", moves);
  const facts = ask("checkMoves", requestFor(board ?? null, { ...options, moves }));
  return { ...facts, shortest: facts.illegalMove === null ? new Solution(facts.shortest, options.metric) : null };
}

/** @type {api.Fewest["Board"]["generate"]} */
export function generateBoard(size, options = {}) {
  requireKnown(options, ["goal", "seed"]);
  return ask("generateBoard", requestFor(undefined, { ...options, size: sizeOf(size), seed: seedOf(options.seed) }));
}

/** @type {api.Fewest["census"]} */
export function census(size, options = {}) {
  requireKnown(options, ["goal", "metric", "depth", ...budgetNames]);
  const { depth } = options;
  if (depth !== undefined && depth !== (depth | 0)) throw mustBe("depth", "a whole number", depth);
  return ask("census", requestFor(undefined, { ...options, size: sizeOf(size) }));
}
