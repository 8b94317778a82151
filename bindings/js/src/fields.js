// A field. Its arrays are copied out of the engine when they are first asked for.
import { ask, call, replyBuffer, replyNumbers } from "./engine.js";
import { mustBe, requireComplete } from "./errors.js";
import { Freeable, Handle } from "./handle.js";
import { addCell, cellsIn } from "./values.js";

/** @import * as api from "../fewest.d.ts" */

/**
 * A job that has not ended has no field yet, and so no number.
 * @typedef {{number?: number, status: api.Status, algorithm: string, stats: api.Stats}} FieldFacts
 */

/** @type {import("./handle.js").Save} */
function save(subject) {
  call("saveField", { subject });
  const bytes = new Uint8Array(replyBuffer());
  return () => ask("restoreField", { bytes }).number;
}

/** @type {(field: api.Field, map: api.Map, router: Handle, budgets: api.Budgets) => void} */
export let repair;

/** @implements {api.Field} */
export class Field extends Freeable {
  #handle;
  #isToGoals;
  /** @type {Record<string, any>} */
  #arrays = {};

  static {
    repair = (field, { rows, cols }, router, budgets) => {
      if (!(field instanceof Field) || !field.#handle) throw mustBe("the field", "one that a router has filled", field);
      field.#handle.pin(); // Evicting it would lose what makes the next repair quick.
      field.#arrays = {};
      Object.assign(
        field,
        { rows, cols },
        ask("repair", { subject: router.number, numbers: [field.#handle.number], budgets }),
      );
    };
  }

  /**
   * @param {FieldFacts} facts
   * @param {api.Map} map
   * @param {boolean} isToGoals
   */
  constructor({ number, status, algorithm, stats }, { rows, cols }, isToGoals) {
    super();
    this.#isToGoals = isToGoals;
    this.status = status;
    this.rows = rows;
    this.cols = cols;
    this.algorithm = algorithm;
    this.stats = stats;
    this.#handle = number === undefined ? null : new Handle("field", number, rows * cols, save);
  }

  /** @returns {Float64Array} */
  get distances() {
    return this.#array("distances", Float64Array);
  }
  /** @returns {Int32Array} */
  get sources() {
    return this.#array("sources", Int32Array);
  }
  /** @returns {Int8Array} */
  get directions() {
    return this.#array("directions", Int8Array);
  }

  /** @param {api.CellLike} cell */
  at(cell) {
    return this.#walk(cell, 0)[0];
  }

  /** @param {api.CellLike} cell */
  next(cell) {
    const numbers = this.#walk(cell, 1);
    return numbers.length > 1 ? cellsIn(numbers, 1, 1)[0] : null;
  }

  /** @type {api.Field["source"]} */
  source(cell) {
    return this.at(cell) < Infinity ? this.sources[cell[0] * this.cols + cell[1]] : null;
  }

  /** @type {api.Field["path"]} */
  path(cell) {
    const numbers = this.#walk(cell, Infinity);
    if (numbers[0] === Infinity) return [];
    /** @type {api.Cell[]} */
    const cells = [[cell[0], cell[1]], ...cellsIn(numbers, 1, (numbers.length - 1) / 2)];
    return this.#isToGoals ? cells : cells.reverse();
  }

  dispose() {
    this.#handle?.dispose();
  }

  get #number() {
    if (!this.status.startsWith("blocked")) requireComplete(this.status);
    return /** @type {Handle} */ (this.#handle).number;
  }

  /**
   * @param {string} values
   * @param {new (buffer: ArrayBuffer) => unknown} Kind
   */
  #array(values, Kind) {
    if (this.#arrays[values]) return this.#arrays[values];
    call("copyField", { subject: this.#number, json: { values } });
    return (this.#arrays[values] = new Kind(replyBuffer()));
  }

  /**
   * @param {api.CellLike} cell
   * @param {number} steps
   */
  #walk(cell, steps) {
    call("walkField", { subject: this.#number, numbers: [...addCell([], cell), steps] });
    return replyNumbers();
  }
}
