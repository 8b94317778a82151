// Maps, from arrays, recipes and text.
import { ask, call, replyBuffer, replyNumbers } from "./engine.js";
import { mustBe, refusal, requireKnown } from "./errors.js";
import { Freeable, Handle } from "./handle.js";
import { addCell, areaOf, flatten, seedOf, sizeOf } from "./values.js";

/** @import * as api from "../fewest.d.ts" */

export const gridNames = ["walls", "weights", "kinds", "rows", "cols"];

/** A map that the engine has just made. */
class Made {
  /** @param {{number: number, rows: number, cols: number}} facts */
  constructor(facts) {
    this.facts = facts;
  }
}

/** @param {api.GridOptions} grid */
function make(grid) {
  if (Array.isArray(grid)) throw refusal("give a grid as {walls: grid} or {weights: grid}, to say what 0 means");
  requireKnown(grid, gridNames);
  const { walls, weights, rows, cols } = grid;
  if (walls !== undefined && weights !== undefined) throw refusal("give walls or weights, and not both");
  if (walls !== undefined) return ask("mapOfWalls", flatten("walls", walls, grid));
  if (weights !== undefined) return ask("mapOfWeights", flatten("weights", weights, grid));
  if (rows === undefined || cols === undefined) throw refusal("a map needs walls, weights, or rows and cols");
  return ask("openMap", { numbers: sizeOf([rows, cols]) });
}

/** @type {import("./handle.js").Save} */
function save(subject) {
  call("saveMap", { subject });
  const bytes = new Uint8Array(replyBuffer());
  return () => ask("restoreMap", { bytes }).number;
}

/** @type {(map: GridMap) => Handle} */
export let handleOf;

/** @implements {api.Map} */
export class GridMap extends Freeable {
  #handle;

  static {
    handleOf = (map) => map.#handle;
  }

  /** @param {api.GridOptions | Made} grid */
  constructor(grid) {
    super();
    const { number, rows, cols } = grid instanceof Made ? grid.facts : make(grid);
    /** @type {number} */
    this.rows = rows;
    /** @type {number} */
    this.cols = cols;
    this.#handle = new Handle("map", number, rows * cols, save);
    if (grid instanceof Made || grid.kinds === undefined) return;
    call("setKinds", { subject: this.#handle.number, ...flatten("kinds", grid.kinds, this) });
  }

  /** @type {api.Fewest["Map"]["generate"]} */
  static generate(size, kind = "perfect", options = {}) {
    requireKnown(options, ["seed", "density"]);
    const json = { ...options, kind, seed: seedOf(options.seed) };
    return new GridMap(new Made(ask("generateMap", { numbers: sizeOf(size), json })));
  }

  get walls() {
    return new Uint8Array(this.#copy("walls"));
  }
  get weights() {
    return new Float64Array(this.#copy("weights"));
  }
  get kinds() {
    return new Uint8Array(this.#copy("kinds"));
  }

  /** @param {api.CellLike} cell */
  isOpen(cell) {
    return this.weight(cell) < Infinity;
  }
  /** @param {api.CellLike} cell */
  weight(cell) {
    return this.#describe(cell)[0];
  }
  /** @param {api.CellLike} cell */
  kind(cell) {
    return this.#describe(cell)[1];
  }

  /** @type {api.Map["setOpen"]} */
  setOpen(where, open) {
    this.#edit("setOpen", where, "open", typeof open === "boolean" ? +open : open);
  }
  /** @type {api.Map["setWeight"]} */
  setWeight(where, weight) {
    this.#edit("setWeight", where, "weight", weight);
  }
  /** @type {api.Map["setKind"]} */
  setKind(where, kind) {
    this.#edit("setKind", where, "kind", kind);
  }

  dispose() {
    this.#handle.dispose();
  }

  /** @param {string} values */
  #copy(values) {
    call(values, { subject: this.#handle.number });
    return replyBuffer();
  }

  /** @param {api.CellLike} cell */
  #describe(cell) {
    call("cell", { subject: this.#handle.number, numbers: addCell([], cell) });
    return replyNumbers();
  }

  /**
   * @param {string} edit
   * @param {api.Where} where
   * @param {string} name
   * @param {number} value
   */
  #edit(edit, where, name, value) {
    if (typeof value !== "number") throw mustBe(name, name === "open" ? "true or false" : "a number", value);
    call(edit, { subject: this.#handle.number, numbers: [...areaOf(where), value] });
  }
}

/**
 * @param {Uint8Array} bytes What a file would hold.
 * @param {api.ParseOptions & {name?: string, encoding?: string}} options
 * @returns {api.Reading}
 */
export function read(bytes, { wall = "", open = "", layer = [], ...rest }) {
  const json = { ...rest, wall: String(wall), open: String(open), layer: [layer].flat() };
  const { number, rows, cols, ...facts } = ask("parseMap", { bytes, json });
  return { map: new GridMap(new Made({ number, rows, cols })), ...facts };
}

/** @type {api.Fewest["parse"]} */
export function parse(text, options = {}) {
  if (typeof text !== "string") throw mustBe("the text", "a string", text);
  requireKnown(options, ["wall", "open", "weights", "format", "layer"]);
  return read(new TextEncoder().encode(text), options);
}
