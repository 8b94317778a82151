// The router, and the two calls that make one for a single answer.
import { ask, budgetNames, call, replyJson, replyNumbers } from "./engine.js";
import { mustBe, requireComplete, requireKnown } from "./errors.js";
import { Field, repair } from "./fields.js";
import { Freeable, Handle } from "./handle.js";
import { Job } from "./jobs.js";
import { GridMap, gridNames, handleOf } from "./maps.js";
import { Route, routesIn } from "./routes.js";
import { addCell, addEnds, cellsIn, isCell } from "./values.js";

/** @import * as api from "../fewest.d.ts" */

// prettier-ignore
const ruleNames = ["diagonals", "diagonalCost", "stepCost", "radius", "inflate", "kindWeights", "snap", "anyAngle",
                   "prepare", "algorithm", "visited"];
const routeNames = [...budgetNames, "nearest"];
const fieldNames = [...budgetNames, "maxDistance"];

/**
 * The numbers of a query, as core/routers.cpp takes them.
 * @param {api.Ends} starts
 * @param {api.Ends} goals
 */
function queryOf(starts, goals, nearest = false) {
  if (isCell(starts) && isCell(goals)) return [nearest ? 1 : 0, 1, starts[0], starts[1], goals[0], goals[1]];
  const numbers = addEnds([nearest ? 1 : 0, 0], starts, "a start");
  numbers[1] = numbers.length / 2 - 1;
  return addEnds(numbers, goals, "a goal");
}

/**
 * The same for a field, which is asked for as (starts, options) or as ({to, ...options}).
 * @param {any} first
 * @param {api.FieldOptions} second
 * @param {string[]} known
 */
function fieldQueryOf(first, second, known) {
  const isToGoals = first?.to !== undefined;
  /** @type {api.FieldOptions} */
  const options = isToGoals ? { ...first, ...second } : second;
  requireKnown(options, isToGoals ? [...known, "to"] : known);
  const { maxDistance = Infinity } = options;
  if (typeof maxDistance !== "number") throw mustBe("maxDistance", "a number", maxDistance);
  const numbers = addEnds([+isToGoals, maxDistance], isToGoals ? first.to : first, isToGoals ? "a goal" : "a start");
  return { numbers, budgets: options, isToGoals };
}

/**
 * An evicted router is made again from its rules.
 * @param {api.Rules & {inRooms?: boolean}} rules
 */
function maker({ kindWeights = {}, inflate = [0, 1], ...rest }) {
  const prices = Object.entries(kindWeights).map(([kind, weight]) => {
    if (!/^\d+$/.test(kind) || +kind > 255) throw mustBe("each key of kindWeights", "a kind from 0 to 255", kind);
    return [+kind, weight === Infinity ? 0 : weight];
  });
  if (inflate?.length !== 2) throw mustBe("inflate", "[radius, weight]", inflate);
  const json = { ...rest, inflate: [...inflate], kindWeights: prices };
  const make = (/** @type {number} */ subject) => ask("router", { subject, json });
  return { make, save: () => (/** @type {number} */ subject) => make(subject).number };
}

/** @implements {api.Router} */
export class Router extends Freeable {
  #handle;
  #isAnyAngle;

  /**
   * @param {api.Map | api.Reading} source
   * @param {api.Rules} rules
   */
  constructor(source, rules = {}) {
    super();
    const reading = /** @type {Partial<api.Reading> | undefined} */ (source);
    const map = reading?.map ?? source;
    if (!(map instanceof GridMap)) throw mustBe("a router's map", "a fewest.Map", map);
    requireKnown(rules, ruleNames);
    const diagonals = rules.diagonals ?? reading?.diagonals;
    const { make, save } = maker({ ...rules, diagonals, inRooms: reading?.inRooms });
    const { number, diagnostics } = make(handleOf(map).number);
    this.map = map;
    /** @type {api.Diagnostic[]} */
    this.diagnostics = diagnostics;
    this.#isAnyAngle = Boolean(rules.anyAngle);
    this.#handle = new Handle("router", number, map.rows * map.cols, save, handleOf(map));
  }

