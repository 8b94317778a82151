// The life of an object that the engine keeps for JavaScript.
//
// A finalizer frees it once its owner has been collected. That alone would not do: finalizers never run inside a loop,
// and the collector does not see the engine's memory, so a loop that makes a map for each query would fill it. So when
// the engine holds too much, the objects that were used longest ago are evicted. Each leaves its owner a way to make it
// again, in memory that the collector does see. One that is asked for again has shown that it is alive, and then stays.
import { call, requireIdle } from "./engine.js";
import { refusal } from "./errors.js";

// Objects are measured in the cells of their maps, each of which takes up to about 16 bytes.
const mostCells = 2 ** 24;
const leastCellsOfAnObject = 2 ** 13;

/**
 * Gives a function that makes the object again, from its parent's number, and returns its new number. Neither function
 * may refer to the object's owner, which could then never be collected.
 * @typedef {(number: number) => (parent: number) => number} Save
 */

/** @type {Set<Slot>} Those that may be evicted. */
const unproven = new Set();
let unprovenCells = 0;
let clock = 0;

/** @type {FinalizationRegistry<Slot>} */
const finalizer = new FinalizationRegistry((slot) => slot.free());

/** The part of a Handle that the finalizer and the list above may hold without keeping it alive. */
class Slot {
  number = -1;
  lastUsed = 0;
  /** @type {Set<Slot>} Those that are in the engine. */
  children = new Set();
  /** @type {ReturnType<Save> | null} */
  restore = null;

  /**
   * @param {number} cells
   * @param {Save} save
   * @param {Slot} [parent]
   */
  constructor(cells, save, parent) {
    this.cells = Math.max(cells, leastCellsOfAnObject);
    this.save = save;
    this.parent = parent;
  }

  free() {
    for (const child of this.children) child.free();
    if (this.number >= 0) call("free", { subject: this.number });
    this.number = -1;
    this.restore = null;
    this.parent?.children.delete(this);
    this.pin();
    finalizer.unregister(this);
  }

  evict() {
    for (const child of this.children) child.evict();
    const restore = this.save(this.number);
    this.free();
    this.restore = restore;
  }

  pin() {
    if (unproven.delete(this)) unprovenCells -= this.cells;
  }
}

/** The latest few stay whatever their size, because a map, its router and a field are often all in use. */
function evictOldest() {
  const alwaysKept = 4;
  const oldestFirst = [...unproven].sort((a, b) => a.lastUsed - b.lastUsed);
  for (const slot of oldestFirst.slice(0, -alwaysKept))
    if (unprovenCells > mostCells / 2 && unproven.has(slot)) slot.evict();
}

export class Handle {
  #name;
  /** @type {Slot} */
  #slot;
  #parent;

  /**
   * @param {string} name
   * @param {number} number
   * @param {number} cells
   * @param {Save} save
   * @param {Handle} [parent] What the object was made from, and cannot outlive.
   */
  constructor(name, number, cells, save, parent) {
    this.#name = name;
    this.#parent = parent;
    this.#slot = new Slot(cells, save, parent ? parent.#slot : undefined);
    this.#hold(number);
    this.#touch();
    unproven.add(this.#slot);
    unprovenCells += this.#slot.cells;
    if (unprovenCells > mostCells) evictOldest();
  }

  /** It is good until the next Handle is made. @returns {number} */
  get number() {
    const slot = this.#slot;
    if (slot.number < 0) {
      if (!slot.restore) throw refusal(`the ${this.#name} has been disposed of`);
      this.#hold(slot.restore(this.#parent?.number ?? 0));
      this.pin();
    }
    this.#touch();
    return slot.number;
  }

  /** Keeps it from being evicted. */
  pin() {
    this.#slot.pin();
    this.#parent?.pin();
  }

  dispose() {
    requireIdle();
    this.#slot.free();
  }

  /** @param {number} number */
  #hold(number) {
    const slot = this.#slot;
    slot.number = number;
    slot.restore = null;
    slot.parent?.children.add(slot);
    finalizer.register(this, slot, slot);
  }

  /** A parent is always later than its children, so that it is not evicted before them. */
  #touch() {
    for (let /** @type {Slot | undefined} */ slot = this.#slot; slot; slot = slot.parent) slot.lastUsed = ++clock;
  }
}

/** Lets `using` dispose of an object. */
export class Freeable {
  dispose() {}

  [Symbol.dispose]() {
    this.dispose();
  }
}
