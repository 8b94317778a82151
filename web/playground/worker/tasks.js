// What the playground asks of the engine. Each task takes a problem, and a function for reports of progress.
import { ask, call, replyBuffer, replyJson } from "../../../bindings/js/src/engine.js";
import { refusal } from "../../../bindings/js/src/errors.js";
import { GridMap, handleOf, read } from "../../../bindings/js/src/maps.js";
import { checkMoves, generateBoard, solve } from "../../../bindings/js/src/puzzles.js";
import { boardText, largestSide } from "../problems.js";
import { bytesOf, isPicture } from "./pictures.js";

/** @import * as api from "../../../bindings/js/fewest.d.ts" */
/** @import { Line } from "../../viewer/data.js" */
/** @import { MazeProblem, PuzzleProblem } from "../problems.js" */
/** @typedef {(progress: api.Progress) => void} Report */

// A lesson is cut short long before these, and a comparison has them for each method.
const lessonBudgets = { maxTime: 4, maxNodes: 1e6 };
const lessonBoards = 1e5;
const maxMemory = 2 ** 28; // A phone ends a page that takes much more.
const trialBudgets = { maxTime: 0.7, maxMemory };

// Larger boards than the 15-puzzle's may take hours, so they get the best solution that is known by then.
const mostCellsAlwaysSolved = 16;
const secondsForALargeBoard = 20;

/** IDA* has no visited set to choose. @param {Record<string, string>} settings */
const methodOf = ({ algorithm, visited }) => ({ algorithm, visited: algorithm === "ida" ? "auto" : visited });

/**
 * @template Reply
 * @param {string} name One of the calls of pages.cpp.
 * @param {MazeProblem} maze
 * @param {api.Budgets} budgets
 * @param {() => Reply} readReply
 */
function onMaze(name, { ground, starts, goals, rooms, isPicture, settings }, budgets, readReply) {
  const { rows, cols, cells, weights } = ground;
  const map = new GridMap(
    weights
      ? { rows, cols, weights: weights.map((weight, i) => (cells[i] ? 0 : weight)) }
      : { rows, cols, walls: cells },
  );
  const anyAngle = settings.moves === "any";
  const rules = {
    diagonals: anyAngle ? "none" : settings.moves,
    stepCost: settings.stepCost,
    radius: Number(settings.radius),
  };
  const json = { ...rules, ...methodOf(settings), anyAngle, nearest: settings.nearest === "yes", rooms, isPicture };
  const numbers = [
    starts.length,
    ...[...starts, ...goals].flatMap((state) => [Math.floor(state / cols), state % cols]),
  ];
  try {
    call(name, { subject: handleOf(map).number, numbers, json, budgets });
    return readReply();
  } finally {
    map.dispose();
  }
}

/** @type {(maze: MazeProblem, report?: Report) => {status: string, verdict: string, line: Line, nearest: boolean}} */
export const answerMaze = (maze) => onMaze("answerMaze", maze, {}, replyJson);

/** @type {(maze: MazeProblem, report: Report) => ArrayBuffer} */
export const pageOfMaze = (maze, progress) =>
  maze.view === "race"
    ? onMaze("raceOnMaze", maze, { ...trialBudgets, progress }, replyBuffer)
    : onMaze("lessonOnMaze", maze, { ...lessonBudgets, progress }, replyBuffer);

/**
 * @param {number} rows
 * @param {number} cols
 */
function requireSize(rows, cols) {
  if (rows < 1 || cols < 1 || Math.max(rows, cols) > largestSide)
    throw refusal(
      `it has ${rows} rows and ${cols} columns, and the playground takes from 1 to ${largestSide} of each`,
      "too_large",
    );
}

/** @param {api.Map} map It is disposed of. */
function cellsOf(map, hasWeights = false) {
  try {
    requireSize(map.rows, map.cols);
    const weights = hasWeights ? map.weights.map((weight) => (weight < Infinity ? weight : 1)) : null;
    return { rows: map.rows, cols: map.cols, cells: map.walls, weights };
  } finally {
    map.dispose();
  }
}

/** @type {(recipe: {kind: string, rows: number, cols: number}, report?: Report) => ReturnType<typeof cellsOf>} */
export const generateMaze = ({ kind, rows, cols }) =>
  cellsOf(
    kind === "empty" ? new GridMap({ rows, cols }) : GridMap.generate([rows, cols], /** @type {api.MapKind} */ (kind)),
  );

/** @param {{source: string | File, options: api.ParseOptions & {encoding?: string}}} input */
export async function readMaze({ source, options }) {
  const mostBytes = 2 ** 28;
  const isText = typeof source === "string";
  if (!isText && source.size > mostBytes) throw refusal("it is larger than the playground takes", "too_large");
  const bytes = isText ? new TextEncoder().encode(source) : await bytesOf(source, requireSize);
  const { map, ...facts } = read(bytes, { ...options, name: isText ? "" : source.name });
  // The engine saw a picture only as the browser passed it on.
  const description = facts.description.replace("BMP picture", "picture");
  return { ...facts, description, ...cellsOf(map, options.weights), isPicture: !isText && isPicture(bytes) };
}

/**
 * Checks the moves too.
 * @param {{board: string, goal?: string, size?: string, moves?: string}} json
 * @returns {{board: number[][], goal: number[][], isSolvable: boolean, diagnostics: api.Diagnostic[]}}
 */
export function readPuzzle(json) {
  if (json.moves) call("writeMoves", { json });
  return ask("readPuzzle", { json });
}

/** @param {PuzzleProblem} puzzle */
function optionsFor({ rows, cols, goal, settings }) {
  const metric = /** @type {api.Metric} */ (settings.metric);
  return {
    goal: boardText(goal, cols),
    size: [rows, cols],
    metric,
    maxMemory,
    maxTime: rows * cols > mostCellsAlwaysSolved ? secondsForALargeBoard : undefined,
  };
}

/** @param {PuzzleProblem} puzzle */
export function shuffle({ rows, cols, goal }) {
  return generateBoard([rows, cols], { goal: boardText(goal, cols) }).flat();
}

/** @type {(puzzle: PuzzleProblem, report?: Report) => api.Solution} */
export const solvePuzzle = (puzzle, progress) => solve(puzzle.start, { ...optionsFor(puzzle), progress });

/** @type {(puzzle: PuzzleProblem, report: Report) => api.Review} */
export const reviewPuzzle = (puzzle, progress) =>
  checkMoves(puzzle.start, puzzle.moves, { ...optionsFor(puzzle), progress });

/** @type {(puzzle: PuzzleProblem, report: Report) => ArrayBuffer} */
export function pageOfPuzzle({ rows, cols, start, goal, settings, view }, progress) {
  const json = {
    board: boardText(start, cols),
    goal: boardText(goal, cols),
    size: `${rows}x${cols}`,
    metric: settings.metric,
  };
  if (view === "race") call("raceOnPuzzle", { json, budgets: { ...trialBudgets, progress } });
  else
    call("lessonOnPuzzle", {
      json: { ...json, ...methodOf(settings) },
      budgets: { ...lessonBudgets, maxNodes: lessonBoards, progress },
    });
  return replyBuffer();
}
