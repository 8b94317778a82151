// A problem as the part of a link after its #, which no server sees.
// docs/stored-files.md defines the format.
import { inflating } from "../viewer/data.js";
import { boardText, groundOf, largestSide } from "./problems.js";
import { quick } from "./workers.js";

/** @import { MazeProblem, PuzzleProblem, State } from "./problems.js" */
/** @import { Settings } from "./settings.js" */
/** @typedef {{maze: Settings, puzzle: Settings}} Forms */

const version = "1";
export const longestLink = 500_000; // Firefox takes no address of more than about a million characters.

/** @param {Uint8Array | Float64Array} numbers */
async function packed(numbers) {
  const stream = new Blob([/** @type {BlobPart} */ (numbers)]).stream().pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

/**
 * No more is inflated than is expected.
 * @param {string} text
 * @param {number} size In bytes.
 */
async function unpacked(text, size) {
  const bytes = new Uint8Array(size);
  let filled = 0;
  try {
    const reader = inflating(text.replaceAll("-", "+").replaceAll("_", "/")).getReader();
    for (let piece; !(piece = await reader.read()).done; filled += piece.value.length) bytes.set(piece.value, filled);
  } catch {
    filled = -1;
  }
  if (filled !== size) throw new Error("it is cut short or damaged");
  return bytes;
}

/**
 * @param {State} state
 * @param {Forms} forms
 */
export async function linkOf({ kind, maze, puzzle }, forms) {
  const { ground } = maze;
  const { settings, view } = kind === "maze" ? maze : puzzle;
  const choices = Object.entries(settings).filter(([name, value]) => value !== forms[kind].defaults[name]);
  const problem =
    kind === "puzzle"
      ? {
          puzzle: boardText(puzzle.start, puzzle.cols),
          size: `${puzzle.rows}x${puzzle.cols}`,
          goal: boardText(puzzle.goal, puzzle.cols),
          moves: puzzle.moves,
          own: puzzle.ownSteps < puzzle.moves.length && String(puzzle.ownSteps),
        }
      : {
          maze: `${ground.rows}x${ground.cols}`,
          from: maze.starts.join("."),
          to: maze.goals.join("."),
          rooms: maze.rooms && "yes",
          picture: maze.isPicture && "yes",
          cells: await packed(ground.cells),
          weights: ground.weights && (await packed(ground.weights)),
        };
  const isUsualView = view === (kind === "maze" ? "lesson" : "play");
  const entries = [["v", version], ...choices, ["view", !isUsualView && view], ...Object.entries(problem)].filter(
    ([, value]) => value,
  );
  return `#${new URLSearchParams(/** @type {string[][]} */ (entries))}`.replaceAll("%2F", "/");
}

/**
 * @param {URLSearchParams} link
 * @param {Settings} form
 * @returns {Promise<MazeProblem>}
 */
async function mazeIn(link, form) {
  const [rows, cols] = (link.get("maze") ?? "").split("x").map(Number);
  if (![rows, cols].every((side) => Number.isInteger(side) && side >= 1 && side <= largestSide))
    throw new Error("its size is no maze's");
  const size = rows * cols;
  const [starts, goals] = ["from", "to"].map((name) => (link.get(name) || "none").split(".").map(Number));
  if (![...starts, ...goals].every((end) => Number.isInteger(end) && end >= 0 && end < size))
    throw new Error("its ends are not on its maze");
  const cells = (await unpacked(link.get("cells") ?? "", size)).map((cell) => Number(cell !== 0));
  const weights = link.has("weights")
    ? new Float64Array((await unpacked(link.get("weights") ?? "", 8 * size)).buffer)
    : null;
  if (weights?.some((weight) => !(weight > 0 && weight < Infinity)))
    throw new Error("it has a weight that is not a positive number");
  const view = link.get("view") === "race" ? "race" : "lesson";
  return {
    ground: groundOf({ rows, cols, cells, weights }),
    starts,
    goals,
    rooms: link.has("rooms"),
    isPicture: link.has("picture"),
    settings: form.in(link),
    view,
  };
}

/**
 * @param {{board: string, goal?: string, size?: string, moves?: string}} text
 * @param {Record<string, string>} settings
 */
export async function puzzleFrom(text, settings) {
  const { board, goal, isSolvable, diagnostics } = await quick.ask("readPuzzle", text);
  const { moves = "" } = text;
  /** @type {PuzzleProblem} */
  const puzzle = {
    rows: board.length,
    cols: board[0].length,
    start: board.flat(),
    goal: goal.flat(),
    isSolvable,
    moves,
    ownSteps: moves.length,
    settings,
    view: "play",
  };
  return { puzzle, diagnostics };
}

/**
 * Null if the link holds no problem. Throws if it holds a bad one.
 * @param {string} hash
 * @param {Forms} forms
 * @returns {Promise<Partial<State> | null>}
 */
export async function stateIn(hash, forms) {
  const link = new URLSearchParams(hash.slice(1));
  if ((link.get("v") ?? version) !== version) throw new Error("it is from a later release");
  if (link.has("maze")) return { kind: "maze", maze: await mazeIn(link, forms.maze) };
  if (!link.has("puzzle")) return null;
  const [board = "", goal, size, moves, view] = ["puzzle", "goal", "size", "moves", "view"].map(
    (name) => link.get(name) ?? undefined,
  );
  const { puzzle } = await puzzleFrom({ board, goal, size, moves }, forms.puzzle.in(link));
  const ownSteps = Math.min(Math.abs(parseInt(link.get("own") ?? "")), puzzle.ownSteps);
  return {
    kind: "puzzle",
    puzzle: {
      ...puzzle,
      ownSteps: ownSteps >= 0 ? ownSteps : puzzle.ownSteps,
      view: view === "race" || view === "lesson" ? view : "play",
    },
  };
}
