// A maze's cells in words: their names, what is known of one, and the legend.
import { Terrain } from "../data.js";
import { element, figure } from "../dom.js";
import { isInformed } from "../pseudocode.js";
import { indexIn, isOpenIn } from "./ground.js";

/** @import { Maze } from "../data.js" */
/** @import { Replay } from "../replay.js" */

/**
 * In a drawing of rooms, the rooms have the odd rows and columns, and any other cell is named by a side of one.
 * @param {Maze} maze
 * @returns {import("../sentences.js").Terms}
 */
export function termsFor(maze) {
  /** @type {(row: number, col: number) => string} */
  const pair = (row, col) => (maze.xy ? `(${col}, ${row})` : `(${row}, ${col})`);
  /** @param {number} state */
  const nameOf = (state) => {
    const [row, col] = [Math.floor(state / maze.cols), state % maze.cols];
    if (!maze.rooms) return pair(row, col);
    const room = pair(Math.max(0, (row - 1) >> 1), Math.max(0, (col - 1) >> 1));
    const sides = [row % 2 ? "" : row > 0 ? "south" : "north", col % 2 ? "" : col > 0 ? "east" : "west"].filter(
      Boolean,
    );
    if (sides.length !== 1) return sides.length === 0 ? room : `${room} ${sides.join("")} post`;
    const index = indexIn(maze.ground, row, col);
    return `${room} ${sides[0]} ${index < 0 || isOpenIn(maze.ground, index) ? "door" : "wall"}`;
  };
  return { nameOf, unit: maze.rooms ? 0.5 : 1, stopsShort: maze.nearest >= 0 };
}

/**
 * The lines that describe a cell at a moment, its name first.
 * @param {Maze} maze
 * @param {number} state
 * @param {{replay: Replay, frontier: string, time: number}} [search]
 */
export function factsOf(maze, state, search) {
  const { nameOf, unit } = termsFor(maze);
  const { ground } = maze;
  const index = indexIn(ground, Math.floor(state / maze.cols), state % maze.cols);
  const roles = [maze.starts.includes(state) ? ", a start" : "", maze.goals.includes(state) ? ", a goal" : ""];
  const lines = [nameOf(state) + roles.join("")];
  if (index >= 0 && !isOpenIn(ground, index))
    return [...lines, ground.cells[index] === Terrain.wall ? "wall" : "blocked"];
  if (index >= 0) lines.push(`weight ${figure(ground.weights?.[index] ?? 1)}`);
  if (ground.cells[index] === Terrain.shaded) lines.push("on a shortest route");
  if (!search || search.replay.events === 0) return lines;

  const { replay, frontier, time } = search;
  const { algorithm, ids, states, g, h } = replay.trace;
  const entries = [false, true].map((backward) => replay.entryFor(state, time, backward)).filter((entry) => entry >= 0);
  if (entries.length === 0) lines.push("not reached");
  for (const entry of entries) {
    const [parent, backward] = [replay.parentOf[entry], replay.isBackward(entry)];
    const side = algorithm === "bidirectional" ? `${backward ? "goal" : "start"}'s ` : "";
    const cost = (/** @type {number} */ amount) => figure(amount * unit);
    lines.push(
      `entry ${figure(ids[entry])}, ${replay.isWaiting(entry, time) ? "waiting in" : "taken from"} the ${side}${frontier}`,
    );
    const sum = parent === entry ? "" : `${cost(g[parent])} + ${cost(g[entry] - g[parent])} = `;
    lines.push(
      frontier === "heap" || isInformed(algorithm) ? `g = ${sum}${cost(g[entry])}` : `depth ${cost(g[entry])}`,
    );
    if (isInformed(algorithm)) lines.push(`h = ${cost(h[entry])}, f = ${cost(replay.f(entry))}`);
    if (parent !== entry) lines.push(`${backward ? "leads on to" : "predecessor"} ${nameOf(states[parent])}`);
  }
  return lines;
}

/** @type {(symbol: string, words: string) => HTMLElement} */
export const key = (symbol, words) => element("li", "", element("i", symbol), words);

/**
 * @param {Maze} maze
 * @param {string} [algorithm] If there is a search to show.
 */
export function keysFor({ nearest, ground }, algorithm) {
  const keys = [key("start", "start"), key("goal", "goal")];
  if (nearest >= 0) keys.push(key("nearest", "nearest to it"));
  keys.push(key("route", "answer"));
  if (algorithm) keys.push(key("reached", "reached"), key("frontier", "frontier"), key("current", "current"));
  if (algorithm === "bidirectional") keys.push(key("backward", "from the goal"));
  if (ground.isShaded) keys.push(key("shortest", "on a shortest route"));
  if (ground.most > ground.least)
    keys.push(element("li", "weights", `weight ${figure(ground.least)}`, element("i", "scale"), figure(ground.most)));
  return keys;
}
