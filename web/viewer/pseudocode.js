// Each algorithm in words: its pseudocode, and the choices that the pseudocode leaves open.

/** @import { Problem } from "./data.js" */
/** @typedef {{name: string, frontier: "queue" | "stack" | "heap", lines: [string, string][]}} Script */

/**
 * Each line has the moments at which it is lit, with spaces between.
 * @param {string} algorithm
 * @param {Problem} problem
 * @returns {Script}
 */
export function scriptOf(algorithm, problem) {
  /** @type {[string, string]} */
  const back = ["follow the predecessors back", "back"];
  /** @type {(name: string, frontier: "queue" | "stack", end: string) => Script} */
  const blind = (name, frontier, end) => ({
    name,
    frontier,
    lines: [
      [`mark the start; put it in the ${frontier}`, "start"],
      [`while the ${frontier} is not empty:`, "expanded"],
      [`  take the state at its ${end}`, "taken"],
      ["  if it is the goal, stop", "goal"],
      ["  for each neighbour:", ""],
      ["    if it is marked, skip it", "repeated"],
      ["    else mark it, note its predecessor", "reached"],
      [`      and add it to the ${frontier}`, "reached"],
      back,
    ],
  });
  /** @type {(name: string, key: string) => Script} */
  const bestFirst = (name, key) => ({
    name,
    frontier: "heap",
    lines: [
      ["put the start in the heap, with g = 0", "start"],
      ["while the heap is not empty:", "expanded"],
      [`  take the state of least ${key}`, "taken"],
      ["  if it is the goal, stop", "goal"],
      ["  for each neighbour:", ""],
      ["    if it is known as cheaply, skip it", "repeated"],
      ["    else note its g and predecessor", "reached improved"],
      ["      and add it to the heap", "reached improved"],
      back,
    ],
  });
  /** @type {Record<string, Script>} */
  const scripts = {
    bfs: blind("Breadth-first search", "queue", "head"),
    dfs: blind("Depth-first search", "stack", "top"),
    dijkstra: bestFirst("Dijkstra's algorithm", "g"),
    astar: bestFirst("A*", "f = g + h"),
    bidirectional: {
      name: "Bidirectional search",
      frontier: "queue",
      lines: [
        ["give each end a queue of its own", "start"],
        ["for a layer of the shorter queue:", "expanded"],
        ["  take the state at its head", "taken"],
        ["  for each neighbour:", ""],
        ["    if this side has marked it, skip it", "repeated"],
        ["    else mark it, and queue it", "reached"],
        ["    if the other side has it too, stop", "goal"],
        ["follow both sides from the meeting", "back"],
      ],
    },
    bidirectionalByCost: {
      name: "Bidirectional search",
      frontier: "heap",
      lines: [
        ["give each end a heap of its own", "start"],
        ["on the side with the smaller heap:", "expanded"],
        ["  take the state of least g", "taken"],
        ["  for each neighbour:", ""],
        ["    if it is known as cheaply, skip it", "repeated"],
        ["    else add it to the heap", "reached improved"],
        ["    if both have it, note the cost", ""],
        ["stop when no meeting can be cheaper", "goal"],
        ["follow both sides from the meeting", "back"],
      ],
    },
    ida: {
      name: "IDA*",
      frontier: "stack",
      lines: [
        ["bound = the least f not yet tried", "deepened"],
        ["put the start in the stack", "start"],
        ["while the stack is not empty:", "expanded"],
        ["  take the top; if it is the goal, stop", "taken goal"],
        ["  for each neighbour:", ""],
        ["    if it is on this path, skip it", "repeated"],
        ["    if f = g + h > bound, skip it", "pruned"],
        ["    else add it to the stack", "reached"],
        ["with no goal, begin again", ""],
        back,
      ],
    },
  };
  const byCost = algorithm === "bidirectional" && problem.kind === "maze" && !problem.stepsCostTheSame;
  return scripts[byCost ? "bidirectionalByCost" : algorithm];
}

/** @param {string} algorithm */
export const isInformed = (algorithm) => algorithm === "astar" || algorithm === "ida";

/** @param {Problem} problem */
function heuristicOf(problem) {
  if (problem.kind === "puzzle") {
    const shared = problem.runs ? ", divided by the most tiles that a move can slide" : "";
    return `the sum of the tiles' Manhattan distances from their homes${shared}`;
  }
  const mostGoalsMeasured = 16; // As in src/grid/generic/space.hpp.
  const goals = problem.nearest >= 0 ? 1 : problem.goals.length;
  const aim = goals > mostGoalsMeasured ? "box round the goals" : goals > 1 ? "nearest goal" : "goal";
  const scaled = problem.ground.weights || problem.isReweighed ? ", times the least weight" : "";
  return `the ${problem.diagonals === "none" ? "Manhattan" : "octile"} distance to the ${aim}${scaled}`;
}

/**
 * @param {{algorithm: string, status: string}} search
 * @param {Problem} problem
 */
export function notesOn({ algorithm, status }, problem) {
  const { frontier } = scriptOf(algorithm, problem);
  const notes = [];
  const heuristic = status === "blocked_goal" ? "0, because the goal is blocked" : heuristicOf(problem);
  if (isInformed(algorithm)) notes.push(`g is the cost so far, and h is ${heuristic}.`);
  else if (frontier === "heap") notes.push("g is the cost so far.");
  if (algorithm === "astar") notes.push("Ties in f go to the greater g, and then to the older entry.");
  else if (frontier === "heap") notes.push("Ties go to the older entry.");
  if (problem.kind === "puzzle") return [...notes, "The blank tries left, right, up and down."];

  if (problem.ground.weights || problem.isReweighed) {
    const weight = problem.stepCost === "mean" ? "the mean weight of its two cells" : "the weight of the cell entered";
    const changed = problem.isReweighed ? ", as the rules change it" : "";
    const usesCosts = frontier === "heap" || algorithm === "ida";
    notes.push(usesCosts ? `A step costs its length times ${weight}${changed}.` : "This search ignores the weights.");
  }
  notes.push(
    `Neighbours are tried right, down, left and up${problem.diagonals === "none" ? "" : ", then diagonally"}.`,
  );
  if (problem.rooms) notes.push("A doorway is a state too, half a step from each of its rooms.");
  return notes;
}
