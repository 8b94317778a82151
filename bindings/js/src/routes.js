// A route, as the engine's numbers give it.
import { textAt } from "./engine.js";
import { refusal } from "./errors.js";
import { cellsIn } from "./values.js";

/** @import * as api from "../fewest.d.ts" */

/** @type {api.Status[]} In the order of fewest::Status. */
const statuses = [
  "found",
  "complete",
  "unreachable",
  "blocked_start",
  "blocked_goal",
  "node_limit",
  "time_limit",
  "memory_limit",
  "cancelled",
];

/** @type {Map<number, string>} By their addresses. */
const algorithms = new Map();

// What add_route() in core/routers.cpp writes before the waypoints.
const factsOfARoute = 14;

// A route's waypoints wait as numbers in a shared block until they are asked for. As arrays they would be nearly all of
// the garbage that a query makes.
const numbersInABlock = 2048;
let block = new Float64Array(0);
let blockUsed = 0;

/** @implements {api.Route} */
export class Route {
  #isAnyAngle;
  #block;
  #first;
  #count;
  /** @type {api.Cell[] | undefined} */
  #waypoints;
  /** @type {api.Cell[] | undefined} */
  #cells;

  /**
   * @param {Float64Array} numbers
   * @param {number} at
   * @param {boolean} isAnyAngle
   */
  constructor(numbers, at, isAnyAngle) {
    this.#isAnyAngle = isAnyAngle;
    this.status = statuses[numbers[at]];
    this.found = this.status === "found";
    this.cost = numbers[at + 1];
    this.optimal = numbers[at + 2] !== 0;
    this.nearest = numbers[at + 3] !== 0;
    this.snapped = numbers[at + 4] !== 0;
    const address = numbers[at + 5];
    if (!algorithms.has(address)) algorithms.set(address, textAt(address, numbers[at + 6]));
    this.algorithm = /** @type {string} */ (algorithms.get(address));
    this.stats = {
      expanded: numbers[at + 7],
      generated: numbers[at + 8],
      probes: numbers[at + 9],
      peakBytes: numbers[at + 10],
      seconds: numbers[at + 11],
      setupSeconds: numbers[at + 12],
    };
    this.#count = numbers[at + factsOfARoute - 1];
    const size = 2 * this.#count;
    if (blockUsed + size > block.length) [block, blockUsed] = [new Float64Array(Math.max(numbersInABlock, size)), 0];
    for (let i = 0; i < size; i++) block[blockUsed + i] = numbers[at + factsOfARoute + i];
    this.#block = block;
    this.#first = blockUsed;
    blockUsed += size;
    Object.defineProperty(this, "waypoints", ownWaypoints);
  }

  get waypoints() {
    return (this.#waypoints ??= cellsIn(this.#block, this.#first, this.#count));
  }

  [Symbol.for("nodejs.util.inspect.custom")]() {
    return { ...this };
  }

  get length() {
    return Math.max(this.cells.length - 1, 0);
  }

  get cells() {
    if (this.#isAnyAngle) throw refusal("an any-angle route has waypoints, and no cells", "unsupported");
    if (this.#cells) return this.#cells;
    let [row, col] = this.waypoints[0] ?? [];
    /** @type {api.Cell[]} */
    const cells = this.found ? [[row, col]] : [];
    for (const [turnRow, turnCol] of this.waypoints)
      while (row !== turnRow || col !== turnCol)
        cells.push([(row += Math.sign(turnRow - row)), (col += Math.sign(turnCol - col))]);
    return (this.#cells = cells);
  }
}

// As a route's own property they are also copied, posted to another thread and written as JSON.
const ownWaypoints = { ...Object.getOwnPropertyDescriptor(Route.prototype, "waypoints"), enumerable: true };

/**
 * @param {Float64Array} numbers
 * @param {boolean} isAnyAngle
 */
export function routesIn(numbers, isAnyAngle) {
  const routes = [];
  for (let at = 0; at < numbers.length; at += factsOfARoute + 2 * numbers[at + factsOfARoute - 1])
    routes.push(new Route(numbers, at, isAnyAngle));
  return routes;
}