  /** @type {api.Router["route"]} */
  route(start, goal, options) {
    if (options !== undefined) requireKnown(options, routeNames);
    call("route", { subject: this.#handle.number, numbers: queryOf(start, goal, options?.nearest), budgets: options });
    return new Route(replyNumbers(), 0, this.#isAnyAngle);
  }

  /** @type {api.Router["routes"]} */
  routes(starts, goals, options = {}) {
    requireKnown(options, routeNames);
    call("routes", {
      subject: this.#handle.number,
      numbers: queryOf(starts, goals, options.nearest),
      budgets: options,
    });
    return routesIn(replyNumbers(), this.#isAnyAngle);
  }

  /** @type {api.Router["costs"]} */
  costs(starts, goals, budgets = {}) {
    return this.#costs("costs", queryOf(starts, goals), budgets);
  }

  /** @type {api.Router["matrix"]} */
  matrix(starts, goals = starts, budgets = {}) {
    const query = queryOf(starts, goals);
    const costs = this.#costs("matrix", query, budgets);
    const cols = costs.length / query[1];
    return Array.from({ length: query[1] }, (_, row) => costs.subarray(row * cols, (row + 1) * cols));
  }

  /**
   * @param {api.Ends | {to: api.Ends}} ends
   * @param {api.FieldOptions} options
   */
  field(ends, options = {}) {
    const { numbers, budgets, isToGoals } = fieldQueryOf(ends, options, fieldNames);
    return new Field(ask("field", { subject: this.#handle.number, numbers, budgets }), this.map, isToGoals);
  }

  /** @type {api.Router["repair"]} */
  repair(field, budgets = {}) {
    requireKnown(budgets, budgetNames);
    repair(field, this.map, this.#handle, budgets);
  }

  /** @type {api.Router["begin"]} */
  begin(start, goal, options = {}) {
    requireKnown(options, ["nearest"]);
    const readRoute = () => new Route(replyNumbers(), 1, this.#isAnyAngle);
    return new Job("begin", queryOf(start, goal, options.nearest), this.#handle, 0, readRoute);
  }

  /**
   * @param {api.Ends | {to: api.Ends}} ends
   * @param {{maxDistance?: number}} options
   */
  beginField(ends, options = {}) {
    const { numbers, isToGoals } = fieldQueryOf(ends, options, ["maxDistance"]);
    const { map } = this;
    const readField = () => new Field(replyJson(), map, isToGoals);
    return new Job("beginField", numbers, this.#handle, map.rows * map.cols, readField);
  }

  /** @type {api.Router["prepare"]} */
  prepare(budgets = {}) {
    requireKnown(budgets, budgetNames);
    const { status, kind, bytes } = ask("prepare", { subject: this.#handle.number, budgets });
    requireComplete(status);
    this.#handle.pin(); // Evicting it would lose the index.
    return { kind, bytes };
  }

  /** @type {api.Router["canReach"]} */
  canReach(start, goal) {
    return this.#look("canReach", queryOf(start, goal))[0] !== 0;
  }

  /** @type {api.Router["inSight"]} */
  inSight(start, goal) {
    return this.#look("inSight", addCell(addCell([0, 1], start), goal))[0] !== 0;
  }

  /** @type {api.Router["snap"]} */
  snap(cell) {
    const numbers = this.#look("snap", addCell([0, 1], cell));
    return numbers.length > 0 ? cellsIn(numbers, 0, 1)[0] : null;
  }

  dispose() {
    this.#handle.dispose();
  }

  /**
   * @param {string} name
   * @param {number[]} numbers
   */
  #look(name, numbers) {
    call(name, { subject: this.#handle.number, numbers });
    return replyNumbers();
  }

  /**
   * @param {string} name
   * @param {number[]} numbers
   * @param {api.Budgets} budgets
   */
  #costs(name, numbers, budgets) {
    requireKnown(budgets, budgetNames);
    requireComplete(ask(name, { subject: this.#handle.number, numbers, budgets }));
    return replyNumbers().slice();
  }
}

/**
 * Gives a router for one answer, with the options that are neither the grid's nor rules.
 * @template Answer
 * @param {object} options
 * @param {string[]} otherNames
 * @param {(router: Router, others: object) => Answer} answer
 */
function once(options, otherNames, answer) {
  requireKnown(options, [...gridNames, ...ruleNames, ...otherNames]);
  /** @param {string[]} names */
  const only = (names) => Object.fromEntries(Object.entries(options).filter(([name]) => names.includes(name)));
  const map = new GridMap(only(gridNames));
  try {
    return answer(new Router(map, only(ruleNames)), only(otherNames));
  } finally {
    map.dispose();
  }
}

/** @type {api.Fewest["route"]} */
export const route = (start, goal, options) =>
  once(options, routeNames, (router, rest) => router.route(start, goal, rest));

/**
 * @param {any} ends The starts; or `to`, with all the options.
 * @param {object} [options]
 */
export function field(ends, options) {
  if (ends?.to === undefined) return once(options ?? {}, fieldNames, (router, rest) => router.field(ends, rest));
  const { to, ...others } = ends;
  return once({ ...others, ...options }, fieldNames, (router, rest) => router.field({ to }, rest));
}
